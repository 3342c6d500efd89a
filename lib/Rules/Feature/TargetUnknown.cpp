#include "lib/Rules/Feature/Rules.h"
#include "lib/Source/QuotedString.h"
#include "lib/Source/Spelling.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using llvm::Triple;

/// `part` lies within the claim's value.
void reportName(const ClaimCheck &check, StringRef part, const Twine &message,
                std::optional<StringRef> meant) {
  Syntax syntax = check.syntax();
  if (!syntax)
    return;
  QuotedString string(syntax.tokens().front());
  Range range = string.sourceOf(Range::sized(
      part.data() - check.claim.values.front().data(), part.size()));
  Finding &finding = check.context.report(
      Code::TargetUnknown, part.empty() ? syntax.range() : range, message);
  if (!meant)
    return;
  finding.message += ("; did you mean '" + *meant + "'?").str();
  finding.offer("Change to '" + *meant + "'", {{range, meant->str()}});
}

template <typename Enum>
SmallVector<StringRef> namesUpTo(Enum last, StringRef (*nameOf)(Enum)) {
  SmallVector<StringRef> names;
  // 0 stands for the unknown one.
  for (int value : llvm::seq_inclusive<int>(1, last))
    names.push_back(nameOf(static_cast<Enum>(value)));
  return names;
}

/// A triple may name any system at all, so only a near miss is a fault.
void checkSystem(const ClaimCheck &check, StringRef triple) {
  for (StringRef part : llvm::split(triple.split('-').second, '-')) {
    Triple placed("x86_64", part, part, part);
    if (part.size() < 4 || part == "none" ||
        placed.getVendor() != Triple::UnknownVendor ||
        placed.getEnvironment() != Triple::UnknownEnvironment)
      continue;
    if (std::optional<StringRef> meant = nearestName(
            part, namesUpTo(Triple::LastOSType, Triple::getOSTypeName), 2))
      return reportName(
          check, part,
          "LLVM knows no system '" + part + "', and compiles for none", meant);
  }
}

} // namespace

void checkTriple(const ClaimCheck &check) {
  StringRef written = check.claim.values.front();
  Triple triple(Triple::normalize(written));
  StringRef arch = written.split('-').first;
  if (triple.getArch() != Triple::UnknownArch) {
    if (triple.getOS() == Triple::UnknownOS)
      checkSystem(check, written);
    return;
  }
  // `x86-64` is how the backend and the CPU are spelt, but not the triple.
  if (written.starts_with("x86-64"))
    arch = written.take_front(StringRef("x86-64").size());
  reportName(check, arch,
             "LLVM knows no architecture '" + arch +
                 "', so no backend takes this triple",
             nearestName(arch, namesUpTo(Triple::LastArchType,
                                         Triple::getArchTypeName)));
}

void checkCpu(const ClaimCheck &check) {
  StringRef name = check.claim.values.front();
  ArrayRef<const Subtarget *> targets = check.candidates.targets;
  if (targets.empty() || llvm::any_of(targets, [&](const Subtarget *target) {
        return target->cpu(name);
      }))
    return;

  std::string message = ("'" + name + "' is not a CPU of " +
                         check.candidates.describe() + ", so LLVM ignores it")
                            .str();
  if (std::string owners = backendsWith(
          [&](const Subtarget &target) { return target.cpu(name); });
      !owners.empty())
    return reportName(check, name, message + "; it belongs to " + owners,
                      std::nullopt);

  SmallVector<StringRef> names;
  for (const Subtarget *target : targets)
    for (const Subtarget::Cpu &cpu : target->cpus())
      names.push_back(cpu.name);
  reportName(check, name, message, nearestName(name, names));
}

} // namespace llvmlsp
