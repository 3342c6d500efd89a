// Putting the new LLVM IR of one function into that of its module.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// The text of the function that `module` defines under this name, in whole
/// lines. Empty if there is none.
Range definitionIn(StringRef module, StringRef name);

/// `before` and `after` are translations of one function alone, around an edit.
/// Gives its new text with the numbers that attribute groups and metadata have
/// in `inModule`, its old text in the whole module. Nothing if the edit may
/// change anything else in that module.
std::optional<std::string> renumbered(StringRef inModule, StringRef before,
                                      StringRef after, StringRef name);

} // namespace llvmlsp
