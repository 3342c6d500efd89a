// Whether two runs behave alike.
#pragma once

#include "Messages/Run.h"

#include <array>

namespace llvmlsp {

struct RunComparison {
  enum Verdict : uint8_t { Alike, Differs, CannotTell };

  Verdict verdict = Alike;
  /// What differs, such as `element [3] of result 0`, or else why the runs
  /// cannot be compared.
  std::string subject = {};
  /// What each run has there, if they differ.
  std::array<std::string, 2> answers = {};
  /// The same place in each run, for `RunOptions::traced`.
  std::array<std::optional<RunSpot>, 2> spots = {};
  /// The runs cannot be compared because their functions have different
  /// parameters or results.
  bool hasOtherInterface = false;

  StringRef verdictName() const {
    return std::array{"alike", "differs", "unknown"}[verdict];
  }
};

/// Returns the first difference. The second run may be defined where the first
/// is not, and may have outputs that the first lacks. For `tolerance`, see
/// `Tolerance`.
RunComparison compareRuns(const RunReport &first, const RunReport &second,
                          std::optional<double> tolerance);

/// Returns the options with which another form of the same function takes the
/// inputs that `report` has had.
RunOptions withInputsOf(const RunReport &report, RunOptions options);

/// Marks the inputs that `report` has taken over from `earlier`, where they
/// were made up.
void inheritMadeUp(RunReport &report, const RunReport &earlier);

/// Returns whether the program has returned or exited, with no fault.
bool endsWell(const RunReport &report);
/// Returns whether nothing has run though the module is valid, as when an
/// argument does not fit.
bool isRefused(const RunReport &report);
/// Returns a sentence on why a run that behaves like this one may still compute
/// something else, or nothing if there is no such reason.
std::string describeBlindSpot(const RunReport &report);
/// Returns a phrase such as `exits with status 3` or `faults: …`, to follow a
/// subject.
std::string describeEnding(const RunReport &report);
/// Returns a sentence on the arguments that were made up, if there are any.
std::string describeMadeUp(const RunReport &report);
/// Returns sentences on the passes that we have lowered two modules with, which
/// may themselves hide or cause a difference.
std::vector<std::string>
describeLowerings(const std::array<std::string, 2> &names,
                  std::array<StringRef, 2> pipelines);

} // namespace llvmlsp
