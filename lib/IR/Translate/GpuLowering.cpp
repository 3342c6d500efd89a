#include "Translate/GpuLowering.h"

#include "Translate/GpuRewrites.h"
#include "Translate/Launches.h"
#include "Translate/Lowering.h"
#include "Translate/Prepare.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/BasicPtxBuilderInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Does not look into the modules within `root`, which are units of their own.
bool holds(Operation *root, function_ref<bool(Operation *)> isMeant) {
  return root
      ->walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (op != root && isa<ModuleOp, gpu::GPUModuleOp>(op))
          return WalkResult::skip();
        return WalkResult(failure(op != root && isMeant(op)));
      })
      .wasInterrupted();
}

bool isOfDialect(Operation *op, ArrayRef<StringRef> names) {
  return op->isRegistered() &&
         llvm::is_contained(names, op->getName().getDialectNamespace());
}

bool becomesInlinePtx(Operation *op) {
  auto ptx = dyn_cast<NVVM::BasicPtxBuilderInterface>(op);
  return ptx && !ptx.hasIntrinsic();
}

bool isHostOp(Operation *op) {
  return isa<gpu::AsyncOpInterface, gpu::HostRegisterOp, gpu::HostUnregisterOp,
             gpu::SetDefaultDeviceOp, gpu::BinaryOp>(op) ||
         op->getName().getStringRef() == "nvgpu.tma.create.descriptor";
}

bool isUnloweredGpuOp(Operation *op) {
  return isOfDialect(op, {"gpu", "nvgpu", "amdgpu"}) || becomesInlinePtx(op);
}

/// A module that names no GPU is for NVIDIA's, unless its ops are AMD's.
Target gpuOf(Operation *module, const TargetModel &targets) {
  Target target = targets.of(module);
  if (llvm::Triple triple(target.triple);
      !triple.isNVPTX() && !triple.isAMDGCN()) {
    bool isAmd = holds(module, [](Operation *op) {
      auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
      return isOfDialect(op, {"amdgpu", "rocdl"}) ||
             (function && (op->hasAttr("rocdl.kernel") ||
                           function.getCConv() == LLVM::CConv::AMDGPU_KERNEL));
    });
    target = {.triple = isAmd ? "amdgcn-amd-amdhsa" : "nvptx64-nvidia-cuda"};
  }
  if (target.cpu.empty())
    target.cpu = llvm::Triple(target.triple).isNVPTX() ? "sm_90" : "gfx942";
  return target;
}

/// The functions must say so themselves, once they have left their module.
void stampFunctions(gpu::GPUModuleOp device, const Target &target) {
  for (auto function : device.getOps<LLVM::LLVMFuncOp>()) {
    if (function.isExternal())
      continue;
    if (!function.getTargetCpu())
      function.setTargetCpu(target.cpu);
    if (!function.getTargetFeatures() && !target.features.empty())
      function.setTargetFeaturesAttr(LLVM::TargetFeaturesAttr::get(
          device.getContext(), StringRef(target.features)));
  }
}

/// Returns whether a kernel is lowered already, and takes one pointer for each
/// `memref` that this passes.
bool passesBarePointers(Operation *op) {
  auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
  if (!launch || llvm::none_of(launch.getKernelOperands().getTypes(),
                               llvm::IsaPred<MemRefType>))
    return false;
  auto kernel = SymbolTable::lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
      launch, launch.getKernel());
  return kernel && kernel.getNumArguments() == launch.getNumKernelOperands();
}

class GpuLowering {
public:
  GpuLowering(const TargetModel &targets,
              llvm::SmallVectorImpl<std::string> &passes)
      : targets(targets), passes(passes) {}

  /// Each returns false once there is a `complaint`.
  bool lowerDevice(gpu::GPUModuleOp device, const Target &target);
  bool lowerAsDevice(ModuleOp module);
  bool lowerHost(ModuleOp host);

  std::string complaint;

private:
  bool run(const std::string &pipeline, ModuleOp root);
  bool lowerLaunchedDevices(ModuleOp host);

  const TargetModel &targets;
  llvm::SmallVectorImpl<std::string> &passes;
};

bool GpuLowering::run(const std::string &pipeline, ModuleOp root) {
  if (pipeline.empty())
    return true;
  if (!llvm::is_contained(passes, pipeline))
    passes.push_back(pipeline);
  complaint = runPipeline(pipeline, root);
  return complaint.empty();
}

bool GpuLowering::lowerDevice(gpu::GPUModuleOp device, const Target &target) {
  // The passes for a kernel must not touch its host.
  OpBuilder place(device->getBlock(), std::next(device->getIterator()));
  OwningOpRef<ModuleOp> root = ModuleOp::create(device.getLoc());
  device->moveBefore(root->getBody(), root->getBody()->end());

  // This op becomes several blocks, which a structured op cannot hold.
  bool isLowered = !holds(device, llvm::IsaPred<gpu::AllReduceOp>) ||
                   run("lower-affine,convert-scf-to-cf", *root);
  if (isLowered)
    rewriteDeviceOps(device, target);
  GpuPasses own;
  if (holds(device, [](Operation *op) { return isOfDialect(op, {"nvgpu"}); }))
    own.first = "convert-nvgpu-to-nvvm";
  if (holds(device, [](Operation *op) {
        return !isOfDialect(op, {"llvm", "nvvm", "rocdl"}) &&
               op->isRegistered();
      }))
    own.forDevice = llvm::Triple(target.triple).isNVPTX()
                        ? "gpu.module(convert-gpu-to-nvvm)"
                        : "gpu.module(convert-gpu-to-rocdl{runtime=HIP "
                          "chipset=" +
                              target.cpu + "})";
  isLowered =
      isLowered && run(defaultPipeline(device, own), *root) &&
      (!holds(device, becomesInlinePtx) || run("convert-nvvm-to-llvm", *root));
  stampFunctions(device, target);
  device->moveBefore(place.getBlock(), place.getInsertionPoint());
  return isLowered;
}

