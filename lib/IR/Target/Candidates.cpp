#include "Target/Candidates.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

static std::string listNames(ArrayRef<const Subtarget *> targets,
                             StringRef conjunction) {
  std::string text;
  for (auto [index, target] : llvm::enumerate(targets))
    text += ((index == 0                    ? ""
              : index + 1 == targets.size() ? conjunction
                                            : ", ") +
             target->name())
                .str();
  return text;
}

Candidates Candidates::fitting(Backends &backends, StringRef triple,
                               ArrayRef<StringRef> cpus,
                               ArrayRef<StringRef> flags) {
  Candidates found = {.backends = &backends};
  if (!triple.empty()) {
    if (const Subtarget *target = backends.find(triple))
      found.targets = {target};
    return found;
  }

  found.isGuessed = true;
  std::pair<size_t, SmallVector<bool>> best;
  for (const Subtarget *target : backends.all()) {
    SmallVector<bool> known;
    for (StringRef flag : flags)
      known.push_back(target->feature(featureNameOf(flag)));
    for (StringRef cpu : cpus)
      known.push_back(target->cpu(cpu));
    decltype(best) fit = {llvm::count(known, true), known};
    if (best < fit) {
      best = fit;
      found.targets.clear();
    }
    if (best == fit)
      found.targets.push_back(target);
  }
  return found;
}

std::string Candidates::describe() const {
  if (!isGuessed)
    return listNames(targets, " or ");
  if (targets.size() == backends->all().size())
    return "any target";
  return listNames(targets, " or ") + " (which the other names fit)";
}

std::string
Candidates::backendsWith(function_ref<bool(const Subtarget &)> has) const {
  SmallVector<const Subtarget *> found;
  for (const Subtarget *target : backends->all())
    if (has(*target))
      found.push_back(target);
  return listNames(found, " and ");
}

} // namespace llvmlsp
