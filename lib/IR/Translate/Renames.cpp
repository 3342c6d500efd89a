#include "Translate/Renames.h"

#include "Parse/Errors.h"
#include "Platform/Forked.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace llvmlsp {

using namespace mlir;

static bool isScalarOrVector(Type type) {
  return LLVM::isCompatibleType(type) &&
         isa<IntegerType, FloatType, VectorType, LLVM::LLVMPointerType>(type);
}

static std::string askLlvm(LLVM::CallIntrinsicOp call) {
  Operation *op = call;

  // Some upgrades are made on the declaration and others on the call, so this
  // has LLVM upgrade a function that does nothing but the call.
  llvm::LLVMContext context;
  llvm::Module module("", context);
  LLVM::TypeToLLVMIRTranslator types(context);
  SmallVector<llvm::Type *> parameters;
  for (Type type : call.getArgs().getTypes())
    parameters.push_back(types.translateType(type));
  auto *type = llvm::FunctionType::get(
      op->getNumResults() ? types.translateType(op->getResultTypes()[0])
                          : llvm::Type::getVoidTy(context),
      parameters, /*isVarArg=*/false);
  auto declare = [&](StringRef name) {
    return llvm::Function::Create(type, llvm::Function::ExternalLinkage, name,
                                  module);
  };
  llvm::Function *old = declare(call.getIntrin()), *caller = declare("caller");
  SmallVector<llvm::Value *> arguments(
      llvm::make_pointer_range(caller->args()));
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "", caller));
  builder.CreateCall(old, arguments);
  builder.CreateUnreachable();

  // The upgrade trusts the signature, which a user may have got wrong.
  Forked forked = runForked([&](SendToParent send) {
    llvm::UpgradeCallsToIntrinsic(old);
    auto *upgraded = dyn_cast<llvm::CallInst>(&caller->front().front());
    if (upgraded && caller->front().size() == 2 && upgraded->getIntrinsicID() &&
        upgraded->getFunctionType() == type &&
        llvm::equal(upgraded->args(), arguments))
      send(upgraded->getCalledFunction()->getName());
  });
  return forked.messages.empty() ? "" : forked.messages.front();
}

StringRef newNameOfIntrinsic(Operation *op) {
  auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
  if (!call || !call.getIntrin().starts_with("llvm.") ||
      llvm::Intrinsic::lookupIntrinsicID(call.getIntrin()) ||
      !llvm::all_of(op->getOperandTypes(), isScalarOrVector) ||
      !llvm::all_of(op->getResultTypes(), isScalarOrVector))
    return "";
  static llvm::StringMap<std::string> answers;
  auto [answer, isNew] = answers.try_emplace(
      call.getIntrin().str() +
      printed(FunctionType::get(op->getContext(), op->getOperandTypes(),
                                op->getResultTypes())));
  if (isNew)
    answer->second = askLlvm(call);
  return answer->second;
}

void upgradeRenamedIntrinsics(Operation *root) {
  root->walk([&](LLVM::CallIntrinsicOp call) {
    if (StringRef name = newNameOfIntrinsic(call); !name.empty())
      call.setIntrin(name);
  });
}

} // namespace llvmlsp
