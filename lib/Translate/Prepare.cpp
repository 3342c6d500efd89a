#include "lib/Translate/Prepare.h"

#include "lib/Parse/Stubs.h"
#include "lib/Source/Limits.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

namespace llvmlsp {

using namespace mlir;

bool hasTranslation(Operation *op) {
  Dialect *dialect = op->getDialect();
  if (!dialect || isa<BuiltinDialect>(dialect))
    return isa<ModuleOp>(op);
  return isa<LLVM::LLVMDialect>(dialect) ||
         isa<LLVMTranslationDialectInterface>(dialect);
}

static Operation *firstUntranslatable(Operation *root) {
  Operation *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>() && hasTranslation(op))
      return WalkResult::skip();
    if (hasTranslation(op))
      return WalkResult::advance();
    // A cast is only the trace of another op that was not lowered.
    bool isCast = isa<UnrealizedConversionCastOp>(op);
    found = isCast && found ? found : op;
    return isCast ? WalkResult::advance() : WalkResult::interrupt();
  });
  return found;
}

SmallVector<Operation *> dropUntranslatable(ParsedSlice &parsed,
                                            Operation *module) {
  SmallVector<Operation *> obstacles;
  Region &body = module->getRegion(0);
  for (Operation &op : llvm::make_early_inc_range(body.front())) {
    Operation *obstacle = firstUntranslatable(&op);
    if (obstacle)
      obstacles.push_back(obstacle);
    if (obstacle && isa<LLVM::LLVMFuncOp>(op))
      stubFunctionBody(parsed, &op);
    else if (obstacle || llvm::any_of(op.getOperands(), [&](Value operand) {
               return operand.getParentRegion() != &body;
             }))
      parsed.retire(&op);
  }
  return obstacles;
}

SmallVector<Operation *> dropHugeConstants(ParsedSlice &parsed,
                                           Operation *module) {
  auto isHuge = [](Attribute value) {
    auto elements = dyn_cast_or_null<ElementsAttr>(value);
    return elements && elements.getShapedType().hasStaticShape() &&
           std::cmp_greater(elements.getNumElements(),
                            limits::kExpandedElements);
  };
  SmallVector<Operation *> holders;
  module->walk([&](Operation *op) {
    if (auto global = dyn_cast<LLVM::GlobalOp>(op);
        global && isHuge(global.getValueAttr())) {
      global.removeValueAttr();
      OpBuilder builder(op);
      builder.createBlock(&global.getInitializerRegion());
      Value poison =
          LLVM::PoisonOp::create(builder, op->getLoc(), global.getType());
      LLVM::ReturnOp::create(builder, op->getLoc(), poison);
      holders.push_back(op);
    } else if (auto constant = dyn_cast<LLVM::ConstantOp>(op);
               constant && isHuge(constant.getValue())) {
      OpBuilder builder(op);
      op->replaceAllUsesWith(
          LLVM::PoisonOp::create(builder, op->getLoc(), constant.getType()));
      parsed.retire(op);
      holders.push_back(op);
    }
  });
  return holders;
}

Operation *enclosingModule(Operation *op) {
  while (op->getParentOp() && !isa<ModuleOp>(op) &&
         op->getName().getStringRef() != "gpu.module")
    op = op->getParentOp();
  return op;
}

} // namespace llvmlsp
