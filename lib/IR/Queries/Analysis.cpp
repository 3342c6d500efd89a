#include "Queries/Analysis.h"

#include "Check/Families.h"
#include "Messages/Progress.h"
#include "Parse/Stubs.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Rules/Feature/ListText.h"
#include "Rules/Legacy/Legacy.h"

namespace llvmlsp {

extern const RuleFamily kLeftoverRules;
extern const RuleFamily kLegacyRules;
extern const RuleFamily kBackendRules;

/// With `kModuleRules`, these are all.
constexpr const RuleFamily *kWorkerRules[] = {&kLeftoverRules, &kLegacyRules,
                                              &kBackendRules};

Analysis::Analysis(Slice input, const Settings &settings, Toolchain &toolchain)
    : slice(std::move(input)), reporter(slice) {
  for (size_t index = 0; index < slice.segments.size() && !slice.isRecheck;
       ++index) {
    reporter.enter(index);
    checkFeatureAttributeText(reporter, {slice.text.data(), slice.text.size()});
  }
  auto result = ParsedSlice::parse(slice, toolchain);
  if (const auto *error = std::get_if<ParseError>(&result)) {
    explain(*error, toolchain);
    return;
  }
  parsed = std::move(std::get<std::unique_ptr<ParsedSlice>>(result));
  // NOLINTNEXTLINE(modernize-make-unique): a context cannot be moved.
  context.reset(new SliceContext{
      {*parsed, {settings, toolchain.backends}}, *parsed, reporter});

  currentProgress = {Progress::Checking};
  if (!slice.isRecheck) {
    recordSharedNames(*context);
    checkRedefinitions(*context);
    completeSlice(*parsed);
    for (const ParsedSlice::ItemOp &item : parsed->itemOps())
      run(&RuleFamily::checkUnverified, item);
  }
  verified = runVerifier(*context);
}

void Analysis::explain(const ParseError &error, Toolchain &toolchain) {
  reportParseError(reporter, error, toolchain);
  if (slice.isBatch || !reporter.inSubject())
    return;
  ptrdiff_t relayed = std::ssize(reporter.item().findings) - 1;
  if (explainByAge(reporter, error))
    reporter.item().findings.erase(reporter.item().findings.begin() + relayed);
}

void Analysis::run(RuleFamily::Hook RuleFamily::*hook,
                   const ParsedSlice::ItemOp &item) {
  context->enter(item.segment);
  context->outermost = item.op;
  parsed->walk(item, [&](mlir::Operation *op) {
    applyRules(kModuleRules, hook, *context, op);
    applyRules(kWorkerRules, hook, *context, op);
  });
}

Report Analysis::finishCheck() && {
  if (verified) {
    currentProgress = {Progress::Checking};
    for (const ParsedSlice::ItemOp &item : parsed->itemOps())
      if (parsed->segmentOf(item).role == Segment::Subject &&
          !slice.isRecheck) {
        run(&RuleFamily::checkVerified, item);
        recordItemOp(*context, item.op);
      }
    runTranslator(*context);
  }
  return std::move(reporter).finish();
}

Report answer(CheckQuery query, Toolchain &toolchain) {
  return Analysis(std::move(query.slice), query.settings, toolchain)
      .finishCheck();
}

} // namespace llvmlsp
