#include "Syntax/Locals.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;

/// Up to this many definitions of a name, a linear search is faster than a
/// lookup.
constexpr size_t kMostSearched = 8;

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
  StringRef name = tree[token].text;
  auto &all = definitions[name];
  all.push_back({token, scope, visibleFrom});
  if (all.size() > kMostSearched)
    for (Offset place : {scope.begin, tree[token].offset})
      byPlace[{name, place}].push_back(all.size() - 1);
}

/// Returns the indices of those definitions past the first `kMostSearched` that
/// the token may be or mean.
SmallVector<uint32_t> Locals::candidatesFor(Index token) const {
  SmallVector<uint32_t> indices;
  auto add = [&](Offset place) {
    if (auto found = byPlace.find({tree[token].text, place});
        found != byPlace.end())
      llvm::append_range(indices, found->second);
  };
  add(tree[token].offset);
  // The arguments of a declaration have that op for their scope.
  if (Index op = tree.places[token].op; op != SyntaxTree::kNone)
    add(tree[tree.ops[op].first].offset);
  for (Index region = tree.places[token].region;;
       region = tree.ops[tree.regions[region].op].region) {
    add(tree.regions[region].range.begin);
    if (region == 0)
      break;
  }
  llvm::sort(indices);
  return indices;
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
  ArrayRef<Definition> all = named(tree[token].text);
  size_t searched = std::min(all.size(), kMostSearched);
  SmallVector<uint32_t> others;
  if (searched < all.size())
    others = candidatesFor(token);
  for (size_t i = 0; i < searched + others.size(); ++i) {
    const Definition &each = all[i < searched ? i : others[i - searched]];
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
