
#include "Rules/Feature/Rules.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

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

  for (const TargetClaim &claim : claims) {
    // The fields of a target attribute go with its own triple.
    Candidates candidates = Candidates::fitting(
        context.targets.backends, claim.triple.empty() ? triple : claim.triple,
        cpus, flags);
    ClaimCheck check = {context, op, claim, candidates};
    if (claim.kind != TargetClaim::Features) {
      checkTargetName(check);
    } else {
      checkPassthroughSyntax(check);
      checkUnknownFeatures(check);
      checkFeatureConflicts(check);
    }
  }
}

std::string keyOf(ArrayRef<TargetClaim> claims, StringRef triple) {
  std::string key;
  auto add = [&](StringRef text) {
    key += std::to_string(text.size()) + ':' + text.str();
  };
  add(triple);
  for (const TargetClaim &claim : claims) {
    add(claim.key);
    add(claim.triple);
    llvm::for_each(claim.values, add);
  }
  return key;
}

/// Nearly every function of a module makes the same claims.
void checkClaimsOnce(RuleContext &context, mlir::Operation *op,
                     ArrayRef<TargetClaim> claims) {

  std::string triple = context.targets.of(op).triple;
  std::string key = keyOf(claims, triple);
  if (context.soundClaims.contains(key) || !context.source.isWritten(op))
    return;

  size_t before = context.item->findings.size();
  checkClaims(context, op, claims, triple);

  if (context.item->findings.size() == before)
    context.soundClaims.insert(key);
}

} // namespace

void checkTargetNames(RuleContext &context, mlir::Operation *op) {
  if (op->getNumRegions() != 1)
    return;
  SmallVector<TargetClaim, 4> claims = claimsOf(op);
  if (context.isSubject && mlir::isa<mlir::FunctionOpInterface>(op))
    checkIgnoredFeatures(context, op);
  if (context.isSubject && !claims.empty())
    checkClaimsOnce(context, op, claims);
  repairPassthrough(context, op, claims);
}

} // namespace llvmlsp
