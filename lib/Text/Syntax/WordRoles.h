// Words whose meaning depends on where in an op they stand.
#pragma once

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// Whether the token stands directly in a list such as `<alignment = 4>`, which
/// newer versions of MLIR write after an op's operands.
bool isInPropertyList(const SyntaxTree &tree, SyntaxTree::Index token);

/// Whether the token is a `none` or a `token` that names a type. Elsewhere,
/// these words are cases of enums.
bool isTypeByPlace(const SyntaxTree &tree, SyntaxTree::Index token);

} // namespace llvmlsp
