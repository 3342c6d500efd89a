#pragma once

#include "Base/Settings.h"
#include "Findings/Finding.h"
#include "Messages/Run.h"
#include "Messages/Test.h"

#include <functional>

namespace llvmlsp {

/// The parts of a finding that stay the same while the code around it shrinks.
struct FindingSignature {
  Code code{};
  /// The message, without its numbers.
  std::string message;

  static FindingSignature of(Code code, StringRef message);
  auto operator<=>(const FindingSignature &) const = default;
};

/// What a reduction must keep.
struct Symptom {
  enum Kind : uint8_t {
    Found,
    /// The finding appears only when `check` takes the chunk as a whole.
    FoundInWhole,
    /// `translate` fails, with `output`.
    Untranslatable,
    /// The user's `program` succeeds.
    Tested,
    /// A run, at the level of `output`, stops at a fault.
    Faults,
    /// The text runs without a fault, and behaves differently once it has been
    /// through `transform` and is optimised at the level of `output`.
    Differs,
    /// A pass of the reproducer's pipeline fails or crashes.
    PassFails,
  };

  Kind kind = Found;
  FindingSignature signature = {};
  Output output = {};
  std::string program = {};
  std::function<bool(StringRef text)> test = {};
  RunOptions run = {};
  /// The options of `run`, as words of a command line.
  std::vector<std::string> runWords = {};
  /// The user's command, and a function that returns the command's output for a
  /// text, or nothing if it fails.
  std::vector<std::string> command = {};
  std::function<std::optional<std::string>(StringRef text)> transform = {};
  /// For `Differs`: the command's output has a fault, which is the `signature`.
  bool isFault = false;
  /// For `PassFails`: the failure as `test` has reported it.
  std::string failure = {};

  /// Returns the symptom of a reproducer whose run has given `result`, if a
  /// known pass has failed.
  static std::optional<Symptom> ofReproducer(const TestResult &result);

  bool isCrash() const;
  /// Returns whether the run has the fault of the `signature`.
  bool isFaultOf(const RunReport &report) const;
};

/// Returns why the run of a reproducer shows no symptom.
std::string whyNoPassFails(const TestResult &result);

/// The comments that make a lit test of a text with the symptom.
std::string testHeader(const Symptom &symptom, const Settings &settings,
                       bool hasErrors);

/// Returns a sentence on whether upstream's tools, if they are on `PATH`, crash
/// on `text` too. It blocks.
std::string askUpstream(StringRef text, const Symptom &symptom,
                        const Settings &settings);

} // namespace llvmlsp
