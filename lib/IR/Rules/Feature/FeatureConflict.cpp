#include "Rules/Feature/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

/// Clang takes an extension out of such a bundle by turning it off afterwards.
bool isArchitectureLevel(const Subtarget::Feature &feature) {
  return feature.description.contains_insensitive("architecture") ||
         feature.description.contains_insensitive("profile");
}

/// Whether one flag turns on a feature that needs what the other, later one
/// turns off, or the other way round.
bool contradict(StringRef one, StringRef other,
                ArrayRef<const Subtarget *> targets) {
  if (featureNameOf(one).trim().empty() ||
      featureNameOf(other).trim().empty() || one.front() == other.front())
    return false;
  StringRef on = featureNameOf(one.front() == '+' ? one : other);
  StringRef off = featureNameOf(one.front() == '+' ? other : one);
  return on == off ||
         (!targets.empty() &&
          llvm::all_of(targets, [&](const Subtarget *target) {
            const Subtarget::Feature *wanted = target->feature(on);
            const Subtarget::Feature *banned = target->feature(off);
            return wanted && banned && wanted->closure[banned->bit] &&
                   (one.front() == '-' || !isArchitectureLevel(*wanted));
          }));
}

void reportConflict(const ClaimCheck &check, size_t later,
                    ArrayRef<size_t> undone) {
  StringRef flag = check.claim.values[later];
  StringRef first = check.claim.values[undone.front()];
  Finding &finding = check.context.report(
      Code::FeatureConflict, check.rangeOf(later),
      llvm::formatv("'{0}' undoes the earlier '{1}'", flag, first));
  if (featureNameOf(flag) != featureNameOf(first))
    finding.message +=
        llvm::formatv(", since {0} implies {1}",
                      featureNameOf(flag.front() == '+' ? flag : first),
                      featureNameOf(flag.front() == '+' ? first : flag));
  finding.message += "; LLVM applies them in order";

  std::optional<FeatureList> list = check.list();
  if (!list)
    return;
  for (size_t index : undone)
    finding.note(check.rangeOf(index),
                 flag.front() == '-'
                     ? "this feature ends up disabled, but the features that "
                       "it implies stay enabled"
                     : "this feature ends up enabled, but the others that were "
                       "disabled with it stay disabled");
  finding.offer("Remove '" + flag + "'", list->removal(later));
  if (undone.size() == 1)
    finding.offer("Remove '" + first + "'", list->removal(undone.front()));
}

} // namespace

void checkFeatureConflicts(const ClaimCheck &check) {
  ArrayRef<StringRef> flags = check.claim.values;
  SmallVector<size_t> inForce;
  for (size_t later = 0; later < flags.size(); ++later) {
    SmallVector<size_t> undone;
    llvm::erase_if(inForce, [&](size_t earlier) {
      bool isUndone =
          contradict(flags[earlier], flags[later], check.candidates.targets);
      if (isUndone)
        undone.push_back(earlier);
      return isUndone;
    });
    inForce.push_back(later);
    if (!undone.empty())
      reportConflict(check, later, undone);
  }
}

} // namespace llvmlsp
