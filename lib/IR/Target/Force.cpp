#include "Target/Force.h"

#include "Target/TargetLayout.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

namespace llvmlsp {

using namespace mlir;

static void dropPassthrough(Operation *function, StringRef key) {
  auto isKept = [&](Attribute entry) {
    auto pair = dyn_cast<ArrayAttr>(entry);
    return !pair || pair.empty() ||
           pair[0] != StringAttr::get(entry.getContext(), key);
  };
  function->setAttr(
      "passthrough",
      ArrayAttr::get(
          function->getContext(),
          llvm::filter_to_vector(
              function->getAttrOfType<ArrayAttr>("passthrough"), isKept)));
}

void dropOwnTarget(Operation *root, const TargetModel &targets) {
  if (!targets.settings.forcesTarget)
    return;
  root->walk([&](Operation *op) {
    std::optional<TargetClaim::Kind> forced =
        op->getNumRegions() == 1 ? targets.forcedAt(op) : std::nullopt;
    if (!forced)
      return;
    for (const TargetClaim &claim : claimsOf(op))
      if (claim.kind >= *forced && claim.form == TargetClaim::Attribute)
        op->removeAttr(claim.key);
      else if (claim.kind >= *forced && claim.form == TargetClaim::Passthrough)
        dropPassthrough(op, claim.key);
    if (forced == TargetClaim::Triple)
      for (StringRef key : {"llvm.target", "llvm.data_layout", "dlti.dl_spec"})
        op->removeAttr(key);
  });
}

void stampTarget(llvm::Module &module, const Target &target) {
  setTripleAndLayout(module, target);
  for (llvm::Function &function : module)
    for (const auto &[key, value] :
         {std::pair("target-cpu", target.cpu),
          std::pair("target-features", target.features)})
      if (!function.isDeclaration() && !value.empty() &&
          !function.hasFnAttribute(key))
        function.addFnAttr(key, value);
}

std::vector<SettingFault> overruledSettings(Operation *module,
                                            const TargetModel &targets) {
  const Settings &settings = targets.settings;
  std::vector<SettingFault> found;
  auto compare = [&](StringRef setting, StringRef given, StringRef own) {
    if (!given.empty() && !own.empty() && given != own &&
        std::ranges::count(found, setting, &SettingFault::setting) == 0)
      found.push_back({setting.str(), own.str()});
  };
  for (Operation &op : module->getRegion(0).getOps())
    if (isa<FunctionOpInterface>(op) && !op.getRegion(0).empty() &&
        !(settings.triple.empty() && settings.cpu.empty() &&
          settings.features.empty())) {
      Target own = targets.of(&op);
      compare("triple", settings.triple, own.triple);
      compare("cpu", settings.cpu, own.cpu.empty() ? own.triple : own.cpu);
      compare("features", settings.features,
              own.features.empty() ? own.triple : own.features);
    }
  return found;
}

} // namespace llvmlsp
