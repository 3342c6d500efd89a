#include "lib/Query/Analysis.h"

#include "lib/Parse/Progress.h"
#include "lib/Parse/Stubs.h"
#include "lib/Query/Check.h"
#include "lib/Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

Analysis::Analysis(Slice input, const Settings &settings, Toolchain &toolchain)
    : slice(std::move(input)), reporter(slice, settings) {
  checkText();
  auto result = ParsedSlice::parse(slice, toolchain);
  if (const auto *error = std::get_if<ParseError>(&result)) {
    explain(*error, toolchain);
    return;
  }
  parsed = std::move(std::get<std::unique_ptr<ParsedSlice>>(result));
  RuleContext &rules = context.emplace(*parsed, reporter);

  currentProgress = {Progress::Checking};
  summariseStructs(rules);
  checkRedefinitions(rules);
  completeSlice(*parsed);
  for (const ParsedSlice::ItemOp &item : parsed->itemOps())
    run(&RuleFamily::checkUnverified, item);
  verified = runVerifier(rules);
}

void Analysis::checkText() {
  for (size_t index = 0; index < slice.segments.size(); ++index) {
    reporter.enter(index);
    for (const RuleFamily *family : kRuleFamilies)
      if (family->checkText)
        family->checkText(reporter, {slice.text.data(), slice.text.size()});
  }
}

void Analysis::explain(const ParseError &error, Toolchain &toolchain) {
  reportParseError(reporter, error, toolchain);
  if (slice.isBatch || !reporter.inSubject())
    return;
  size_t segment = reporter.segmentIndex();
  size_t relayed = reporter.item().findings.size() - 1;
  for (const RuleFamily *family : kRuleFamilies) {
    if (!family->explainParseError ||
        !family->explainParseError(reporter, error))
      continue;
    reporter.enter(segment);
    std::vector<Finding> &findings = reporter.item().findings;
    findings.erase(findings.begin() + static_cast<ptrdiff_t>(relayed));
    return;
  }
}

void Analysis::run(OpHook hook, const ParsedSlice::ItemOp &item) {
  reporter.enter(item.segment);
  parsed->walk(item, [&](mlir::Operation *op) {
    context->op = op;
    for (const RuleFamily *family : kRuleFamilies)
      if (family->*hook)
        (family->*hook)(*context, op);
  });
}

Report Analysis::finishCheck() && {
  if (verified) {
    currentProgress = {Progress::Checking};
    for (const ParsedSlice::ItemOp &item : parsed->itemOps())
      if (parsed->segmentOf(item).role == Segment::Subject)
        run(&RuleFamily::checkVerified, item);
    runTranslator(*context);
  }
  return std::move(reporter).finish();
}

Report answer(CheckQuery query, Toolchain &toolchain) {
  return Analysis(std::move(query.slice), query.settings, toolchain)
      .finishCheck();
}

} // namespace llvmlsp
