#pragma once

#include "Syntax/OpSyntax.h"

namespace llvmlsp {

struct BlockSyntax {
  /// From its name to its colon. Empty for an entry block without one.
  Syntax label;
  std::vector<SyntaxTree::Index> ops = {};
};

std::vector<BlockSyntax> blocksOf(const SyntaxTree &tree,
                                  SyntaxTree::Index region);

} // namespace llvmlsp
