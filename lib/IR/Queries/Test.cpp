#include "CheckLines/Update/Update.h"
#include "Messages/Progress.h"
#include "Queries/Answers.h"
#include "Test/Doubts.h"
#include "Test/ReproducerRun.h"
#include "Test/Script.h"

namespace llvmlsp {
namespace {

void skipIfInDoubt(const TestQuery &query, const RunLine &written,
                   RunLineResult &line) {
  if (line.verdict != RunLineResult::Failed || !line.usesBuiltInTool)
    return;
  if (std::string doubt = doubtOfBuiltInTools(query, written, line);
      !doubt.empty())
    line.skip(doubt);
}

TestResult answerForReproducer(TestQuery query, const Reproducer &reproducer,
                               Toolchain &toolchain) {
  query.text = Slice::whole(withConsoleBlanked(query.text)).text;
  RunLineResult line = runReproducer(query, reproducer, toolchain);
  skipIfInDoubt(query, {}, line);
  return {{std::move(line)}};
}

TestResult followLines(const TestQuery &query, Toolchain &toolchain) {
  TestResult result;
  TestScript script(query, toolchain);
  for (const RunLine &written : readRunLines(query.text))
    skipIfInDoubt(query, written,
                  result.lines.emplace_back(script.follow(written)));
  result.toolOutputs = std::move(script.toolOutputs.all);
  result.usesEarlierOutput = script.toolOutputs.hasEarlier;
  return result;
}

} // namespace

TestResult answer(const TestQuery &query, Toolchain &toolchain) {
  currentProgress = {Progress::Lowering};
  if (std::optional<Reproducer> reproducer = reproducerToRun(query.text))
    return answerForReproducer(query, *reproducer, toolchain);
  TestConditions conditions = readConditions(query.text);
  TestResult result = followLines(query, toolchain);
  result.mustFail = conditions.mustFail;
  if (query.purpose == TestQuery::Update) {
    auto [edits, remarks] =
        updateChecks(query, result.lines, [&](const TestQuery &other) {
          return followLines(other, toolchain).lines;
        });
    result.edits = std::move(edits);
    result.remarks = std::move(remarks);
  }
  for (RunLineResult &line : result.lines)
    if (line.verdict == RunLineResult::Failed && !conditions.undecided.empty())
      line.skip(
          "it fails, but only lit's configuration can decide the test's '" +
          conditions.undecided.str() + "' line");
  return result;
}

} // namespace llvmlsp
