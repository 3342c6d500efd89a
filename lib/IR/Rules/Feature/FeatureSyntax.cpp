#include "Rules/Feature/Rules.h"
#include "Syntax/QuotedString.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

bool isFaultyPassthrough(const TargetClaim &claim) {
  bool isEmpty = claim.values.size() == 1 && claim.values.front().empty();
  return claim.kind == TargetClaim::Features &&
         claim.form == TargetClaim::Passthrough && !isEmpty &&
         !llvm::all_of(claim.values, isWellFormed);
}

} // namespace

void checkPassthroughSyntax(const ClaimCheck &check) {
  if (!isFaultyPassthrough(check.claim))
    return;
  for (auto [index, flag] : llvm::enumerate(check.claim.values)) {
    if (isWellFormed(flag))
      continue;
    std::string meant = llvm::join(flagsMeantBy(flag), ",");
    Finding &finding = check.context.report(
        Code::FeatureSyntax, check.rangeOf(index),
        meant.empty()
            ? "this feature has no name"
            : "LLVM refuses a feature that does not start with '+' or '-'");
    std::optional<FeatureList> list = check.list();
    if (!list)
      continue;
    if (!meant.empty()) {
      finding.fix(
          "Change to '" + meant + "'",
          {{finding.range, quote(meant).substr(1, quote(meant).size() - 2)}});
      continue;
    }
    if (finding.range.empty())
      finding.range = list->removal(index).front().range;
    finding.fix("Remove it", list->removal(index));
  }
}

void repairPassthrough(RuleContext &context, mlir::Operation *op,
                       ArrayRef<TargetClaim> claims) {
  if (llvm::none_of(claims, isFaultyPassthrough))
    return;
  mlir::Builder builder(op->getContext());
  SmallVector<mlir::Attribute> entries(
      op->getAttrOfType<mlir::ArrayAttr>("passthrough").getValue());
  for (mlir::Attribute &entry : entries)
    if (auto pair = mlir::dyn_cast<mlir::ArrayAttr>(entry);
        pair && pair.size() == 2 &&
        pair[0] == builder.getStringAttr("target-features"))
      if (auto flags = mlir::dyn_cast<mlir::StringAttr>(pair[1]))
        entry = builder.getStrArrayAttr(
            {"target-features", llvm::join(flagsMeantBy(flags), ",")});
  op->setAttr("passthrough", builder.getArrayAttr(entries));
  context.repaired.insert(op);
}

} // namespace llvmlsp
