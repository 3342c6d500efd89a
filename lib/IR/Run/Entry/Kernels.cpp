#include "Run/Entry/Kernels.h"

#include "Run/Amd/Amd.h"
#include "Run/Counts/Counts.h"
#include "Run/Gpu/Preparation.h"
#include "Run/Matrix/Matrix.h"
#include "Run/Nvidia/Nvidia.h"
#include "Run/Ptx/Rewrite.h"
#include "Target/Triton.h"
#include "Translate/Launches.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin findGpuOperation(const Function &declaration) {
  for (auto find : {findMatrixOperation, findNvidiaOperation, findAmdOperation})
    if (Builtin builtin = find(declaration))
      return builtin;
  if (Builtin refusal = findPtxRefusal(declaration))
    return refusal;
  Builtin counter = findCountingPoint(declaration);
  return counter ? counter : findSwitchPoint(declaration.getName());
}

std::optional<StringRef> impliedGpuTriple(const Module &module) {
  const Function *main = module.getFunction("main");
  if (module.getFunction(kLaunchName) ||
      (main && !isKernel(*main) && any_of(module, isKernel)))
    return std::nullopt;
  for (const Function &function : module) {
    if (function.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
        function.getName().starts_with("llvm.amdgcn."))
      return "amdgcn-amd-amdhsa";
    if (function.getName().starts_with("llvm.nvvm."))
      return "nvptx64-nvidia-cuda";
  }
  if (any_of(module, isKernel))
    return "nvptx64-nvidia-cuda";
  return std::nullopt;
}

static std::optional<TritonLaunch> tritonLaunchOf(const ReadyModule &ready) {
  if (!ready.target.isTriton)
    return std::nullopt;
  return tritonLaunchAround(ready.translation.lowered.module());
}

/// Returns a size that a `gpu.func` has promised, which LLVM's IR does not
/// keep.
static std::optional<Coordinates>
knownSizeOf(const Function &entry, const ReadyModule &ready, StringRef name) {
  mlir::Operation *op = mlir::SymbolTable::lookupSymbolIn(
      ready.translation.lowered.module(), entry.getName());
  auto size = op ? op->getAttrOfType<mlir::DenseI32ArrayAttr>(name) : nullptr;
  if (!size || size.size() != 3)
    return std::nullopt;
  return Coordinates{static_cast<uint32_t>(size[0]),
                     static_cast<uint32_t>(size[1]),
                     static_cast<uint32_t>(size[2])};
}

Expected<std::optional<KernelLaunch>> launchOf(const Function &entry,
                                               const ReadyModule &ready,
                                               const LaunchOptions &options) {
  if (!isKernel(entry) && !ready.module.getTargetTriple().isGPU()) {
    if (options.grid || options.block || options.sharedBytes)
      return createStringError(
          "@" + entry.getName() +
          " is not a kernel, so it takes no grid, block or shared memory");
    return std::nullopt;
  }
  constexpr Coordinates kOne = {1, 1, 1};
  KernelLaunch launch = {options.grid.value_or(kOne), kOne, 0,
                         Device::of(entry, ready.target).warpSize};
  if (std::optional<TritonLaunch> triton = tritonLaunchOf(ready);
      triton && isKernel(entry)) {
    launch.block.x = triton->warps * launch.warpSize;
    launch.sharedBytes = triton->sharedBytes;
  }
  launch.block = options.block.value_or(requiredBlockOf(entry).value_or(
      largestBlockOf(entry).value_or(launch.block)));
  for (auto [name, size, given] :
       {std::tuple("gpu.known_grid_size", &launch.grid, options.grid),
        std::tuple("gpu.known_block_size", &launch.block, options.block)})
    if (std::optional<Coordinates> known = knownSizeOf(entry, ready, name)) {
      if (given && given != known)
        return createStringError(formatv("@{0} has a '{1}' of {2},{3},{4}",
                                         entry.getName(), name, known->x,
                                         known->y, known->z));
      *size = *known;
    }
  launch.sharedBytes = options.sharedBytes.value_or(launch.sharedBytes);
  if (std::string objection = objectionTo(launch, entry); !objection.empty())
    return createStringError(objection);
  if (!entry.getReturnType()->isVoidTy() &&
      (launch.grid != kOne || launch.block != kOne))
    return createStringError("@" + entry.getName() +
                             " has a result, so it can run on only one thread");
  return launch;
}

std::optional<uint64_t> scratchBytesOf(const Argument &argument,
                                       const ReadyModule &ready,
                                       const KernelLaunch &launch) {
  std::optional<TritonLaunch> triton = tritonLaunchOf(ready);
  size_t fromEnd = argument.getParent()->arg_size() - argument.getArgNo();
  if (!triton || !isKernel(*argument.getParent()) || fromEnd > 2 ||
      !argument.getType()->isPointerTy())
    return std::nullopt;
  // Older versions of Triton have fewer scratch arguments. A user's own pointer
  // is recognised by having uses.
  if (fromEnd == 2 && triton->scratchBytes > 0)
    return SaturatingMultiply<uint64_t>(triton->scratchBytes,
                                        volumeOf(launch.grid));
  return argument.use_empty() ? std::optional(0) : std::nullopt;
}

void rewriteDeviceAsm(ReadyModule &ready, const Function *entry) {
  SmallVector<Function *> functions = deviceFunctionsOf(ready.module, entry);
  if (!functions.empty() &&
      !Device::of(entry ? *entry : *functions.front(), ready.target).isAmd)
    rewriteInlinePtx(functions, ready.sources);
}

Device prepareDeviceCode(ReadyModule &ready, const Function *entry) {
  SmallVector<Function *> functions = deviceFunctionsOf(ready.module, entry);
  if (functions.empty())
    return {};
  Device device = Device::of(entry ? *entry : *functions.front(), ready.target);
  for (Function *function : functions) {
    // Some operations depend on the chip.
    if (!function->hasFnAttribute("target-cpu"))
      function->addFnAttr("target-cpu", ready.target.cpu);
    if (device.isAmd)
      prepareAmdCode(*function);
    addSwitchPoints(*function, device);
  }
  return device;
}

} // namespace llvmlsp::run
