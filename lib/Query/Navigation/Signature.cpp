#include "lib/Query/Navigation/Signature.h"

#include "lib/Query/Navigation/Calls.h"
#include "lib/Query/Navigation/Cursor.h"
#include "lib/Query/Sketch/Locals.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

SignatureHelp describe(const Sketch &sketch, const Twine &name, Index opener) {
  SignatureHelp signature = {(name + "(").str(), {}};
  if (sketch[opener].is('('))
    for (Syntax element : sketch.elementsOf(opener)) {
      if (!signature.parameters.empty())
        signature.label += ", ";
      std::string text = element ? oneLine(sketch.text(element.range())) : "";
      signature.parameters.push_back(
          Range::sized(signature.label.size(), text.size()));
      signature.label += text;
    }
  signature.label += ')';
  return signature;
}

/// The `-> type` that starts at `arrow`, with a space before it.
std::string resultsAt(const Sketch &sketch, Index arrow) {
  if (!sketch[arrow].is("->") || arrow + 1 == sketch.size())
    return "";
  Index end = sketch.skip(arrow + 1);
  if (sketch[end].is('<'))
    end = sketch.skip(end);
  return " " + oneLine(sketch.text(sketch.rangeOf(arrow, end - 1)));
}

SignatureHelp describe(const Symbol &function) {
  Sketch sketch(*function.node);
  Index opener = parameterListOf(
      sketch, sketch.places[sketch.at(function.nameRange.begin)].op);
  SignatureHelp signature =
      describe(sketch, spellSymbol(function.name), opener);
  if (opener != Sketch::kNone)
    signature.label += resultsAt(sketch, sketch.skip(opener));
  return signature;
}

/// What the group at `opener` holds the arguments of.
std::optional<SignatureHelp> targetOf(const Cursor &cursor, Index opener) {
  const Sketch &sketch = cursor.sketch;
  Index op = sketch.places[opener].op;
  if (!sketch[opener].is('(') || op == Sketch::kNone)
    return std::nullopt;
  if (sketch[opener - 1].is(Token::Block)) {
    Locals locals(sketch);
    const Locals::Definition *label = locals.resolve(opener - 1);
    if (!label)
      return std::nullopt;
    return describe(sketch, sketch[label->token].text, label->token + 1);
  }

  Index callee = calleeOf(sketch, op);
  Index before = sketch.isGeneric(op) ? sketch.ops[op].name : callee;
  if (opener - 1 != before && !sketch[opener - 1].is("args"))
    return std::nullopt;
  std::optional<Symbol> function = resolveSymbol(*cursor.node, sketch, callee);
  return function ? std::optional(describe(*function)) : std::nullopt;
}

} // namespace

Index parameterListOf(const Sketch &sketch, Index function) {
  if (function == Sketch::kNone || sketch.ops[function].symbol == Sketch::kNone)
    return Sketch::kNone;
  Index token = sketch.isGeneric(function)
                    ? sketch.valueOf(function, "function_type")
                    : sketch.ops[function].symbol + 1;
  // In `!llvm.func<struct<(i8)> (i32)>`, they follow the result.
  if (sketch[token].is(Token::Type) && sketch[token + 1].is('<')) {
    Index last = sketch.places[token + 1].last;
    for (token += 2; token < last && !sketch[token].is('(');)
      token = sketch.skip(token);
  }
  return sketch[token].is('(') ? token : Sketch::kNone;
}

std::optional<SignatureHelp> signatureAt(const Document &document,
                                         Offset offset) {
  Cursor cursor(document, offset > 0 ? offset - 1 : 0);
  const Sketch &sketch = cursor.sketch;
  for (Index opener = sketch.placeAfter(sketch.before(offset)).bracket;
       opener != Sketch::kNone; opener = sketch.places[opener].bracket) {
    std::optional<SignatureHelp> signature = targetOf(cursor, opener);
    if (!signature)
      continue;
    // A branch lists its values and then their types: `^bb(%a, %b : i8, i16)`.
    Index start = opener;
    if (sketch[opener - 1].is(Token::Block))
      for (Index i = opener + 1; i < sketch.size() && sketch[i].offset < offset;
           i = sketch.skip(i))
        start = sketch[i].is(':') ? i : start;
    signature->active = sketch.elementIndexAt(opener, offset) -
                        sketch.elementIndexAt(opener, sketch[start].offset);
    if (StringRef(signature->label).contains("...)"))
      signature->active =
          std::min<size_t>(signature->active, signature->parameters.size() - 1);
    return signature;
  }
  return std::nullopt;
}

} // namespace llvmlsp
