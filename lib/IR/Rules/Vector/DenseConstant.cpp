#include "Rules/Vector/DenseConstant.h"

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

Range DenseConstant::rangeOfShape(const Source &source) const {
  OpSyntax syntax = source.syntaxOf(op);
  Syntax written = syntax.isGeneric() ? syntax.attribute("value").value()
                                      : syntax.group('(').element(0);
  return source.resolved(written).after(":").rangeOr(source.nameRange(op));
}

} // namespace llvmlsp
