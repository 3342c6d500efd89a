#pragma once

#include "Syntax/OpSyntax.h"

namespace llvmlsp {

struct BlockSyntax {
  /// The label, from its name to its colon. It is empty for an entry block
  /// without one.
  Syntax label;
  std::vector<SyntaxTree::Index> ops = {};
};

std::vector<BlockSyntax> blocksOf(const SyntaxTree &tree,
                                  SyntaxTree::Index region);

} // namespace llvmlsp
