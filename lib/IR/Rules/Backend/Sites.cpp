#include "Rules/Backend/Sites.h"

#include "Rules/Feature/ClaimSyntax.h"
#include "Syntax/FeatureList.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

Snippet snippetOf(const Source &source, Syntax syntax) {
  return syntax ? Snippet{syntax.range().begin,
                          syntax.range().in(source.text()).str()}
                : Snippet();
}

TargetSite targetSiteOf(const RuleContext &context, Operation *function) {
  // A GPU module is compiled for its own targets, whatever its functions say.
  if (!isa<ModuleOp>(function->getParentOp()) ||
      !context.targets.heedsFunction(function))
    return {};
  const Source &source = context.source;
  SmallVector<TargetClaim, 4> claims = claimsOf(function);
  auto written = [&](TargetClaim::Kind kind) {
    const TargetClaim *claim = claimInForce(claims, kind);
    return claim ? snippetOf(source, syntaxOf(*claim, source, function))
                 : Snippet();
  };
  OpSyntax syntax = source.syntaxOf(function);
  TargetSite site = {source.nameRange(function), written(TargetClaim::Features),
                     written(TargetClaim::Cpu),
                     isa<LLVM::LLVMFuncOp>(function)
                         ? syntax.newAttribute()
                         : syntax.newDiscardableAttribute()};
  if (!claimInForce(claims, TargetClaim::Features))
    site.inheritedFeatures =
        flagsMeantBy(context.targets.of(function).features);
  return site;
}

bool areFeaturesInDoubt(RuleContext &context, const Target &target) {
  const Subtarget &subtarget = *context.targets.backendOf(target);
  return (!target.cpu.empty() && !subtarget.cpu(target.cpu)) ||
         llvm::any_of(llvm::split(target.features, ','),
                      [&](StringRef flag) {
                        return !flag.empty() &&
                               !subtarget.feature(featureNameOf(flag));
                      }) ||
         llvm::any_of(context.item->findings, [](const Finding &finding) {
           return finding.code == Code::FeatureIgnored ||
                  finding.code == Code::FeatureConflict;
         });
}

} // namespace llvmlsp
