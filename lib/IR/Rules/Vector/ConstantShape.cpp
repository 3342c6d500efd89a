#include "Parse/Errors.h"
#include "Rules/Vector/DenseConstant.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// The translator copies plain elements in bulk, into an array for a tensor and
/// a vector for a vector. Others it places one by one, following the LLVM type.
static bool isCopiedInBulk(const DenseConstant &constant) {
  Type written = constant.value.getElementType();
  if (!written.isIntOrFloat() || !constant.element.isIntOrFloat())
    return false;
  unsigned width = constant.element.getIntOrFloatBitWidth();
  return width == written.getIntOrFloatBitWidth() &&
         llvm::is_contained({8U, 16U, 32U, 64U}, width);
}

static bool fits(const DenseConstant &constant) {
  ShapedType shape = constant.value.getShapedType();
  if (constant.extents.empty())
    return false;
  // A splat takes the shape of the LLVM type.
  if (isa<SplatElementsAttr>(constant.value) || constant.value.empty())
    return shape.getNumElements() ==
               ShapedType::getNumElements(constant.extents) ||
           (constant.innermostVector && constant.innermostVector.isScalable());
  return shape.getShape() == ArrayRef(constant.extents) &&
         (!isCopiedInBulk(constant) ||
          isa<VectorType>(shape) == !!constant.innermostVector);
}

static Type fittingType(const DenseConstant &constant) {
  ShapedType shape = constant.value.getShapedType();
  ArrayRef<int64_t> extents = shape.getShape();
  Type type = constant.element;
  if (extents.empty())
    return LLVM::LLVMArrayType::get(type, 1);
  if (isa<VectorType>(shape) && type.isIntOrFloat())
    type = VectorType::get(extents.consume_back(), type);
  for (int64_t extent : llvm::reverse(extents))
    type = LLVM::LLVMArrayType::get(type, extent);
  return type;
}

void checkConstantShape(RuleContext &context, Operation *op) {
  std::optional<DenseConstant> constant = DenseConstant::of(op);
  if (!constant || !constant->value.getShapedType().hasStaticShape() ||
      fits(*constant) ||
      isa<ComplexType>(constant->value.getElementType()) !=
          isa<LLVM::LLVMStructType>(constant->element))
    return;

  Type fitting = fittingType(*constant);
  std::string spelling = printed(fitting);
  Finding &finding = context.report(
      Code::ConstantShape, constant->rangeOfShape(context.source),
      llvm::formatv(
          "a constant of '{0}' does not have the shape of '{1}', so LLVM "
          "refuses it or gets other elements; the type that fits is '{2}'",
          printed(constant->value.getType()), printed(constant->type),
          spelling));

  context.repaired.insert(op);
  if (auto global = dyn_cast<LLVM::GlobalOp>(op)) {
    // Nothing else depends on a global's type; a constant's users do.
    OpSyntax syntax = context.source.syntaxOf(op);
    if (Syntax type = syntax.isGeneric() ? Syntax() : syntax.signature())
      finding.offer("Change the type to '" + spelling + "'",
                    type.replace(spelling));
    global.setGlobalType(fitting);
    return;
  }
  OpBuilder builder(op);
  op->replaceAllUsesWith(
      LLVM::PoisonOp::create(builder, op->getLoc(), constant->type));
  op->getResult(0).setType(fitting);
}

} // namespace llvmlsp
