#include "lib/Query/Sketch/Locals.h"

namespace llvmlsp {

using Index = Sketch::Index;

Locals::Locals(const Sketch &sketch, StringRef only) : sketch(sketch) {
  std::vector<Index> others;
  for (Index i = 0; i < sketch.size(); ++i) {
    const Token &token = sketch.tokens[i];
    if ((!token.is(Token::Value) && !token.is(Token::Block)) ||
        (!only.empty() && token.text != only))
      continue;
    const Sketch::Place &place = sketch.places[i];
    Range region = sketch.regions[place.region].range;
    // An op's regions may reuse the names of its results.
    if (place.role == Sketch::Result)
      define(i, region, sketch.rangeOf(sketch.ops[place.op]).end);
    else if (place.role == Sketch::BlockArgument || place.role == Sketch::Label)
      define(i, region, token.offset);
    else if (token.is(Token::Value) && place.op != Sketch::kNone)
      others.push_back(i);
  }
  for (Index token : others)
    defineIfArgument(token);
}

void Locals::define(Index token, Range scope, Offset visibleFrom) {
  definitions[sketch[token].text].push_back({token, scope, visibleFrom});
}

/// Each op spells its regions' arguments in its own way. But MLIR forbids
/// shadowing, so a name before a region that means nothing yet must be one.
void Locals::defineIfArgument(Index token) {
  Index op = sketch.places[token].op;
  if (sketch.isGeneric(op))
    return;
  Offset offset = sketch[token].offset;
  ArrayRef<Index> regions = sketch.ops[op].regions;
  const Index *next = llvm::partition_point(regions, [&](Index region) {
    return sketch.regions[region].range.begin < offset;
  });
  bool isFunction = sketch.isFunction(op);
  if (next == regions.end() && !(isFunction && regions.empty()))
    return;

  if (const Definition *other = resolve(token);
      other && !isFunction && !sketch[token + 1].is('='))
    if (other->visibleFrom <= offset || !looksLikeArgument(token))
      return;
  Range scope = regions.empty() ? sketch.rangeOf(sketch.ops[op])
                                : sketch.regions[*next].range;
  define(token, scope, regions.empty() ? scope.end : scope.begin);
}

/// Tells an argument from a use of a value that is defined further down.
bool Locals::looksLikeArgument(Index token) const {
  if (sketch[token - 1].is("->") || sketch[token - 1].is("as"))
    return true;
  Index opener = sketch.places[token].bracket;
  if (!sketch[opener].is('(') || sketch[token - 1].is('='))
    return false;
  const Token &after = sketch[sketch.skip(opener)];
  if (after.is('=') || after.is("in"))
    return true;
  return sketch.places[opener - 1].role == Sketch::OpName ||
         sketch[opener - 1].is(')');
}

ArrayRef<Locals::Definition> Locals::named(StringRef name) const {
  auto found = definitions.find(name);
  return found == definitions.end() ? ArrayRef<Definition>() : found->second;
}

const Locals::Definition *Locals::resolve(Index token) const {
  Offset offset = sketch[token].offset;
  const Definition *earlier = nullptr, *later = nullptr;
  for (const Definition &each : named(sketch[token].text)) {
    if (each.token == token)
      return &each;
    // A branch never leaves its region.
    if (sketch[token].is(Token::Block)
            ? sketch.places[each.token].region != sketch.places[token].region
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
      if (sketch[each.token].is(Token::Value) && each.visibleFrom < offset &&
          offset <= each.scope.end) {
        found.push_back(each.token);
        break;
      }
  llvm::sort(found, std::greater());
  return found;
}

} // namespace llvmlsp
