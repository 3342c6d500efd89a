#include "Translate/LooseOps.h"

#include "Translate/Prepare.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

static bool canStandAlone(Operation *op, Operation *module) {
  StringRef name = op->getName().getStringRef();
  auto isLlvmType = [](Type type) { return LLVM::isCompatibleType(type); };
  if (!op->isRegistered() || op->getNumRegions() > 0 ||
      !(name.starts_with("llvm.") || name.starts_with("nvvm.") ||
        name.starts_with("rocdl.")) ||
      name.starts_with("llvm.intr.dbg") ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->getParentOp()->hasTrait<OpTrait::SymbolTable>() ||
      isa<SymbolOpInterface, LLVM::LandingpadOp, LLVM::BlockAddressOp,
          LLVM::BlockTagOp, LLVM::ModuleFlagsOp, LLVM::LinkerOptionsOp,
          LLVM::GlobalCtorsOp, LLVM::GlobalDtorsOp>(op) ||
      !llvm::all_of(op->getOperandTypes(), isLlvmType) ||
      !llvm::all_of(op->getResultTypes(), isLlvmType))
    return false;
  auto stopIfMissing = [&](SymbolRefAttr symbol) {
    return isa_and_present<LLVM::LLVMFuncOp, LLVM::GlobalOp>(
               SymbolTable::lookupSymbolIn(module, symbol))
               ? WalkResult::skip()
               : WalkResult::interrupt();
  };
  return !op->getAttrDictionary().walk(stopIfMissing).wasInterrupted();
}

SmallVector<Operation *>
gatherLooseOps(Operation *module, function_ref<bool(Operation *)> wanted) {
  SmallVector<Operation *> ops;
  for (Operation &item : module->getRegion(0).getOps())
    if (firstUntranslatable(&item))
      item.walk([&](Operation *op) {
        if (wanted(op) && canStandAlone(op, module))
          ops.push_back(op);
      });
  if (ops.empty())
    return ops;

  auto builder = OpBuilder::atBlockBegin(&module->getRegion(0).front());
  Location nowhere = builder.getUnknownLoc();
  Type nothing = LLVM::LLVMVoidType::get(builder.getContext());
  auto function =
      LLVM::LLVMFuncOp::create(builder, nowhere, kLooseOpsName,
                               LLVM::LLVMFunctionType::get(nothing, {}));
  Block *body = builder.createBlock(&function.getBody());
  DenseMap<Value, Value> substitutes;
  for (Operation *op : ops) {
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      if (value.getParentBlock() == body)
        continue;
      Value &substitute = substitutes[value];
      if (auto constant = value.getDefiningOp<LLVM::ConstantOp>();
          constant && !substitute)
        substitute = builder.clone(*constant)->getResult(0);
      else if (!substitute)
        substitute = body->addArgument(value.getType(), nowhere);
      operand.set(substitute);
    }
    op->moveBefore(body, body->end());
  }
  LLVM::ReturnOp::create(builder, nowhere, ValueRange());
  function.setFunctionType(LLVM::LLVMFunctionType::get(
      nothing, llvm::to_vector(body->getArgumentTypes())));
  return ops;
}

} // namespace llvmlsp
