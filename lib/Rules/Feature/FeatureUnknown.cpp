#include "lib/Rules/Feature/Rules.h"
#include "lib/Source/Spelling.h"

namespace llvmlsp {

static void reportUnknown(const ClaimCheck &check, const FeatureList &list,
                          size_t index) {
  StringRef name = featureNameOf(check.claim.values[index]);
  const FeatureList::Entry &entry = list.entries()[index];
  Finding &finding = check.context.report(
      Code::FeatureUnknown, entry.range,
      "'" + name + "' is not a feature of " + check.candidates.describe() +
          ", so LLVM ignores it");

  SmallVector<StringRef> names;
  for (const Subtarget *target : check.candidates.targets)
    for (const Subtarget::Feature &feature : target->features())
      names.push_back(feature.name);
  std::optional<StringRef> meant = nearestName(name, names);
  std::string owners = backendsWith(
      [&](const Subtarget &target) { return target.feature(name); });
  if (!owners.empty())
    finding.message += "; it belongs to " + owners;
  else if (meant)
    finding.message += ("; did you mean '" + *meant + "'?").str();

  if (meant && !entry.flag.empty())
    finding.offer("Change to '" + *meant + "'",
                  {{entry.nameRange, meant->str()}});
  finding.offer("Remove '" + check.claim.values[index] + "'",
                list.removal(index));
}

void checkUnknownFeatures(const ClaimCheck &check) {
  ArrayRef<const Subtarget *> targets = check.candidates.targets;
  for (auto [index, flag] : llvm::enumerate(check.claim.values)) {
    StringRef name = featureNameOf(flag);
    if (targets.empty() || name.trim().empty() ||
        llvm::any_of(targets, [&](const Subtarget *target) {
          return target->feature(name);
        }))
      continue;
    if (std::optional<FeatureList> list = check.list())
      reportUnknown(check, *list, index);
  }
}

} // namespace llvmlsp
