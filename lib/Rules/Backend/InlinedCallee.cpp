#include "lib/Rules/Backend/Findings.h"
#include "lib/Rules/Backend/Rules.h"
#include "lib/Rules/Backend/Sites.h"
#include "lib/Rules/Feature/Claims.h"
#include "lib/Target/RemedySearch.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

/// The features that `callee` has and `caller` lacks, without those that follow
/// from the others.
static SmallVector<const Subtarget::Feature *>
lackingFeatures(const ModuleTarget &caller, const ModuleTarget &callee) {
  const Subtarget &subtarget = *Subtarget::of(caller.triple);
  FeatureSet asked;
  if (const Subtarget::Cpu *cpu = subtarget.cpu(callee.cpu);
      cpu && callee.cpu != caller.cpu)
    asked = cpu->features;
  for (StringRef flag : llvm::split(callee.features, ','))
    if (const Subtarget::Feature *feature =
            subtarget.feature(featureNameOf(flag));
        feature && !feature->isTuning)
      asked.set(feature->bit);

  auto lacking = subtarget.featuresIn(
      asked & subtarget.enabled(callee.cpu, callee.features) &
      ~subtarget.enabled(caller.cpu, caller.features));
  FeatureSet implied;
  for (const Subtarget::Feature *feature : lacking)
    implied |= FeatureSet(feature->closure).reset(feature->bit);
  llvm::erase_if(lacking, [&](const Subtarget::Feature *feature) {
    return implied[feature->bit];
  });
  return lacking;
}

void checkInlinedCallee(RuleContext &context, Operation *op) {
  auto call = dyn_cast<LLVM::CallOp>(op);
  if (!call || !call.getCalleeAttr() || call.getNoInline())
    return;
  auto callee = context.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
      call, call.getCalleeAttr());
  if (!callee || callee.isExternal() ||
      !(callee.getAlwaysInline() || call.getAlwaysInline()))
    return;
  auto caller = call->getParentOfType<LLVM::LLVMFuncOp>();
  if (!caller)
    return;

  ModuleTarget has = targetOfFunction(caller, context.reporter.settings);
  ModuleTarget needs = targetOfFunction(callee, context.reporter.settings);
  if ((has.cpu == needs.cpu && has.features == needs.features) ||
      !Subtarget::of(has.triple))
    return;
  auto lacking = lackingFeatures(has, needs);
  if (lacking.empty() || areFeaturesInDoubt(context, has))
    return;

  const ParsedSlice &parsed = context.parsed;
  const Token *name =
      llvm::find_if(parsed.syntaxOf(op).tokens(),
                    [](const Token &token) { return token.is(Token::Symbol); });
  Finding finding = missingFeature(
      name == parsed.syntaxOf(op).tokens().end() ? parsed.nameRange(op)
                                                 : name->range(),
      "'@" + callee.getSymName() + "', which is always inlined,",
      remedyFor(lacking, has), targetSiteOf(parsed, caller));
  context.reporter.item().findings.push_back(
      std::move(finding.note(parsed.nameRange(callee), "the callee")));
}

} // namespace llvmlsp
