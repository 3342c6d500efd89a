#pragma once

#include "Workspace/File.h"

namespace llvmlsp {

/// Does one round of `--fix`. Returns the text with as many of the certain
/// fixes as do not touch each other, or nothing if there is none.
std::optional<std::string> fixedText(const File &file,
                                     ArrayRef<Diagnostic> diagnostics);

/// Adds diagnostics for what kept older syntax from being rewritten. The check
/// may not have seen it, since it does not look at the users of an alias that
/// does not parse. Also says on stderr which line comes first.
void addObstacles(const File &file, std::vector<Diagnostic> &diagnostics);

/// Saves the text that `--fix` or `--update` has made of an input. That of
/// stdin goes to stdout. A file is written only if its text has changed, and
/// stderr then gets `verb`, the path and `detail`.
llvm::Error saveChangedInput(StringRef path, StringRef before, StringRef after,
                             StringRef verb, StringRef detail = "");

} // namespace llvmlsp
