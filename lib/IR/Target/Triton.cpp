#include "Target/Triton.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

namespace llvmlsp {

using namespace mlir;

static Operation *tritonModuleAround(Operation *op) {
  while (op && !(isa<ModuleOp>(op) && op->hasAttr("ttg.target")))
    op = op->getParentOp();
  return op;
}

static int64_t numberOf(Operation *module, StringRef key, int64_t otherwise) {
  auto number = module->getAttrOfType<IntegerAttr>(key);
  return number ? number.getValue().getLimitedValue(1 << 16) : otherwise;
}

SmallVector<TargetClaim, 2> tritonClaimsOf(Operation *op) {
  auto target =
      isa<ModuleOp>(op) ? op->getAttrOfType<StringAttr>("ttg.target") : nullptr;
  auto [vendor, chip] = (target ? target.getValue() : "").split(':');
  StringRef triple = "amdgcn-amd-amdhsa";
  if (unsigned capability = 0;
      vendor == "cuda" && llvm::to_integer(chip, capability)) {
    triple = "nvptx64-nvidia-cuda";
    // From Hopper on, it uses instructions that only this very chip has.
    chip = StringAttr::get(op->getContext(),
                           "sm_" + chip + (capability >= 90 ? "a" : ""));
  } else if (vendor != "hip") {
    return {};
  }
  return {
      {TargetClaim::Triple, TargetClaim::Attribute, "ttg.target", {triple}},
      {TargetClaim::Cpu, TargetClaim::Attribute, "ttg.target", {chip}, triple}};
}

std::string tritonFeaturesAround(Operation *op, const Subtarget &backend) {
  Operation *module = tritonModuleAround(op);
  if (module && backend.triple().isAMDGCN() &&
      module->hasAttr("ttg.threads-per-warp"))
    return numberOf(module, "ttg.threads-per-warp", 64) == 32
               ? "+wavefrontsize32"
               : "+wavefrontsize64";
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

void finishAsTritonDoes(Operation *source, llvm::Module &module) {
  source = tritonModuleAround(source);
  auto target =
      source ? source->getAttrOfType<StringAttr>("ttg.target") : nullptr;
  if (!target || !target.getValue().starts_with("hip:"))
    return;
  int64_t groupSize = numberOf(source, "ttg.num-warps", 4) *
                      numberOf(source, "ttg.threads-per-warp", 64);
  // On HIP too it marks kernels with `nvvm.kernel`.
  for (llvm::Function &function : module)
    if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel) {
      function.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
      function.removeFnAttr("nvvm.reqntid");
      function.addFnAttr("amdgpu-flat-work-group-size",
                         "1," + std::to_string(groupSize));
      function.addFnAttr("uniform-work-group-size", "true");
    }
}

} // namespace llvmlsp
