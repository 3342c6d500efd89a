#include "lib/Rules/Backend/Rules.h"
#include "lib/Rules/Feature/Rules.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {
namespace {

void checkClaims(RuleContext &context, mlir::Operation *op,
                 ArrayRef<TargetClaim> claims, StringRef triple) {
  SmallVector<StringRef> cpus;
  SmallVector<StringRef> flags;
  for (const TargetClaim &claim : claims)
    if (claim.kind != TargetClaim::Triple)
      llvm::append_range(claim.kind == TargetClaim::Features ? flags : cpus,
                         claim.values);
  Candidates candidates = Candidates::fitting(triple, cpus, flags);

  for (const TargetClaim &claim : claims) {
    ClaimCheck check = {context, op, claim, candidates};
    if (claim.kind == TargetClaim::Triple) {
      checkTriple(check);
    } else if (claim.kind != TargetClaim::Features) {
      checkCpu(check);
    } else {
      checkPassthroughSyntax(check);
      checkUnknownFeatures(check);
      checkFeatureConflicts(check);
    }
  }
}

/// By text, since attributes die with their context.
std::string keyOf(ArrayRef<TargetClaim> claims, StringRef triple) {
  std::string key;
  auto add = [&](StringRef text) {
    key += std::to_string(text.size()) + ':' + text.str();
  };
  add(triple);
  for (const TargetClaim &claim : claims) {
    key += claim.key;
    llvm::for_each(claim.values, add);
  }
  return key;
}

/// Nearly every function of a module makes the same claims.
void checkClaimsOnce(RuleContext &context, mlir::Operation *op,
                     ArrayRef<TargetClaim> claims) {
  constexpr size_t kMostRemembered = 1024;
  static llvm::StringSet<> knownSound;
  std::string triple = targetOf(op, context.reporter.settings).triple;
  std::string key = keyOf(claims, triple);
  if (knownSound.contains(key) || !context.parsed.isWritten(op))
    return;

  size_t before = context.reporter.item().findings.size();
  checkClaims(context, op, claims, triple);
  if (knownSound.size() == kMostRemembered)
    knownSound.clear();
  if (context.reporter.item().findings.size() == before)
    knownSound.insert(key);
}

void checkTargetNames(RuleContext &context, mlir::Operation *op) {
  if (op->getNumRegions() != 1)
    return;
  SmallVector<TargetClaim, 4> claims = claimsOf(op);
  if (context.reporter.inSubject() && mlir::isa<mlir::FunctionOpInterface>(op))
    checkIgnoredFeatures(context, op);
  if (context.reporter.inSubject() && !claims.empty())
    checkClaimsOnce(context, op, claims);
  repairPassthrough(context, op, claims);
}

} // namespace

const RuleFamily kFeatureRules = {.checkText = checkFeatureAttributeText,
                                  .checkUnverified = checkTargetNames,
                                  .checkVerified = checkInlinedCallee};

} // namespace llvmlsp
