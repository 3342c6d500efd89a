#include "Syntax/Blocks.h"

namespace llvmlsp {

std::vector<BlockSyntax> blocksOf(const SyntaxTree &tree,
                                  SyntaxTree::Index region) {
  const SyntaxTree::Region &own = tree.regions[region];
  std::vector<BlockSyntax> blocks;
  for (SyntaxTree::Index token = tree.before(own.range.begin + 1) + 1;
       token < tree.size() && tree.places[token].region == region;) {
    const SyntaxTree::Place &place = tree.places[token];
    if (place.role == TokenRole::Label) {
      SyntaxTree::Index colon =
          tree[token + 1].is('(') ? tree.skip(token + 1) : token + 1;
      blocks.push_back({tree.span(token, colon + 1)});
    } else if (place.op != SyntaxTree::kNone) {
      if (blocks.empty())
        blocks.emplace_back();
      blocks.back().ops.push_back(place.op);
      token = tree.ops[place.op].last;
    }
    ++token;
  }
  return blocks;
}

} // namespace llvmlsp
