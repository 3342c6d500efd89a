#include "Reduce/Cuts.h"

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;
constexpr Index kNone = SyntaxTree::kNone;

bool endsBlock(const SyntaxTree &tree, Index op) {
  constexpr StringRef kEndings[] = {"return",     "yield",     "unreachable",
                                    "terminator", "condition", "resume"};
  return !OpSyntax(tree, op).successors().empty() ||
         llvm::any_of(kEndings, [&](StringRef ending) {
           return tree.nameOf(op).ends_with(ending);
         });
}

/// With the operands that it is given.
Syntax wholeSuccessor(const SyntaxTree &tree, Index name) {
  return tree.span(name,
                   tree.opens(name + 1, '(') ? tree.skip(name + 1) : name + 1);
}

struct LaterBlock : BlockSyntax {
  /// The op above it, if any.
  Index above = kNone;
};

/// All but the first of each region.
std::vector<LaterBlock> laterBlocksIn(const SyntaxTree &tree) {
  std::vector<LaterBlock> later;
  for (Index region = 1; region < tree.regions.size(); ++region) {
    std::vector<BlockSyntax> blocks = blocksOf(tree, region);
    for (auto [above, block] :
         llvm::zip(blocks, ArrayRef(blocks).drop_front(!blocks.empty())))
      later.push_back({block, above.ops.empty() ? kNone : above.ops.back()});
  }
  return later;
}

/// Has a branch that has lost a successor go to one that is left, or nowhere.
void redirect(const Original &original, Draft &draft, Index op) {
  const SyntaxTree &tree = original.tree;
  OpSyntax branch(tree, op);
  SmallVector<Syntax, 4> successors = branch.successors();
  auto isLeft = [&](Syntax successor) {
    Index label = original.definitionOf[successor.begin];
    return label == kNone || draft.has(label);
  };
  if (llvm::all_of(successors, isLeft) || !draft.has(branch.head()))
    return;
  const Syntax *left = llvm::find_if(successors, isLeft);
  draft.removeOp(op);
  if (left == successors.end() || branch.isGeneric())
    return draft.respell(branch.head(), "llvm.unreachable");
  draft.respell(branch.head(), branch.name().split('.').first.str() + ".br");
  draft.keep(wholeSuccessor(tree, left->begin));
}

/// Each loses its label, and either its own ops or the one above it.
Cuts cutLaterBlocks(const Original &original, bool keepsOps) {
  std::vector<LaterBlock> blocks = laterBlocksIn(original.tree);
  return {blocks.size(),
          [&original, blocks, keepsOps](const llvm::BitVector &isCut) {
            Draft draft(original);
            for (unsigned index : isCut.set_bits()) {
              const LaterBlock &block = blocks[index];
              draft.remove(block.label);
              for (Index op :
                   keepsOps ? ArrayRef(block.above) : ArrayRef(block.ops))
                if (op != kNone)
                  draft.removeOp(op);
            }
            for (Index op = 0; op < original.tree.ops.size(); ++op)
              redirect(original, draft, op);
            return std::move(draft).finish();
          }};
}

} // namespace

Cuts cutOps(const Original &original) {
  std::vector<Index> ops;
  for (Index op = 0; op < original.tree.ops.size(); ++op)
    if (!isItem(original.tree, op) && !endsBlock(original.tree, op))
      ops.push_back(op);
  return eachOf(original, std::move(ops), std::mem_fn(&Draft::removeOp));
}

Cuts cutBlocks(const Original &original) {
  return cutLaterBlocks(original, /*keepsOps=*/false);
}

Cuts cutLabels(const Original &original) {
  return cutLaterBlocks(original, /*keepsOps=*/true);
}

Cuts cutRegions(const Original &original) {
  const SyntaxTree &tree = original.tree;
  std::vector<Index> regions;
  for (Index region = 1; region < tree.regions.size(); ++region)
    if (Index op = tree.regions[region].op;
        !isItem(tree, op) || isContainerOp(tree.nameOf(op)))
      regions.push_back(region);
  // The outer come first, so a region inside another is put back, and then cut.
  return eachOf(
      original, std::move(regions), [&tree](Draft &draft, Index region) {
        Index owner = tree.regions[region].op;
        std::vector<BlockSyntax> blocks = blocksOf(tree, region);
        if (blocks.size() != 1)
          return;
        if (draft.has(tree.ops[owner].first))
          draft.removeOp(owner);
        for (Index op : blocks.front().ops)
          if (!endsBlock(tree, op))
            draft.keep(tree.span(tree.ops[op].first, tree.ops[op].last + 1));
      });
}

Cuts cutBlockArguments(const Original &original) {
  const SyntaxTree &tree = original.tree;
  std::vector<Index> names;
  for (const LaterBlock &block : laterBlocksIn(tree))
    if (block.label.group('('))
      names.push_back(block.label.begin);
  return eachOf(
      original, std::move(names), [&original, &tree](Draft &draft, Index name) {
        for (auto [token, definition] : llvm::enumerate(original.definitionOf))
          if (definition == name || token == name)
            draft.remove(wholeSuccessor(tree, token).dropFront());
      });
}

Cuts cutParameters(const Original &original) {
  const SyntaxTree &tree = original.tree;
  llvm::BitVector isUsed(tree.size());
  for (Index definition : original.definitionOf)
    if (definition != kNone)
      isUsed.set(definition);
  llvm::StringMap<SmallVector<Index>> calls;
  for (Index token = 0; token < tree.size(); ++token)
    if (tree[token].is(Token::Symbol) && tree.opens(token + 1, '(') &&
        tree.places[token].role != TokenRole::SymbolName)
      calls[tree[token].text].push_back(token);

  std::vector<SmallVector<Syntax>> parameters;
  for (Index op = 0; op < tree.ops.size(); ++op) {
    Index symbol = tree.ops[op].symbol;
    if (!tree.isFunction(op) || symbol == kNone || !tree.opens(symbol + 1, '('))
      continue;
    for (auto [index, parameter] :
         llvm::enumerate(tree.elementsOf(symbol + 1))) {
      if (!parameter || isUsed[parameter.begin])
        continue;
      SmallVector<Syntax> &parts = parameters.emplace_back(1, parameter);
      for (Index callee : calls.lookup(tree[symbol].text))
        for (Syntax list :
             {tree.term(callee + 1),
              OpSyntax(tree, tree.places[callee].op).signature().group('(')})
          if (Syntax element = list.element(index))
            parts.push_back(element);
    }
  }
  return eachOf(original, std::move(parameters),
                [](Draft &draft, ArrayRef<Syntax> parts) {
                  for (Syntax part : parts)
                    draft.removeElement(part);
                });
}

} // namespace llvmlsp
