#pragma once

#include "Rules/Feature/ClaimSyntax.h"
#include "Rules/Rule.h"
#include "Syntax/FeatureList.h"
#include "Target/Names.h"

namespace llvmlsp {

/// A claim that is being checked, with what it is checked against.
struct ClaimCheck {
  RuleContext &context;
  mlir::Operation *op;
  const TargetClaim &claim;
  const Candidates &candidates;

  Syntax syntax() const { return syntaxOf(claim, context.source, op); }
  /// Returns the claim's features as written, in the same order as its values.
  /// Returns nothing if there is no text.
  std::optional<FeatureList> list() const {
    FeatureList found(syntax());
    return found.entries().size() == claim.values.size() ? std::optional(found)
                                                         : std::nullopt;
  }
  /// Returns the range of one of the claim's features, or else of the op's
  /// name.
  Range rangeOf(size_t index) const {
    std::optional<FeatureList> found = list();
    return found ? found->entries()[index].range : context.source.nameRange(op);
  }
};

/// Whether the feature has a sign, a name and no comma.
inline bool isWellFormed(StringRef flag) {
  return !featureNameOf(flag).trim().empty() && !flag.contains(',');
}

void checkPassthroughSyntax(const ClaimCheck &check);
/// Removes what `checkPassthroughSyntax` reports, so that LLVM's verifier does
/// not report it again.
void repairPassthrough(RuleContext &context, mlir::Operation *op,
                       ArrayRef<TargetClaim> claims);
void checkIgnoredFeatures(RuleContext &context, mlir::Operation *function);
void checkUnknownFeatures(const ClaimCheck &check);
void checkFeatureConflicts(const ClaimCheck &check);
/// Checks the name of a triple or a CPU.
void checkTargetName(const ClaimCheck &check);

} // namespace llvmlsp
