#include "Editing/Navigation/Signature.h"

#include "Editing/Navigation/Calls.h"
#include "Editing/Navigation/Cursor.h"
#include "Syntax/Locals.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

SignatureHelp describe(const SyntaxTree &tree, const Twine &name,
                       Index opener) {
  SignatureHelp signature = {(name + "(").str(), {}};
  if (tree[opener].is('('))
    for (Syntax element : tree.elementsOf(opener)) {
      if (!signature.parameters.empty())
        signature.label += ", ";
      std::string text = element.text();
      signature.parameters.push_back(
          Range::sized(signature.label.size(), text.size()));
      signature.label += text;
    }
  signature.label += ')';
  return signature;
}

/// Returns the `-> type` that starts at `arrow`, with a space before it.
std::string resultsAt(const SyntaxTree &tree, Index arrow) {
  if (!tree[arrow].is("->") || arrow + 1 == tree.size())
    return "";
  Index end = tree.skip(arrow + 1);
  if (tree[end].is('<'))
    end = tree.skip(end);
  return " " + oneLine(tree.text(tree.rangeOf(arrow, end - 1)));
}

SignatureHelp describe(const Symbol &function) {
  SyntaxTree tree = treeOf(*function.node);
  Index opener =
      parameterListOf(tree, tree.places[tree.at(function.nameRange.begin)].op);
  SignatureHelp signature = describe(tree, spellSymbol(function.name), opener);
  if (opener != SyntaxTree::kNone)
    signature.label += resultsAt(tree, tree.skip(opener));
  return signature;
}

/// What the group at `opener` holds the arguments of.
std::optional<SignatureHelp> targetOf(const Cursor &cursor, Index opener) {
  const SyntaxTree &tree = cursor.tree;
  Index op = tree.places[opener].op;
  if (!tree[opener].is('(') || op == SyntaxTree::kNone)
    return std::nullopt;
  if (tree[opener - 1].is(Token::Block)) {
    Locals locals(tree);
    const Locals::Definition *label = locals.resolve(opener - 1);
    if (!label)
      return std::nullopt;
    return describe(tree, tree[label->token].text, label->token + 1);
  }

  Index callee = calleeOf(tree, op);
  Index before = tree.isGeneric(op) ? tree.ops[op].name : callee;
  if (opener - 1 != before && !tree[opener - 1].is("args"))
    return std::nullopt;
  std::optional<Symbol> function = resolveSymbol(*cursor.node, tree, callee);
  return function ? std::optional(describe(*function)) : std::nullopt;
}

} // namespace

Index parameterListOf(const SyntaxTree &tree, Index function) {
  if (function == SyntaxTree::kNone ||
      tree.ops[function].symbol == SyntaxTree::kNone)
    return SyntaxTree::kNone;
  Index token = tree.ops[function].symbol + 1;
  if (OpSyntax op(tree, function); op.isGeneric()) {
    Syntax type = op.attribute("function_type").value();
    token = type ? type.begin : SyntaxTree::kNone;
  }
  // In `!llvm.func<struct<(i8)> (i32)>`, they follow the result.
  if (tree[token].is(Token::Type) && tree[token + 1].is('<')) {
    Index last = tree.places[token + 1].last;
    for (token += 2; token < last && !tree[token].is('(');)
      token = tree.skip(token);
  }
  return tree[token].is('(') ? token : SyntaxTree::kNone;
}

std::optional<SignatureHelp> signatureAt(const Document &document,
                                         Offset offset) {
  Cursor cursor(document, offset > 0 ? offset - 1 : 0);
  const SyntaxTree &tree = cursor.tree;
  for (Index opener = tree.placeAfter(tree.before(offset)).bracket;
       opener != SyntaxTree::kNone; opener = tree.places[opener].bracket) {
    std::optional<SignatureHelp> signature = targetOf(cursor, opener);
    if (!signature)
      continue;
    // A branch lists its values and then their types: `^bb(%a, %b : i8, i16)`.
    Index start = opener;
    if (tree[opener - 1].is(Token::Block))
      for (Index i = opener + 1; i < tree.size() && tree[i].offset < offset;
           i = tree.skip(i))
        start = tree[i].is(':') ? i : start;
    signature->active = tree.elementIndexAt(opener, offset) -
                        tree.elementIndexAt(opener, tree[start].offset);
    if (StringRef(signature->label).contains("...)"))
      signature->active =
          std::min<size_t>(signature->active, signature->parameters.size() - 1);
    return signature;
  }
  return std::nullopt;
}

} // namespace llvmlsp
