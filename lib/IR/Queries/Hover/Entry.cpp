#include "Queries/Hover/Sections.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvmlsp {

using namespace mlir;
using Index = SyntaxTree::Index;

/// Returns, for each token, the key of the innermost dictionary entry that
/// holds it.
static std::vector<Index> keysAround(const SyntaxTree &tree) {
  std::vector<Index> keys(tree.size(), SyntaxTree::kNone);
  // For the opener of each group, this holds the key of the group's latest
  // token.
  std::vector<Index> latest = keys;
  for (Index index = 0; index < tree.size(); ++index) {
    const SyntaxTree::Place &place = tree.places[index];
    if (place.bracket == SyntaxTree::kNone)
      continue;
    if (place.role == TokenRole::Key && tree[place.bracket].is('{'))
      latest[place.bracket] = index;
    keys[index] = latest[index] = latest[place.bracket];
  }
  return keys;
}

/// An instruction or a global shows its own attributes in one line of IR.
static bool showsInIr(StringRef key, Operation *op) {
  return op && !isa<FunctionOpInterface>(op) &&
         llvm::is_contained(op->getName().getAttributeNames(), key);
}

void explainEntries(HoverContext &context) {
  std::vector<Index> keys = keysAround(context.tree);
  context.explainEach([&](const HoverToken &at) {
    Index key = keys[at.index];
    if (key == SyntaxTree::kNone || at.token.is(Token::Symbol) ||
        at.token.is(Token::Value) ||
        context.tree.places[at.index].role == TokenRole::SymbolName ||
        showsInIr(context.tree[key].text.trim('"'), at.op))
      return false;
    // An empty text stands for no hover.
    context.out.addToken(at.token.range(), at.token.range(),
                         context.keys.lookup(key));
    return true;
  });
}

} // namespace llvmlsp
