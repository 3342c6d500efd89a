#include "lib/Rules/Vector/Vector.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

std::optional<DenseConstant> DenseConstant::of(Operation *op) {
  Attribute value;
  Type type;
  if (auto constant = dyn_cast<LLVM::ConstantOp>(op);
      constant && op->getNumResults() == 1) {
    value = constant.getValueAttr();
    type = op->getResult(0).getType();
  } else if (auto global = dyn_cast<LLVM::GlobalOp>(op);
             global && global.getGlobalTypeAttr()) {
    value = global.getValueAttr();
    type = global.getType();
  }
  if (!isa_and_nonnull<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(
          value))
    return std::nullopt;

  DenseConstant result = {op, cast<ElementsAttr>(value), type};
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    result.extents.push_back(array.getNumElements());
    type = array.getElementType();
  }
  result.innermostVector = dyn_cast<VectorType>(type);
  if (result.innermostVector) {
    llvm::append_range(result.extents, result.innermostVector.getShape());
    type = result.innermostVector.getElementType();
  }
  result.element = type;
  return result;
}

Range DenseConstant::rangeOfShape(const ParsedSlice &parsed) const {
  Syntax syntax = parsed.syntaxOf(op);
  Syntax written = syntax.entry("value").value();
  // A global's `comdat(...)` comes after its value.
  if (!written)
    written = syntax.group('(').element(0);
  SmallVector<Syntax, 4> terms = parsed.resolved(written).terms();
  auto *colon = llvm::find_if(
      terms, [](Syntax term) { return term.tokens().front().is(':'); });
  if (terms.end() - colon < 2)
    return parsed.nameRange(op);
  return {colon[1].range().begin, terms.back().range().end};
}

} // namespace llvmlsp
