#include "Queries/Analysis.h"

#include "Check/Families.h"
#include "Messages/Progress.h"
#include "Parse/SliceParser.h"
#include "Parse/Stubs.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Rules/Backend/Isolate.h"
#include "Rules/Feature/ListText.h"
#include "Rules/Legacy/Legacy.h"
#include "Rules/Memo.h"
#include "Target/Force.h"

namespace llvmlsp {

extern const RuleFamily kLegacyRules;
extern const RuleFamily kRenamedIntrinsicRules;
extern const RuleFamily kBackendRules;

/// With `kModuleRules`, these are all.
constexpr const RuleFamily *kWorkerRules[] = {
    &kLegacyRules, &kRenamedIntrinsicRules, &kBackendRules};

Analysis::Analysis(Slice input, const Settings &settings, Toolchain &toolchain,
                   bool isHasty)
    : slice(std::move(input)), reporter(slice) {
  for (size_t index = 0; index < slice.segments.size() && !slice.isRecheck;
       ++index) {
    reporter.enter(index);
    checkFeatureAttributeText(reporter, {slice.text.data(), slice.text.size()});
  }
  parse(toolchain, isHasty);
  if (!parsed)
    return;
  if (!toolchain.memo)
    toolchain.memo = std::make_shared<Memo>();
  // NOLINTNEXTLINE(modernize-make-unique): a context cannot be moved.
  context.reset(new SliceContext{
      {*parsed, {settings, toolchain.backends}, *toolchain.memo},
      *parsed,
      reporter});
  context->assemble = assembleAlone;
  dropOwnTarget(parsed->root(), context->targets);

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

void Analysis::parse(Toolchain &toolchain, bool isHasty) {
  SliceParser parser(slice, toolchain);
  for (std::optional<Offset> last;;) {
    ParsedSlice::Outcome outcome = parser.parse();
    const auto *error = std::get_if<ParseError>(&outcome);
    if (error && isHasty)
      return reportParseError(reporter, *error, toolchain);
    if (!error)
      parsed = std::move(std::get<std::unique_ptr<ParsedSlice>>(outcome));
    // The same error again shows that the wrong op was left out.
    if (!error || (last && error->offset == last) ||
        !explain(*error, toolchain) || !parser.leaveOut(*error))
      break;
    last = error->offset;
  }
  if (!slice.isRecheck)
    reportUnknownDialects(reporter, parser.unknownOps, toolchain);
}

bool Analysis::explain(const ParseError &error, Toolchain &toolchain) {
  reportParseError(reporter, error, toolchain);
  if (slice.isBatch || !reporter.inSubject())
    return false;
  std::vector<Finding> &findings = reporter.item().findings;
  ptrdiff_t relayed = std::ssize(findings) - 1;
  if (explainByAge(reporter, error))
    findings.erase(findings.begin() + relayed);
  // All that is old has been reported at once.
  return !reporter.isUnclear() &&
         std::ranges::count(findings, Code::LegacySyntax, &Finding::code) == 0;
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
    if (!slice.isRecheck)
      reportLeftovers(*context);
    if (!context->targets.settings.skipsTranslator)
      runTranslator(*context);
  }
  return std::move(reporter).finish();
}

Report answer(CheckQuery query, Toolchain &toolchain) {
  return Analysis(std::move(query.slice), query.settings, toolchain,
                  query.isHasty)
      .finishCheck();
}

} // namespace llvmlsp
