#include "Target/TargetModel.h"

#include "Target/Triton.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the claims with the strongest first.
static SmallVector<TargetClaim> claimsAround(Operation *op) {
  SmallVector<TargetClaim> claims;
  for (; op; op = op->getParentOp()) {
    SmallVector<TargetClaim, 4> own = claimsOf(op);
    claims.append(own.rbegin(), own.rend());
    claims.append(tritonClaimsOf(op));
    // The host's target says nothing about its device code.
    if (op->getName().getStringRef() == "gpu.module")
      break;
  }
  return claims;
}

bool TargetModel::isSameArchitecture(StringRef one, StringRef other) const {
  const Subtarget *first = backends.find(one), *second = backends.find(other);
  return one == other ||
         (first && second &&
          first->triple().getArch() == second->triple().getArch());
}

bool TargetModel::hasOneSubtarget(const Target &target) const {
  const Subtarget *backend = backendOf(target);
  return backend && backend->triple().isNVPTX();
}

Target TargetModel::merge(ArrayRef<TargetClaim> claims) const {
  Target target;
  auto first = [&](TargetClaim::Kind kind) -> const TargetClaim * {
    for (const TargetClaim &claim : claims)
      if (claim.kind == kind &&
          (kind == TargetClaim::Triple || claim.triple.empty() ||
           isSameArchitecture(claim.triple, target.triple)))
        return &claim;
    return nullptr;
  };
  if (const TargetClaim *triple = first(TargetClaim::Triple))
    target = {Target::FromModule, triple->values.front().str()};
  else if (backends.find(settings.triple))
    target = {Target::FromSettings, settings.triple};

  // The settings serve modules of any target, so only what fits is taken.
  const Subtarget *backend = backendOf(target);
  bool settingsFit =
      backend && (!backends.find(settings.triple) ||
                  isSameArchitecture(settings.triple, target.triple));
  if (const TargetClaim *cpu = first(TargetClaim::Cpu))
    target.cpu = cpu->values.front();
  else if (const Subtarget::Cpu *known =
               settingsFit ? backend->cpu(settings.cpu) : nullptr;
           known && !backend->refusesWordSizeOf(*known))
    target.cpu = settings.cpu;

  SmallVector<StringRef> flags;
  if (const TargetClaim *features = first(TargetClaim::Features))
    llvm::copy_if(features->values, std::back_inserter(flags),
                  [](StringRef flag) { return !flag.empty(); });
  else if (settingsFit)
    for (StringRef flag : llvm::split(settings.features, ','))
      if (backend->feature(featureNameOf(flag)))
        flags.push_back(flag);
  target.features = llvm::join(flags, ",");
  return target;
}

std::optional<TargetClaim::Kind> TargetModel::forcedAt(Operation *op) const {
  if (!settings.forcesTarget)
    return std::nullopt;
  Target own = merge(claimsAround(op));
  if (backends.find(settings.triple)) {
    while (op && op->getName().getStringRef() != "gpu.module")
      op = op->getParentOp();
    // A forced triple for another host does not change the device's target.
    if (op && !isSameArchitecture(own.triple, settings.triple))
      return std::nullopt;
    return TargetClaim::Triple;
  }
  const Subtarget *backend = backendOf(own);
  if (backend && backend->cpu(settings.cpu))
    return TargetClaim::Cpu;
  if (backend && backend->feature(featureNameOf(
                     StringRef(settings.features).split(',').first)))
    return TargetClaim::Features;
  return std::nullopt;
}

Target TargetModel::of(Operation *op) const {
  SmallVector<TargetClaim> claims = claimsAround(op);
  if (std::optional<TargetClaim::Kind> forced = forcedAt(op))
    llvm::erase_if(claims, [&](const TargetClaim &claim) {
      return claim.kind >= *forced;
    });
  Target target = merge(claims);
  const Subtarget *backend = backendOf(target);
  target.isTriton = backend && isCompiledByTriton(op, *backend);
  if (target.isTriton && target.features.empty())
    target.features = tritonFeaturesAround(op, target.cpu, *backend);

  if (!op || !hasOneSubtarget(target) || op->hasTrait<OpTrait::SymbolTable>())
    return target;
  Target module = of(op->getParentWithTrait<OpTrait::SymbolTable>());
  return {target.origin, target.triple,
          module.cpu.empty() ? target.cpu : module.cpu,
          module.features.empty() ? target.features : module.features,
          target.isTriton};
}

Target TargetModel::ofMachineFor(Operation *module) const {
  Target target = of(module);
  if (hasOneSubtarget(target))
    for (Operation &op : module->getRegion(0).getOps())
      if (!claimsOf(&op).empty() && isa<FunctionOpInterface>(op))
        return of(&op);
  return target;
}

bool TargetModel::heedsFunction(Operation *function) const {
  Target module = of(function->getParentOp());
  return !hasOneSubtarget(module) ||
         (module.cpu.empty() && module.features.empty());
}

} // namespace llvmlsp
