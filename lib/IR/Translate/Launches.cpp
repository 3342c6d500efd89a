#include "Translate/Launches.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

static bool declaresSameFunction(Operation *one, Operation *other) {
  auto first = dyn_cast<LLVM::LLVMFuncOp>(one),
       second = dyn_cast<LLVM::LLVMFuncOp>(other);
  return first && second && first.isExternal() && second.isExternal() &&
         first.getFunctionType() == second.getFunctionType();
}

static void moveToHost(gpu::GPUModuleOp device, SymbolTable &host) {
  SymbolTable own(device);
  for (Operation &op : llvm::make_early_inc_range(*device.getBody())) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    Operation *rival = symbol ? host.lookup(symbol.getNameAttr()) : nullptr;
    if (rival && declaresSameFunction(&op, rival))
      own.erase(&op);
    else if (rival)
      (void)own.renameToUnique(&op, {&host});
  }
  for (Operation &op : llvm::make_early_inc_range(*device.getBody())) {
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
        function && !function.isExternal()) {
      function.setLinkage(LLVM::Linkage::Internal);
      function.setVisibility_(LLVM::Visibility::Default);
    }
    op.moveBefore(device);
    if (isa<SymbolOpInterface>(op))
      host.insert(&op);
  }
  host.erase(device);
}

/// `kernel` is null if it is compiled already.
static void replaceWithCall(gpu::LaunchFuncOp launch, LLVM::LLVMFuncOp kernel,
                            SymbolTable &host) {
  ImplicitLocOpBuilder builder(launch.getLoc(), launch);
  SmallVector<Value> operands;
  if (kernel) {
    auto number = [&](int64_t value) -> Value {
      return LLVM::ConstantOp::create(builder, builder.getI32Type(), value);
    };
    operands.push_back(LLVM::AddressOfOp::create(builder, kernel));
    for (auto [x, y, z] :
         {launch.getGridSizeOperandValues(), launch.getBlockSizeOperandValues(),
          launch.hasClusterSize()
              ? launch.getClusterSizeOperandValues()
              : gpu::KernelDim3{number(1), number(1), number(1)}})
      operands.append({x, y, z});
    Value sharedBytes = launch.getDynamicSharedMemorySize();
    operands.push_back(sharedBytes ? sharedBytes : number(0));
    llvm::append_range(operands, launch.getKernelOperands());
  }

  StringRef name = kernel ? kLaunchName : kBinaryLaunchName;
  auto callee = host.lookup<LLVM::LLVMFuncOp>(name);
  if (!callee) {
    OpBuilder unplaced(builder.getContext());
    callee = LLVM::LLVMFuncOp::create(
        unplaced, builder.getUnknownLoc(), name,
        LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(), {},
                                    /*isVarArg=*/true));
    host.insert(callee);
  }
  LLVM::CallOp::create(builder, callee, operands);
  launch.erase();
}

void joinKernelsToHost(ModuleOp host) {
  SymbolTableCollection symbols;
  SmallVector<std::pair<gpu::LaunchFuncOp, LLVM::LLVMFuncOp>> launches;
  host.walk([&](gpu::LaunchFuncOp launch) {
    // One that is not lowered stays, and is reported as that.
    if (launch->getParentOfType<ModuleOp>() == host &&
        launch->getNumResults() == 0 &&
        llvm::all_of(launch->getOperandTypes(), LLVM::isCompatibleType))
      launches.emplace_back(launch, symbols.lookupSymbolIn<LLVM::LLVMFuncOp>(
                                        host, launch.getKernel()));
  });
  SymbolTable &table = symbols.getSymbolTable(host);
  for (auto binary : llvm::to_vector(host.getOps<gpu::BinaryOp>()))
    table.erase(binary);
  // A kernel often has its module's name, which is about to be free.
  SmallVector<gpu::GPUModuleOp> devices(host.getOps<gpu::GPUModuleOp>());
  for (gpu::GPUModuleOp device : devices) {
    table.remove(device);
    device.setSymName(("mlir_llvm_lsp." + device.getSymName()).str());
    table.insert(device);
  }
  for (gpu::GPUModuleOp device : devices)
    moveToHost(device, table);
  for (auto [launch, kernel] : launches)
    replaceWithCall(launch, kernel, table);
}

} // namespace llvmlsp
