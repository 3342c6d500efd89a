#include "Rules/Feature/Rules.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {

static std::optional<NameFault> faultIn(const ClaimCheck &check) {
  StringRef name = check.claim.values.front();
  if (check.claim.kind == TargetClaim::Triple)
    return faultInTriple(name);
  std::optional<NameFault> fault = faultInCpu(name, check.candidates);
  // A feature can make up for what the CPU lacks.
  bool isPlainCpu =
      check.claim.kind == TargetClaim::Cpu &&
      !StringRef(check.context.targets.of(check.op).features).contains("64bit");
  return fault || !isPlainCpu ? fault : faultInWordSize(name, check.candidates);
}

void checkTargetName(const ClaimCheck &check) {
  std::optional<NameFault> fault = faultIn(check);
  if (!fault)
    return;
  Syntax syntax = check.syntax();
  Finding &finding =
      check.context.report(Code::TargetUnknown, syntax, fault->message);
  if (!syntax || fault->range.empty())
    return;
  finding.range = QuotedString(syntax.front()).sourceOf(fault->range);
  for (StringRef guess : fault->guesses)
    finding.offer("Change to '" + guess + "'", {{finding.range, guess.str()}});
}

} // namespace llvmlsp
