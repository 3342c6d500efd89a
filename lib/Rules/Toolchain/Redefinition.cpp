#include "lib/Rules/Toolchain/Toolchain.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

using namespace mlir;

static Range symbolRange(const ParsedSlice &parsed, Operation *op) {
  Syntax syntax = parsed.syntaxOf(op);
  for (Syntax term : syntax.terms())
    if (term.tokens().front().is(Token::Symbol))
      return term.range();
  return syntax.entry("sym_name").value().rangeOr(parsed.nameRange(op));
}

void checkRedefinitions(RuleContext &context) {
  const ParsedSlice &parsed = context.parsed;
  DenseMap<std::pair<Block *, StringAttr>, Operation *> firsts;
  for (auto [op, segment] : parsed.itemOps()) {
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      continue;
    auto [first, isNew] = firsts.try_emplace({op->getBlock(), name}, op);
    if (isNew)
      continue;

    context.reporter.enter(segment);
    Range range = symbolRange(parsed, op);
    context
        .report(Code::Verifier, range,
                "redefinition of symbol named '" + name.getValue() + "'")
        .note(symbolRange(parsed, first->second),
              "see existing symbol definition here");
    SymbolTable::setSymbolName(
        op, (name.getValue() + " again at " + Twine(range.begin)).str());
    context.repaired.insert(op);
  }
}

} // namespace llvmlsp
