// The part of the shell's language that lit itself understands.
#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// What LLVM's tools call their stdin, in messages and locations.
constexpr StringRef kStdin = "<stdin>";

struct Redirection {
  /// The operator with its descriptor, if it has one: `<`, `>>` or `2>&`.
  std::string kind;
  std::string target;
};

struct ShellCommand {
  /// The program and its arguments, without their quotes. It is never empty.
  std::vector<std::string> words;
  std::vector<Redirection> redirections;
};

struct ShellPipeline {
  /// The operator before it: `&&`, `||`, `;` or `&`. Empty for the first.
  std::string joint;
  /// Each reads the output of the one before it.
  std::vector<ShellCommand> commands;
};

/// Divides a command line as lit's own shell does. Nothing is expanded, so a
/// variable or a glob stays as it is written.
llvm::Expected<std::vector<ShellPipeline>> parseShellLine(StringRef line);

} // namespace llvmlsp
