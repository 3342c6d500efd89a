#include "Rules/Toolchain/Toolchain.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

using namespace mlir;

void checkRedefinitions(SliceContext &context) {
  const ParsedSlice &parsed = context.parsed;
  auto symbolRange = [&](Operation *op) {
    return parsed.syntaxOf(op).symbol().rangeOr(parsed.nameRange(op));
  };
  DenseMap<std::pair<Block *, StringAttr>, Operation *> firsts;
  for (auto [op, segment] : parsed.itemOps()) {
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      continue;
    auto [first, isNew] = firsts.try_emplace({op->getBlock(), name}, op);
    if (isNew)
      continue;

    context.enter(segment);
    Range range = symbolRange(op);
    context
        .report(Code::Verifier, range,
                "redefinition of symbol named '" + name.getValue() + "'")
        .note(symbolRange(first->second),
              "see existing symbol definition here");
    SymbolTable::setSymbolName(
        op, (name.getValue() + " again at " + Twine(range.begin)).str());
    context.repaired.insert(op);
  }
}

} // namespace llvmlsp
