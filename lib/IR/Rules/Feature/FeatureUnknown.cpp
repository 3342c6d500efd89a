#include "Rules/Feature/Rules.h"

namespace llvmlsp {

void checkUnknownFeatures(const ClaimCheck &check) {
  for (auto [index, flag] : llvm::enumerate(check.claim.values)) {
    StringRef name = featureNameOf(flag);
    std::optional<NameFault> fault =
        name.trim().empty() ? std::nullopt
                            : faultInFeature(name, check.candidates);
    if (!fault)
      continue;
    Finding &finding = check.context.report(
        Code::FeatureUnknown, check.rangeOf(index), fault->message);
    std::optional<FeatureList> list = check.list();
    if (!list)
      continue;
    const FeatureList::Entry &entry = list->entries()[index];
    if (fault->meant && !entry.flag.empty())
      finding.offer("Change to '" + *fault->meant + "'",
                    {{entry.nameRange, fault->meant->str()}});
    finding.offer("Remove '" + flag + "'", list->removal(index));
    if (fault->isForeign)
      std::ranges::reverse(finding.fixes);
  }
}

} // namespace llvmlsp
