#include "Target/Claims.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

namespace {

using Claims = SmallVector<TargetClaim, 4>;

void add(Claims &claims, TargetClaim claim, Attribute value) {
  auto string = dyn_cast_if_present<StringAttr>(value);
  auto list = dyn_cast_if_present<LLVM::TargetFeaturesAttr>(value);
  bool isFeatures = claim.kind == TargetClaim::Features;
  bool takesString = claim.form == TargetClaim::Passthrough ||
                     claim.form == TargetClaim::GpuTarget;
  if (!isFeatures && string && !string.empty())
    claim.values = {string.getValue()};
  else if (isFeatures && takesString && string)
    string.getValue().split(claim.values, ',');
  else if (isFeatures && list)
    llvm::append_range(claim.values, list.getFeatures());
  else
    return;
  claims.push_back(std::move(claim));
}

void addFields(Claims &claims, TargetClaim::Form form, unsigned index,
               StringAttr triple, Attribute chip, Attribute features) {
  StringRef own = triple ? triple.getValue() : "";
  add(claims, {TargetClaim::Triple, form, "triple", {}, own, index}, triple);
  add(claims, {TargetClaim::Cpu, form, "chip", {}, own, index}, chip);
  add(claims, {TargetClaim::Features, form, "features", {}, own, index},
      features);
}

template <typename GpuTargetAttr>
void addGpuTarget(Claims &claims, unsigned index, Attribute attribute) {
  Builder builder(attribute.getContext());
  if (auto target = dyn_cast<GpuTargetAttr>(attribute))
    addFields(claims, TargetClaim::GpuTarget, index,
              builder.getStringAttr(target.getTriple()),
              builder.getStringAttr(target.getChip()),
              builder.getStringAttr(target.getFeatures()));
}

Claims claimsOfModule(Operation *op) {
  Claims claims;
  // It is compiled for each, and we follow the first.
  if (auto targets = op->getAttrOfType<ArrayAttr>("targets");
      targets && op->getName().getStringRef() == "gpu.module")
    for (unsigned index = targets.size(); index-- > 0;) {
      addGpuTarget<NVVM::NVVMTargetAttr>(claims, index, targets[index]);
      addGpuTarget<ROCDL::ROCDLTargetAttr>(claims, index, targets[index]);
    }
  if (auto target = op->getAttrOfType<LLVM::TargetAttr>("llvm.target"))
    addFields(claims, TargetClaim::TargetField, 0, target.getTriple(),
              target.getChip(), target.getFeatures());
  // This is the one that reaches the LLVM IR.
  add(claims,
      {TargetClaim::Triple, TargetClaim::Attribute, "llvm.target_triple"},
      op->getAttr("llvm.target_triple"));
  return claims;
}

Claims claimsOfFunction(Operation *op) {
  Claims claims;
  auto addAttribute = [&](TargetClaim::Kind kind, StringRef key) {
    add(claims, {kind, TargetClaim::Attribute, key}, op->getAttr(key));
  };
  auto addPassthrough = [&](TargetClaim::Kind kind, StringRef key) {
    if (auto passthrough = op->getAttrOfType<ArrayAttr>("passthrough"))
      for (Attribute each : passthrough)
        if (auto pair = dyn_cast<ArrayAttr>(each); pair && pair.size() == 2)
          if (auto name = dyn_cast<StringAttr>(pair[0]); name && name == key)
            add(claims, {kind, TargetClaim::Passthrough, key}, pair[1]);
  };
  addPassthrough(TargetClaim::Cpu, "target-cpu");
  addAttribute(TargetClaim::Cpu, "target_cpu");
  addPassthrough(TargetClaim::TuneCpu, "tune-cpu");
  addAttribute(TargetClaim::TuneCpu, "tune_cpu");
  addAttribute(TargetClaim::Features, "target_features");
  addPassthrough(TargetClaim::Features, "target-features");
  return claims;
}

} // namespace

SmallVector<TargetClaim, 4> claimsOf(Operation *op) {
  if (op->getNumRegions() != 1)
    return {};
  if (isa<FunctionOpInterface>(op))
    return claimsOfFunction(op);
  return op->hasTrait<OpTrait::SymbolTable>() ? claimsOfModule(op) : Claims();
}

const TargetClaim *claimInForce(ArrayRef<TargetClaim> claims,
                                TargetClaim::Kind kind) {
  for (const TargetClaim &claim : llvm::reverse(claims))
    if (claim.kind == kind)
      return &claim;
  return nullptr;
}

} // namespace llvmlsp
