#pragma once

#include "lib/Rules/Feature/Candidates.h"
#include "lib/Rules/Feature/Claims.h"
#include "lib/Rules/Feature/FeatureList.h"
#include "lib/Rules/Rule.h"

namespace llvmlsp {

/// A claim under check, with what it is checked against.
struct ClaimCheck {
  RuleContext &context;
  mlir::Operation *op;
  const TargetClaim &claim;
  const Candidates &candidates;

  Syntax syntax() const { return claim.syntaxIn(context.parsed, op); }
  /// The claim's features as written, index for index. Nothing if they are not
  /// to be found, which takes a key that is written twice.
  std::optional<FeatureList> list() const {
    FeatureList found(syntax());
    return found.entries().size() == claim.values.size() ? std::optional(found)
                                                         : std::nullopt;
  }
};

/// For the lists that MLIR's parser refuses. Leaves a faulty entry with a sign
/// and a blank name, which the other rules pass over.
void checkFeatureAttributeText(Reporter &reporter,
                               llvm::MutableArrayRef<char> text);
void checkPassthroughSyntax(const ClaimCheck &check);
/// Keeps what that reports from LLVM's verifier.
void repairPassthrough(RuleContext &context, mlir::Operation *op,
                       ArrayRef<TargetClaim> claims);
void checkIgnoredFeatures(RuleContext &context, mlir::Operation *function);
void checkUnknownFeatures(const ClaimCheck &check);
void checkFeatureConflicts(const ClaimCheck &check);
void checkTriple(const ClaimCheck &check);
void checkCpu(const ClaimCheck &check);

} // namespace llvmlsp
