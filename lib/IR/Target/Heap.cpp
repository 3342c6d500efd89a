#include "Target/Heap.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace llvmlsp {

/// Returns null for a type that no such function has.
static llvm::Type *translate(mlir::Type type, llvm::IRBuilder<> &builder) {
  if (type.isInteger())
    return builder.getIntNTy(type.getIntOrFloatBitWidth());
  if (mlir::isa<mlir::LLVM::LLVMPointerType>(type))
    return builder.getPtrTy();
  return mlir::isa<mlir::LLVM::LLVMVoidType>(type) ? builder.getVoidTy()
                                                   : nullptr;
}

/// LLVM answers only for a call. Each integer in that call is another prime, so
/// the size tells which arguments it is made of.
std::optional<HeapFunction> HeapFunction::of(mlir::LLVM::LLVMFuncOp function,
                                             const llvm::Triple &triple,
                                             const llvm::DataLayout &layout) {
  constexpr uint64_t kPrimes[] = {2, 3, 5, 7};
  llvm::LLVMContext context;
  llvm::IRBuilder<> builder(context);
  llvm::Type *result =
      translate(function.getFunctionType().getReturnType(), builder);
  SmallVector<llvm::Type *> parameters;
  for (mlir::Type type : function.getArgumentTypes())
    parameters.push_back(translate(type, builder));
  if (!result || llvm::is_contained(parameters, nullptr) ||
      parameters.size() > std::size(kPrimes) || function.isVarArg())
    return std::nullopt;

  llvm::Module module("", context);
  module.setTargetTriple(triple);
  module.setDataLayout(layout);
  auto declare = [&](StringRef name) {
    return llvm::Function::Create(
        llvm::FunctionType::get(result, parameters, /*isVarArg=*/false),
        llvm::Function::ExternalLinkage, name, module);
  };
  llvm::Function *callee = declare(function.getName()), *caller = declare("");
  llvm::TargetLibraryInfoImpl implementation(triple);
  llvm::TargetLibraryInfo library(implementation);
  llvm::inferNonMandatoryLibFuncAttrs(*callee, library);
  SmallVector<llvm::Value *> arguments;
  for (auto [argument, prime] : llvm::zip(caller->args(), kPrimes))
    arguments.push_back(argument.getType()->isIntegerTy()
                            ? llvm::ConstantInt::get(argument.getType(), prime)
                            : static_cast<llvm::Value *>(&argument));
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", caller));
  llvm::CallInst *call = builder.CreateCall(callee, arguments);

  std::optional<StringRef> family = llvm::getAllocationFamily(call, &library);
  if (!family)
    return std::nullopt;
  HeapFunction found = {llvm::xxh3_64bits(*family),
                        llvm::isAllocationFn(call, &library)};
  if (llvm::Constant *byte = llvm::getInitialValueOfAllocation(
          call, &library, builder.getInt8Ty()))
    found.filling = byte->isNullValue() ? Filling::Zeros : Filling::Unset;
  std::optional<llvm::APInt> size = llvm::getAllocSize(call, &library);
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (argument == llvm::getFreedOperand(call, &library) ||
        argument == llvm::getReallocatedOperand(call))
      found.freed = index;
    else if (size && size->urem(kPrimes[index]) == 0)
      found.sizeFactors.push_back(index);
  return found;
}

} // namespace llvmlsp
