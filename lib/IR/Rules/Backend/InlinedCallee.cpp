// This file reports feature-missing for a call that is always inlined, which
// needs no backend.
#include "Findings/FeatureMissing.h"
#include "Rules/Backend/Sites.h"
#include "Target/Remedy.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the features that `callee` has and `caller` lacks, without those
/// that follow from the others.
static SmallVector<const Subtarget::Feature *>
lackingFeatures(const Target &caller, const Target &callee,
                const Subtarget &subtarget) {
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

  Target has = context.targets.of(caller);
  Target needs = context.targets.of(callee);
  const Subtarget *backend = context.targets.backendOf(has);
  if ((has.cpu == needs.cpu && has.features == needs.features) || !backend)
    return;
  auto lacking = lackingFeatures(has, needs, *backend);
  if (lacking.empty() || areFeaturesInDoubt(context, has))
    return;

  const Source &source = context.source;
  SmallVector<Syntax, 4> symbols = source.syntaxOf(op).tokensOf(Token::Symbol);
  Finding finding = missingFeature(
      symbols.empty() ? source.nameRange(op) : symbols.front().range(),
      "'@" + callee.getSymName() + "', which is always inlined,",
      remedyFor(lacking, has, *backend), targetSiteOf(context, caller),
      "the caller lacks that, so LLVM's backend fails if the inlined code has "
      "an instruction that depends on it");
  context.item->findings.push_back(
      std::move(finding.note(source.nameRange(callee), "the callee")));
}

} // namespace llvmlsp
