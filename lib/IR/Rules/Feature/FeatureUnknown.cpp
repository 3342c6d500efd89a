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
    if (!entry.flag.empty()) {
      for (StringRef guess : fault->guesses)
        finding.offer("Change to '" + guess + "'",
                      {{entry.nameRange, guess.str()}});
      if (std::string off = ("-" + fault->negated).str();
          !fault->negated.empty() && entry.flag.starts_with('+'))
        finding.offer("Change to '" + off + "'", {{entry.range, off}});
    }
    finding.offer("Remove '" + flag + "'", list->removal(index));
  }
}

} // namespace llvmlsp
