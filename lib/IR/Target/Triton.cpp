#include "Target/Triton.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

static Operation *tritonModuleAround(Operation *op) {
  while (op && !(isa<ModuleOp>(op) && op->hasAttr("ttg.target")))
    op = op->getParentOp();
  return op;
}

static int64_t numberOf(Operation *module, StringRef key, int64_t otherwise,
                        uint64_t most = 1 << 16) {
  auto number = module->getAttrOfType<IntegerAttr>(key);
  return number ? number.getValue().getLimitedValue(most) : otherwise;
}

SmallVector<TargetClaim, 2> tritonClaimsOf(Operation *op) {
  auto target =
      isa<ModuleOp>(op) ? op->getAttrOfType<StringAttr>("ttg.target") : nullptr;
  auto [vendor, chip] = (target ? target.getValue() : "").split(':');
  StringRef triple = "amdgcn-amd-amdhsa";
  if (unsigned capability = 0;
      vendor == "cuda" && llvm::to_integer(chip, capability)) {
    triple = "nvptx64-nvidia-cuda";
    // From Hopper on, Triton uses instructions that only this very chip has.
    chip = StringAttr::get(op->getContext(),
                           "sm_" + chip + (capability >= 90 ? "a" : ""));
  } else if (vendor != "hip") {
    return {};
  }
  return {
      {TargetClaim::Triple, TargetClaim::Attribute, "ttg.target", {triple}},
      {TargetClaim::Cpu, TargetClaim::Attribute, "ttg.target", {chip}, triple}};
}

std::string tritonFeaturesAround(Operation *op, StringRef cpu,
                                 const Subtarget &backend) {
  Operation *module = tritonModuleAround(op);
  if (module && backend.triple().isAMDGCN()) {
    SmallVector<StringRef, 2> flags;
    if (module->hasAttr("ttg.threads-per-warp"))
      flags.push_back(tritonLaunchAround(module).threadsPerWarp == 32
                          ? "+wavefrontsize32"
                          : "+wavefrontsize64");
    if (cpu.starts_with("gfx11"))
      flags.push_back("-real-true16");
    return llvm::join(flags, ",");
  }
  // Triton takes the version of PTX from its `ptxas`, and does not print it.
  unsigned newest = 0;
  if (module && backend.triple().isNVPTX())
    for (const Subtarget::Feature &feature : backend.features())
      if (unsigned version = 0;
          feature.name.starts_with("ptx") &&
          llvm::to_integer(feature.name.substr(3), version))
        newest = std::max(newest, version);
  return newest ? "+ptx" + std::to_string(newest) : "";
}

bool isCompiledByTriton(Operation *op, const Subtarget &backend) {
  return (backend.triple().isNVPTX() || backend.triple().isAMDGCN()) &&
         tritonModuleAround(op);
}

TritonLaunch tritonLaunchAround(Operation *op) {
  Operation *module = tritonModuleAround(op);
  assert(module);
  constexpr uint64_t kMostBytes = 1 << 30;
  // Warp specialisation adds warps to those that the user has asked for.
  return {numberOf(module, "ttg.total-num-warps",
                   numberOf(module, "ttg.num-warps", 4)),
          numberOf(module, "ttg.threads-per-warp", 64),
          numberOf(module, "ttg.shared", 0, kMostBytes),
          numberOf(module, "ttg.global_scratch_memory_size", 0, kMostBytes)};
}

} // namespace llvmlsp
