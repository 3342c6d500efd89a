#include "lib/Target/ModuleTarget.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"

namespace llvmlsp {

using namespace mlir;

static ModuleTarget fromModule(StringRef triple, StringRef cpu,
                               StringRef features) {
  return {ModuleTarget::FromModule, triple.str(), cpu.str(), features.str()};
}

static ModuleTarget ownTarget(Operation *op) {
  using Dialect = LLVM::LLVMDialect;
  ModuleTarget target;
  if (auto named =
          op->getAttrOfType<LLVM::TargetAttr>(Dialect::getTargetAttrName()))
    target = fromModule(
        named.getTriple(), named.getChip(),
        named.getFeatures() ? named.getFeatures().getFeaturesString() : "");
  // This is the one that reaches the LLVM IR.
  if (auto triple =
          op->getAttrOfType<StringAttr>(Dialect::getTargetTripleAttrName());
      triple && !triple.empty())
    target = fromModule(triple, target.cpu, target.features);
  if (!target.triple.empty() || op->getName().getStringRef() != "gpu.module")
    return target;

  if (auto targets = op->getAttrOfType<ArrayAttr>("targets"))
    for (Attribute each : targets) {
      if (auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(each))
        return fromModule(nvvm.getTriple(), nvvm.getChip(), nvvm.getFeatures());
      if (auto rocdl = dyn_cast<ROCDL::ROCDLTargetAttr>(each))
        return fromModule(rocdl.getTriple(), rocdl.getChip(),
                          rocdl.getFeatures());
    }
  return {};
}

ModuleTarget targetOf(Operation *op, const Settings &settings) {
  for (; op; op = op->getParentOp()) {
    if (!op->hasTrait<OpTrait::SymbolTable>())
      continue;
    if (ModuleTarget target = ownTarget(op); !target.triple.empty())
      return target;
    // The host's triple says nothing about its device code.
    if (op->getName().getStringRef() == "gpu.module")
      break;
  }
  if (settings.triple.empty())
    return {};
  return {ModuleTarget::FromSettings, settings.triple, settings.cpu,
          settings.features};
}

} // namespace llvmlsp
