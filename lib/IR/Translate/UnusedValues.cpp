#include "Translate/UnusedValues.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"

namespace llvmlsp {

using namespace mlir;

constexpr llvm::StringLiteral kPinName = "mlir_llvm_lsp.pin";

static bool holdsNumbers(Type type) {
  return type.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(type);
}

bool pinUnusedValues(Operation *root) {
  SmallVector<Value> unused;
  root->walk([&](Operation *op) {
    if (!op->use_empty() || op->hasTrait<OpTrait::ConstantLike>() ||
        op->mightHaveTrait<OpTrait::IsTerminator>() ||
        isa<UnrealizedConversionCastOp>(op))
      return;
    for (Value result : op->getResults())
      if (holdsNumbers(result.getType()))
        unused.push_back(result);
  });
  OpBuilder builder(root->getContext());
  for (Value value : unused) {
    builder.setInsertionPointAfterValue(value);
    builder.create(builder.getUnknownLoc(), builder.getStringAttr(kPinName),
                   value);
  }
  return !unused.empty();
}

void unpinValues(Operation *root) {
  SmallVector<Operation *> pins;
  root->walk([&](Operation *op) {
    if (op->getName().getStringRef() == kPinName)
      pins.push_back(op);
  });
  for (Operation *dead : pins)
    while (dead) {
      auto cast =
          dead->getNumOperands() == 1
              ? dead->getOperand(0).getDefiningOp<UnrealizedConversionCastOp>()
              : nullptr;
      dead->erase();
      dead = cast && cast->use_empty() ? cast.getOperation() : nullptr;
    }
}

} // namespace llvmlsp
