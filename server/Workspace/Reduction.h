#pragma once

#include "Reduce/Reducer.h"
#include "Workspace/File.h"
#include "Workspace/Symptom.h"

#include <set>

namespace llvmlsp {

/// Shrinks a text, on the event loop, for as long as it shows a symptom.
class Reduction {
public:
  /// `ended` runs on the loop, and must not destroy this object.
  Reduction(Engine &engine, File &source, Symptom symptom,
            std::function<void()> ended);
  Reduction(const Reduction &) = delete;
  ~Reduction();

  bool isComplete() const { return hasEnded; }
  /// Returns the smallest text so far.
  const std::string &best() const { return reducer.best(); }
  /// Returns the smallest text as a lit test, indented afresh. For a crash,
  /// `upstream` is what `askUpstream` said.
  std::string asTest(StringRef upstream) const;

  const Symptom symptom;
  unsigned trials = 0;

private:
  using Verdict = std::function<void(bool)>;

  void advance();
  void finish();
  void judge(const std::string &text, Verdict done);
  void judgeRun(const std::string &text, const Verdict &done);
  void runReproducer(std::string text, std::function<void(TestResult)> done);
  void applyFirstPasses(size_t count);
  void afterCheck(std::function<void()> then);
  bool showsFinding();

  Engine &engine;
  Reducer reducer;
  std::function<void()> ended;
  File scratch;
  /// What the test is run with.
  Settings settings;
  /// It runs a reproducer, once it is given the text.
  TestQuery reproducerQuery;
  /// Any other error means that a cut has broken the code.
  std::set<FindingSignature> toleratedErrors;
  /// Whether `check` fails on the best text.
  bool hasErrors = false;
  bool hasEnded = false;
  Pool::Ticket step;
};

} // namespace llvmlsp
