#pragma once

#include "Cli/Format.h"

namespace llvmlsp {

/// Prints a diagnostic as clang does: place, message and code, then the source
/// line with a caret, then notes and fixes. It is in colour only on a terminal.
void printDiagnostic(llvm::raw_ostream &out, const FilePart &file,
                     const Diagnostic &diagnostic);

/// Prints a remark that is not a diagnostic in the same form.
void printRemark(llvm::raw_ostream &out, const FilePart &file, Range range,
                 StringRef label, const Twine &message);

} // namespace llvmlsp