/// The conversions run only on a `gpu.module`, so the ops visit one.
bool GpuLowering::lowerAsDevice(ModuleOp module) {
  Target target = gpuOf(module, targets);
  module.getContext()->loadDialect<gpu::GPUDialect>();
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  auto device = gpu::GPUModuleOp::create(builder, module.getLoc(), "device");
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (!isa<ModuleOp, gpu::GPUModuleOp>(op))
      op.moveBefore(device.getBody(), device.getBody()->end());
  bool isLowered = lowerDevice(device, target);
  module.getBody()->getOperations().splice(device->getIterator(),
                                           device.getBody()->getOperations());
  device.erase();
  return isLowered;
}

bool GpuLowering::lowerLaunchedDevices(ModuleOp host) {
  DenseSet<StringAttr> launched;
  host.walk([&](gpu::LaunchFuncOp launch) {
    launched.insert(launch.getKernelModuleName());
  });
  std::optional<Target> first;
  for (auto device : llvm::to_vector(host.getOps<gpu::GPUModuleOp>())) {
    if (!launched.contains(device.getSymNameAttr())) {
      device.erase();
      continue;
    }
    Target target = gpuOf(device, targets);
    first = first.value_or(target);
    if (bool isAmd = llvm::Triple(target.triple).isAMDGCN();
        isAmd != llvm::Triple(first->triple).isAMDGCN() ||
        (isAmd && target.cpu != first->cpu)) {
      complaint = "a run has one GPU, but this launches kernels for " +
                  first->cpu + " and for " + target.cpu;
      return false;
    }
    if (!lowerDevice(device, target))
      return false;
  }
  return true;
}

/// Outlining copies the functions that a kernel calls, and leaves them behind.
void dropDeviceFunctions(ModuleOp host) {
  SymbolTableCollection symbols;
  SymbolUserMap users(symbols, host);
  llvm::SetVector<Operation *> dropped;
  for (auto function : host.getOps<FunctionOpInterface>())
    if (holds(function, [](Operation *op) {
          return isUnloweredGpuOp(op) && !isHostOp(op);
        }))
      dropped.insert(function);
  for (size_t index = 0; index < dropped.size(); ++index)
    for (Operation *user : users.getUsers(dropped[index]))
      dropped.insert(host.getBody()->findAncestorOpInBlock(*user));
  if (llvm::none_of(dropped, [](Operation *op) { return holds(op, isHostOp); }))
    for (Operation *function : dropped)
      function->erase();
}

bool GpuLowering::lowerHost(ModuleOp host) {
  if (holds(host, llvm::IsaPred<gpu::LaunchOp>) &&
      !run("gpu-kernel-outlining", host))
    return false;
  if (!lowerLaunchedDevices(host))
    return false;
  dropDeviceFunctions(host);
  rewriteHostOps(host);

  GpuPasses own;
  if (holds(host, [](Operation *op) { return isOfDialect(op, {"nvgpu"}); }))
    own.first = "convert-nvgpu-to-nvvm";
  if (holds(host, [](Operation *op) {
        return isHostOp(op) && !isa<gpu::BinaryOp>(op) &&
               !(isa<gpu::LaunchFuncOp>(op) &&
                 llvm::all_of(op->getOperandTypes(), LLVM::isCompatibleType));
      }))
    own.forHost = holds(host, passesBarePointers)
                      ? "gpu-to-llvm{use-bare-pointers-for-kernels}"
                      : "gpu-to-llvm";
  std::string pipeline = defaultPipeline(host, own);
  if (!run(pipeline.empty() ? "reconcile-unrealized-casts" : pipeline, host))
    return false;
  joinKernelsToHost(host);
  return true;
}

} // namespace

bool needsGpuLowering(Operation *module) {
  MLIRContext *context = module->getContext();
  return llvm::any_of(
             std::array{"gpu", "nvvm", "nvgpu", "amdgpu"},
             [&](StringRef name) { return context->getLoadedDialect(name); }) &&
         holds(module, isUnloweredGpuOp);
}

std::string lowerForGpuRun(Operation *module, const TargetModel &targets,
                           llvm::SmallVectorImpl<std::string> &passes) {
  GpuLowering lowering(targets, passes);
  if (auto device = dyn_cast<gpu::GPUModuleOp>(module))
    lowering.lowerDevice(device, gpuOf(device, targets));
  else if (holds(module, isHostOp))
    lowering.lowerHost(cast<ModuleOp>(module));
  else
    lowering.lowerAsDevice(cast<ModuleOp>(module));
  return lowering.complaint;
}

} // namespace llvmlsp
