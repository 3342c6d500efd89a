// The names in a test's checks: FileCheck's variables, and the test's symbols.
#pragma once

#include "Editing/Navigation/References.h"
#include "Editing/Navigation/Symbols.h"
#include "Syntax/TextEdit.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

/// A definition of a FileCheck variable, with the uses that read it. The next
/// definition of the name starts another variable. There are several
/// definitions if a use reads one for each `RUN:` line.
struct CheckVariable {
  /// The mention that it was found by.
  Range atCursor;
  /// In the order of the text.
  std::vector<Occurrence> occurrences;
  bool isNumeric = false;
  /// A `-D` or `--implicit-check-not` option names it too.
  bool isOnRunLine = false;
};

std::optional<CheckVariable> findCheckVariable(const Document &document,
                                               Offset offset);

/// Returns why the variable cannot have another name, if it cannot.
llvm::Error checkIsRenamable(const Document &document,
                             const CheckVariable &variable);

/// Refuses a name that would change what any use reads. A `$` is kept.
llvm::Expected<std::vector<TextEdit>>
renameCheckVariable(const Document &document, const CheckVariable &variable,
                    StringRef newName);

/// Returns the edits that give the checks a symbol's new name. `occurrences`
/// are the symbol's in the code.
std::vector<TextEdit> renameInChecks(const Document &document,
                                     const Symbol &symbol,
                                     ArrayRef<Occurrence> occurrences,
                                     StringRef newName);

} // namespace llvmlsp
