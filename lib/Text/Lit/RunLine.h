// Reads a test's `RUN:` lines as lit does.
#pragma once

#include "Lit/Shell.h"

namespace llvmlsp {

/// A `RUN:` line, with the lines that continue it.
struct RunLine {
  /// From the first `RUN:` to the end of the last line.
  Range range;
  /// The number of the first line, counted from 1.
  unsigned line = 0;
  /// The text after `RUN:`, with `%(line)`, `%%` and the test's own `DEFINE:`
  /// names replaced. What depends on where lit runs stays as it is written:
  /// `%s`, `%t`, and the names that a project's configuration defines.
  std::string command;
  /// Empty if there is a `fault`.
  std::vector<ShellPipeline> pipelines = {};
  /// Why the line cannot be followed, such as "a quote is never closed".
  std::string fault = {};
  /// Why lit may not read the line as `command` has it, or empty.
  std::string doubt = {};
};

/// Returns the `RUN:` lines of a test, up to its `END.` line.
std::vector<RunLine> readRunLines(StringRef text);

/// What a test's `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:` lines say.
struct TestConditions {
  /// It says `XFAIL: *`.
  bool mustFail = false;
  /// The keyword of the first line that only lit's configuration can decide,
  /// or empty if there is none.
  StringRef undecided;
};
TestConditions readConditions(StringRef text);

/// A command, without the programs that only start it: `not` and `env`.
struct Invocation {
  explicit Invocation(const ShellCommand &command);

  /// The last part of the program's path.
  StringRef program;
  ArrayRef<std::string> arguments;
  /// The file that `<` names, or empty.
  StringRef input;
  /// Whether it stands after `not`.
  bool mustFail = false;
  /// Whether it stands after `not --crash`.
  bool mustCrash = false;

  /// Whether it has `-name` or `--name`, with or without a value.
  bool hasOption(StringRef name) const;
};

/// Whether any command of the lines `isWanted`.
bool anyInvocation(ArrayRef<RunLine> lines,
                   function_ref<bool(const Invocation &)> isWanted);

/// Whether `word` stands for the test's own file, as `%s` does.
bool namesTest(StringRef word);

/// What is asked at every keystroke looks only at the `RUN:` lines in this many
/// bytes at the start of a test.
constexpr Offset kHeadOfTest = 16 << 10;

} // namespace llvmlsp
