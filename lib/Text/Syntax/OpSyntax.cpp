#include "Syntax/OpSyntax.h"

namespace llvmlsp {

constexpr SyntaxTree::Index kNone = SyntaxTree::kNone;

OpSyntax OpSyntax::namedAt(const SyntaxTree &tree, Index token) {
  bool isName =
      token < tree.size() && tree.places[token].role == TokenRole::OpName;
  return {tree, isName ? tree.places[token].op : kNone};
}

Syntax OpSyntax::rest() const {
  return head() == kNone ? Syntax()
                         : tree->span(head() + 1, tree->ops[op].last + 1);
}

SmallVector<Syntax, 4> OpSyntax::tokensOf(Token::Kind kind) const {
  SmallVector<Syntax, 4> found;
  Syntax all = rest();
  for (Index i = all.begin; i < all.end;
       i = tree->places[i].opens == kNone ? i + 1 : tree->skip(i))
    if ((*tree)[i].is(kind))
      found.push_back(tree->term(i));
  return found;
}

SmallVector<Syntax, 4> OpSyntax::results() const {
  SmallVector<Syntax, 4> found;
  if (head() != kNone)
    for (Index i = tree->ops[op].first; i < head(); ++i)
      if (tree->places[i].role == TokenRole::Result)
        found.push_back(tree->term(i));
  return found;
}

SmallVector<Syntax, 4> OpSyntax::operands() const {
  SmallVector<Syntax, 4> found = tokensOf(Token::Value);
  for (Syntax &value : found)
    value.end += tree->isResultNumber(value.end);
  return found;
}

SmallVector<Syntax, 2> OpSyntax::regions() const {
  SmallVector<Syntax, 2> found;
  if (tree)
    for (Index region : tree->ops[op].regions)
      found.push_back(
          tree->term(tree->before(tree->regions[region].range.begin + 1)));
  return found;
}

Syntax OpSyntax::symbol() const {
  return tree ? tree->term(tree->ops[op].symbol) : Syntax();
}

Syntax OpSyntax::location() const {
  Syntax all = rest();
  return all.dropFront(all.before("loc").size());
}

Syntax OpSyntax::signature() const {
  return rest().after(":").before("{").before("loc");
}

SmallVector<Syntax, 2> OpSyntax::types() const {
  SmallVector<Syntax, 2> found;
  Syntax all = signature();
  for (Syntax type = all ? tree->typeAt(all.begin) : Syntax(); type;
       type = tree->typeAt(type.end + 1)) {
    found.push_back(type);
    if (!(*tree)[type.end].is(','))
      break;
  }
  return found;
}

SmallVector<Syntax, 4> OpSyntax::operandTypes() const {
  SmallVector<Syntax, 2> all = types();
  return !all.empty() && all[0].front().is('(') ? all[0].elements()
                                                : SmallVector<Syntax, 4>();
}

Syntax OpSyntax::lastType() const {
  SmallVector<Syntax, 2> all = types();
  if (all.empty())
    return {};
  Syntax last = all.back();
  Index link = last.front().is('(') ? tree->skip(last.begin) : last.end;
  if (!(*tree)[link].is("->") && !(*tree)[link].is("to"))
    return last;
  return tree->typeAt(link + 1 + (*tree)[link + 1].is('('));
}

Syntax OpSyntax::properties() const {
  return isGeneric() ? group('<').dropFront().group('{') : Syntax();
}

Syntax OpSyntax::propertyList() const {
  for (Syntax term : rest().before(":").terms())
    if (term.front().is('<') &&
        term.front().offset > (*tree)[term.begin - 1].end())
      return term;
  return {};
}

Syntax OpSyntax::dictionary() const {
  for (Syntax term : rest().terms())
    if (term.front().is('{') && tree->places[term.begin].opens == kNone)
      return term;
  return {};
}

Syntax OpSyntax::attribute(StringRef key) const {
  for (Syntax entries : {properties(), dictionary(), propertyList()})
    if (Syntax entry = entries.entry(key))
      return entry;
  // Some ops have a clause for it, as in `operand_attrs = [...]`.
  Syntax clause = rest().after(key);
  if (!clause.front().is('='))
    return {};
  return tree->span(clause.begin - 1, tree->skip(clause.begin + 1));
}

std::optional<Insertion> OpSyntax::newAttribute() const {
  if (Syntax entries = properties())
    return entries.newElement();
  return newDiscardableAttribute();
}

Insertion OpSyntax::newAttributeBeforeTypes() const {
  return newAttribute().value_or(
      Insertion{rest().before(":").before("loc").range().end, " {", "}"});
}

std::optional<Insertion> OpSyntax::newDiscardableAttribute() const {
  if (Syntax entries = dictionary())
    return entries.newElement();
  if (isGeneric())
    return Insertion{rest().before(":").range().end, " {", "}"};
  SmallVector<Syntax, 2> bodies = regions();
  if (bodies.empty() && isFunctionOp(name()))
    return Insertion{rest().before("loc").range().end, " attributes {", "}"};
  if (bodies.empty() || !(isFunctionOp(name()) || isSymbolTableOp(name())))
    return std::nullopt;
  return Insertion{bodies.front().range().begin, "attributes {", "} "};
}

} // namespace llvmlsp
