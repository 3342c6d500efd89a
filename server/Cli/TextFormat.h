#pragma once

#include "Cli/Format.h"

namespace llvmlsp {

/// As clang prints it: place, message and code, then the source line with a
/// caret, then notes and fixes. In colour only on a terminal.
void printDiagnostic(llvm::raw_ostream &out, const FilePart &file,
                     const Diagnostic &diagnostic);

/// The same for what is no diagnostic.
void printRemark(llvm::raw_ostream &out, const FilePart &file, Range range,
                 StringRef label, const Twine &message);

} // namespace llvmlsp
