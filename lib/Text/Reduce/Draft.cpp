#include "Reduce/Draft.h"

#include "Syntax/Locals.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

constexpr SyntaxTree::Index kNone = SyntaxTree::kNone;

Original::Original(std::string given, const ValueTypes &known)
    : text(std::move(given)), tree(text, 0, Fields::Skipped),
      definitionOf(tree.size(), kNone) {
  Locals locals(tree);
  for (Index token = 0; token < tree.size(); ++token)
    if (tree[token].is(Token::Value) || tree[token].is(Token::Block))
      if (const Locals::Definition *definition = locals.resolve(token);
          definition && definition->token != token)
        definitionOf[token] = definition->token;
  for (auto [offset, type] : known.entries) {
    Index token = tree.before(offset + 1);
    if (token == kNone)
      continue;
    if (definitionOf[token] == kNone)
      typesOf[token].push_back(known.types[type]);
    else
      typesOf[definitionOf[token]] = {known.types[type]};
  }
  // Of an op that MLIR cannot read, the last type is the best guess.
  for (Index op = 0; op < tree.ops.size(); ++op)
    if (const SyntaxTree::Op &own = tree.ops[op];
        own.name == own.first + 2 && !typesOf.contains(own.first))
      if (Syntax type = OpSyntax(tree, op).lastType())
        typesOf[own.first] = {type.range().in(text).str()};
}

void Draft::removeElement(Syntax element) {
  remove(element);
  Index before = element.begin - 1;
  while (isGone[before])
    --before;
  if (tree[element.end].is(','))
    isGone.set(element.end);
  else if (tree[before].is(','))
    isGone.set(before);
}

Syntax Draft::openParameters(Index function) {
  auto [entry, isNew] = parameters.try_emplace(function);
  Index symbol = tree.ops[function].symbol;
  if (!isNew || !tree.isFunction(function) || symbol == kNone ||
      !tree.opens(symbol + 1, '('))
    return entry->second;
  for (Index token = 0; token < tree.size(); ++token)
    if (token != symbol && has(token) && tree[token].text == tree[symbol].text)
      return {};
  Syntax group = tree.term(symbol + 1);
  return entry->second = tree[group.end - 2].is('.') ? Syntax() : group;
}

bool Draft::substitute(Index value) {
  auto types = original.typesOf.find(value);
  Index region = tree.places[value].region;
  if (types == original.typesOf.end() || tree.isFunction(tree.places[value].op))
    return false;
  // The body of a function or a global.
  while (region != 0 && !tree.isFunction(tree.regions[region].op) &&
         !isDefinitionOp(tree.nameOf(tree.regions[region].op)))
    region = tree.ops[tree.regions[region].op].region;
  if (region == 0)
    return false;
  Index owner = tree.regions[region].op;
  std::string name = tree[value].text.str();
  ArrayRef<std::string> all = types->second;

  if (Syntax group = all.size() == 1 ? openParameters(owner) : Syntax()) {
    Index last = group.end - 2;
    while (isGone[last])
      --last;
    std::string &added = appended[last];
    added += (last == group.begin && added.empty() ? "" : ", ") + name + ": " +
             all.front();
    return true;
  }
  Index start = tree.before(tree.regions[region].range.begin + 1);
  if (tree[start + 1].is(Token::Block) && has(start + 1))
    start = blocksOf(tree, region).front().label.end - 1;
  if (all.size() == 1 && tree.nameOf(owner).starts_with("llvm."))
    appended[start] += "\n" + name + " = llvm.mlir.poison : " + all.front();
  else
    appended[start] +=
        "\n" + name +
        (all.size() == 1 ? "" : ":" + std::to_string(all.size())) +
        " = builtin.unrealized_conversion_cast to " + llvm::join(all, ", ");
  return true;
}

std::string Draft::print() const {
  StringRef text = original.text;
  auto gapBefore = [&](Index token) {
    return text.slice(token == 0 ? 0 : tree[token - 1].end(),
                      tree[token].offset);
  };
  std::string result;
  Index next = 0;
  for (Index token = 0; token < tree.size(); ++token) {
    if (isGone[token])
      continue;
    // What takes the place of something that started a line or a group is set
    // as that was.
    bool takesPlace = !tree[token].startsLine &&
                      (tree[next].startsLine || tree[next - 1].closer());
    result += gapBefore(takesPlace ? next : token);
    auto other = respelt.find(token);
    result +=
        other == respelt.end() ? tree[token].text : StringRef(other->second);
    result += appended.lookup(token);
    next = token + 1;
  }
  return StringRef(result).ltrim().str() + '\n';
}

std::optional<std::string> Draft::finish() && {
  llvm::BitVector isOrphan(tree.size());
  for (auto [use, definition] : llvm::enumerate(original.definitionOf))
    if (definition != kNone && has(use) && !has(definition))
      isOrphan.set(definition);
  for (Index orphan : isOrphan.set_bits())
    if (tree[orphan].is(Token::Block) || !substitute(orphan))
      return std::nullopt;
  return print();
}

} // namespace llvmlsp
