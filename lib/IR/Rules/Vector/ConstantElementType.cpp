#include "Parse/Errors.h"
#include "Rules/Vector/DenseConstant.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Says what happens to the first element that `width` bits cannot hold,
/// whether they are read with a sign or without.
static std::optional<std::string> firstTruncation(DenseIntElementsAttr values,
                                                  unsigned width) {
  bool isSigned = !values.getElementType().isUnsignedInteger();
  for (const APInt &value : values) {
    if (!value.isIntN(width) && !(isSigned && value.isSignedIntN(width)))
      return llvm::toString(value, 10, isSigned) + " becomes " +
             llvm::toString(value.trunc(width), 10, isSigned && width > 1);
    if (values.isSplat())
      break;
  }
  return std::nullopt;
}

void checkConstantElementType(RuleContext &context, Operation *op) {
  std::optional<DenseConstant> constant = DenseConstant::of(op);
  if (!constant || !constant->element.isIntOrFloat())
    return;
  Type written = constant->value.getElementType();
  Type actual = constant->element;
  if (written == actual)
    return;

  std::optional<std::string> effect;
  unsigned width = actual.getIntOrFloatBitWidth();
  if (written.isIntOrIndex() && actual.isInteger()) {
    if (auto values = dyn_cast<DenseIntElementsAttr>(constant->value))
      effect = firstTruncation(values, width);
  } else if (written.isIntOrFloat() &&
             written.getIntOrFloatBitWidth() == width) {
    // Floats that LLVM has no type for, such as f8E4M3FN, can only travel as
    // bits.
    bool isMeant =
        !written.isInteger() && !LLVM::isCompatibleFloatingPointType(written);
    // The translator converts a splat as one scalar, and refuses that as a
    // float.
    bool isRefused = isa<SplatElementsAttr>(constant->value) &&
                     !written.isInteger() && !actual.isInteger();
    if (!isMeant && !isRefused)
      effect = "their bits are kept, not their values";
  }
  if (effect)
    context.report(
        Code::ConstantElementType, constant->rangeOfShape(context.source),
        llvm::formatv("elements of '{0}' are stored as '{1}': {2}; write "
                      "both with the same element type",
                      printed(written), printed(actual), *effect));
}

} // namespace llvmlsp
