#pragma once

#include "Editing/Navigation/Symbols.h"

namespace llvmlsp {

/// What a function or a block takes, as its definition spells it.
struct SignatureHelp {
  std::string label;
  /// The parameters' ranges within `label`.
  std::vector<Range> parameters;
  /// The index of the parameter at the cursor. It is past the last if there are
  /// too many arguments.
  unsigned active = 0;
};

/// Returns the signature for the call or branch in whose arguments `offset`
/// lies.
std::optional<SignatureHelp> signatureAt(const Document &document,
                                         Offset offset);

/// Returns the `(` of the parameters in a function op's signature or type, or
/// none.
SyntaxTree::Index parameterListOf(const SyntaxTree &tree,
                                  SyntaxTree::Index function);

} // namespace llvmlsp
