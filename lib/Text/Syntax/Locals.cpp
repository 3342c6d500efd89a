#include "Syntax/Locals.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;

Locals::Locals(const SyntaxTree &tree, StringRef only) : tree(tree) {
  std::vector<Index> others;
  for (Index i = 0; i < tree.size(); ++i) {
    const Token &token = tree.tokens[i];
    if ((!token.is(Token::Value) && !token.is(Token::Block)) ||
        (!only.empty() && token.text != only))
      continue;
    const SyntaxTree::Place &place = tree.places[i];
    Range region = tree.regions[place.region].range;
    // An op's regions may reuse the names of its results.
    if (place.role == TokenRole::Result)
      define(i, region, tree.rangeOf(tree.ops[place.op]).end);
    else if (place.role == TokenRole::BlockArgument ||
             place.role == TokenRole::Label)
      define(i, region, token.offset);
    else if (token.is(Token::Value) && place.op != SyntaxTree::kNone)
      others.push_back(i);
  }
  for (Index token : others)
    defineIfArgument(token);
}

void Locals::define(Index token, Range scope, Offset visibleFrom) {
  definitions[tree[token].text].push_back({token, scope, visibleFrom});
}

/// Each op spells its regions' arguments in its own way. But MLIR forbids
/// shadowing, so a name before a region that means nothing yet must be one.
void Locals::defineIfArgument(Index token) {
  Index op = tree.places[token].op;
  if (tree.isGeneric(op))
    return;
  Offset offset = tree[token].offset;
  ArrayRef<Index> regions = tree.ops[op].regions;
  const Index *next = llvm::partition_point(regions, [&](Index region) {
    return tree.regions[region].range.begin < offset;
  });
  bool isFunction = tree.isFunction(op);
  if (next == regions.end() && !(isFunction && regions.empty()))
    return;

  if (const Definition *other = resolve(token);
      other && !isFunction && !tree[token + 1].is('='))
    if (other->visibleFrom <= offset || !looksLikeArgument(token))
      return;
  Range scope =
      regions.empty() ? tree.rangeOf(tree.ops[op]) : tree.regions[*next].range;
  define(token, scope, regions.empty() ? scope.end : scope.begin);
}

/// Tells an argument from a use of a value that is defined further down.
bool Locals::looksLikeArgument(Index token) const {
  if (tree[token - 1].is("->") || tree[token - 1].is("as"))
    return true;
  Index opener = tree.places[token].bracket;
  if (!tree[opener].is('(') || tree[token - 1].is('='))
    return false;
  const Token &after = tree[tree.skip(opener)];
  if (after.is('=') || after.is("in"))
    return true;
  return tree.places[opener - 1].role == TokenRole::OpName ||
         tree[opener - 1].is(')');
}

ArrayRef<Locals::Definition> Locals::named(StringRef name) const {
  auto found = definitions.find(name);
  return found == definitions.end() ? ArrayRef<Definition>() : found->second;
}

const Locals::Definition *Locals::resolve(Index token) const {
  Offset offset = tree[token].offset;
  const Definition *earlier = nullptr, *later = nullptr;
  for (const Definition &each : named(tree[token].text)) {
    if (each.token == token)
      return &each;
    // A branch never leaves its region.
    if (tree[token].is(Token::Block)
            ? tree.places[each.token].region != tree.places[token].region
            : !each.scope.contains(offset))
      continue;
    if (each.visibleFrom > offset)
      later = later && later->visibleFrom < each.visibleFrom ? later : &each;
    else if (!earlier || earlier->visibleFrom < each.visibleFrom)
      earlier = &each;
  }
  return earlier ? earlier : later;
}

std::vector<Index> Locals::valuesAt(Offset offset) const {
  std::vector<Index> found;
  for (const auto &entry : definitions)
    for (const Definition &each : llvm::reverse(entry.second))
      if (tree[each.token].is(Token::Value) && each.visibleFrom < offset &&
          offset <= each.scope.end) {
        found.push_back(each.token);
        break;
      }
  llvm::sort(found, std::greater());
  return found;
}

} // namespace llvmlsp
