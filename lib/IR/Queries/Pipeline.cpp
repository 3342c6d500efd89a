#include "Queries/Pipeline.h"

#include "Codegen/Child.h"
#include "Messages/Progress.h"
#include "Parse/ContextThreads.h"
#include "Parse/NewerOps.h"
#include "Parse/Stubs.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Rules/Backend/Isolate.h"
#include "Rules/Feature/ListText.h"
#include "Rules/Legacy/Legacy.h"
#include "Rules/Memo.h"
#include "Rules/Toolchain/OtherVersion.h"
#include "Target/Force.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvmlsp {

Pipeline::Pipeline(Slice &slice, const Settings &settings, Toolchain &toolchain,
                   Plan plan, StringRef bufferName)
    : slice(slice), toolchain(toolchain), plan(plan),
      enabled(settings.disabledRules, &currentProgress), reporter(slice) {
  assert((plan.goal == Plan::Check || plan.rules != Plan::Repairing) &&
         "what the user is given must be translated as it is written");
  std::vector<Segment> segments;
  if (slice.isWhole)
    segments = slice.segments;
  runToVerifier(settings, settings.version(), bufferName);
  if (!isRefusedForItsVersion())
    return;
  context.reset();
  parsed.reset();
  reporter.clear();
  if (slice.isWhole)
    slice.segments = std::move(segments);
  runToVerifier(settings, {.isSeenNewer = true}, bufferName);
}

/// Our parser accepts a few forms that only a newer verifier allows.
bool Pipeline::isRefusedForItsVersion() const {
  MlirVersion version = parser->respelling.version;
  return parsed && !verified && !version.stated && !version.isNewer() &&
         (callsAlias(parsed->root()) ||
          !respell(slice.text, Range::sized(0, slice.text.size()), version)
               .signs.empty());
}

void Pipeline::reportWhatIsNotRead() {
  reportUnknownDialects(reporter, parser->unknownOps, toolchain);
  reportOtherVersion(reporter, parser->respelling);
}

void Pipeline::runToVerifier(const Settings &settings, MlirVersion version,
                             StringRef bufferName) {
  // This rule explains only what the parser refuses.
  if (plan.rules == Plan::Repairing && !slice.isWhole)
    for (size_t index = 0; index < slice.segments.size(); ++index) {
      reporter.enter(index);
      checkFeatureAttributeText(reporter,
                                {slice.text.data(), slice.text.size()});
    }
  parser.emplace(slice, toolchain, version, bufferName);
  parse(!settings.tool.empty());
  if (parsed && plan.goal != Plan::Check &&
      failForVersion(reporter, parser->respelling))
    parsed.reset();
  if (plan.rules == Plan::Repairing && parsed && slice.isWhole)
    slice.segments = parsed->divideIntoItems();
  if (plan.rules == Plan::Repairing &&
      (parsed || plan.detail == Plan::Everything))
    reportWhatIsNotRead();
  if (!parsed)
    return;

  if (!toolchain.memo)
    toolchain.memo = std::make_shared<Memo>();
  // NOLINTNEXTLINE(modernize-make-unique): a context cannot be moved.
  context.reset(new SliceContext{
      {*parsed, {settings, toolchain.backends}, *toolchain.memo},
      *parsed,
      reporter,
      toolchain,
      plan});
  context->assemble = assembleAlone;
  dropOwnTarget(parsed->root(), context->targets);
  if (plan.rules == Plan::Repairing)
    runRulesOnUnverified();
  else
    completeSlice(*parsed);

  std::optional<ContextThreads> threads;
  if (parsed->wasParsedOnThreads())
    threads.emplace(*parsed->context());
  verified = runVerifier(*context);
}

Pipeline::~Pipeline() { toolchain.discardLater(std::move(parsed)); }

void Pipeline::parse(bool hasTool) {
  bool wantsVerdict = plan.detail == Plan::Verdict;
  if (slice.isWhole && wantsVerdict)
    if (auto attempt = parser->parseOnThreads()) {
      parsed = std::move(*attempt);
      if (parsed)
        return;
      // A check that fails is made again in more detail.
      if (plan.goal == Plan::Check)
        return reporter.markBlocked();
    }

  for (std::optional<Offset> last;;) {
    ParsedSlice::Outcome outcome = parser->parse();
    const auto *error = std::get_if<ParseError>(&outcome);
    if (!error) {
      parsed = std::move(std::get<std::unique_ptr<ParsedSlice>>(outcome));
      break;
    }
    // The project's tool may lower what we cannot read.
    if (hasTool && plan.goal != Plan::Check && parser->leaveOut(*error))
      continue;
    if (plan.detail != Plan::Everything)
      return reportParseError(reporter, *error, toolchain,
                              parser->respelling.version);
    // The same error again shows that the wrong op was left out.
    if ((last && error->offset == last) || !explain(*error) ||
        !parser->leaveOut(*error))
      break;
    last = error->offset;
  }
}

bool Pipeline::explain(const ParseError &error) {
  reportParseError(reporter, error, toolchain, parser->respelling.version);
  if (!reporter.inSubject())
    return false;
  std::vector<Finding> &findings = reporter.item().findings;
  ptrdiff_t relayed = std::ssize(findings) - 1;
  if (explainByAge(reporter, error, parser->respelling.version))
    findings.erase(findings.begin() + relayed);
  // All the older syntax has been reported at once.
  return !reporter.isUnclear() &&
         std::ranges::count(findings, Code::LegacySyntax, &Finding::code) == 0;
}

void Pipeline::run(Stage stage, const ParsedSlice::ItemOp &item) {
  context->enter(item.segment);
  context->outermost = item.op;
  mlir::Dialect *llvm = parsed->context()->getLoadedDialect("llvm");
  auto apply = [&](mlir::Operation *op) {
    hasOtherDialects |= op != item.op && op->getDialect() != llvm;
    (enabled.*stage)(*context, op);
  };
  // A whole slice has the bodies of its context, which another fork checks.
  if (slice.isWhole && !context->isSubject &&
      mlir::isa<mlir::FunctionOpInterface>(item.op))
    apply(item.op);
  else
    parsed->walk(item, apply);
}

void Pipeline::runRulesOnUnverified() {
  currentProgress = {Progress::Checking};
  recordSharedNames(*context);
  checkRedefinitions(*context);
  completeSlice(*parsed);
  for (const ParsedSlice::ItemOp &item : parsed->itemOps())
    run(&EnabledRules::checkUnverified, item);
}

void Pipeline::runRulesOnVerified() {
  currentProgress = {Progress::Checking};
  for (const ParsedSlice::ItemOp &item : parsed->itemOps())
    if (parsed->segmentOf(item).role == Segment::Subject) {
      run(&EnabledRules::checkVerified, item);
      recordItemOp(*context, item.op);
      // The next item's trees then need no fresh memory.
      parsed->forgetSyntaxOf(item.op);
    }
  if (hasOtherDialects)
    reportLeftovers(*context);
}

/// Leaves only the segments of one of `count` shares to be reported on. The
/// others become context, as they are in the slice of a batch.
static void keepShare(std::vector<Segment> &segments, size_t share,
                      size_t count) {
  auto weightOf = [](const Segment &segment) -> uint64_t {
    // An alias is only searched for a few words.
    return segment.range.size() / (segment.role == Segment::Subject ? 1 : 4);
  };
  uint64_t total = 1, before = 0;
  for (const Segment &segment : segments)
    total += weightOf(segment);
  for (Segment &segment : segments) {
    bool isOwn = before * count / total == share;
    before += weightOf(segment);
    if (!isOwn)
      segment.role = Segment::Symbol;
  }
}

Report Pipeline::runRulesInFork(size_t share, size_t count) {
  slice.segments = parsed->divideIntoItems();
  keepShare(slice.segments, share, count);
  reportWhatIsNotRead();
  runRulesOnUnverified();
  // Only a rule that has found a fault changes an op.
  if (!reporter.hasFindings() || runVerifier(*context))
    runRulesOnVerified();
  if (context->isUntranslatable)
    reporter.markBlocked();
  return std::move(reporter).finish();
}

/// The translator ends before the rules do, and then they need its core too.
size_t Pipeline::forkCount() const {
  return std::min<size_t>(ContextThreads::count(), parsed->states().size());
}

Report Pipeline::finish(function_ref<void(SliceContext &)> translate) && {
  if (!verified)
    return std::move(reporter).finish();
  if (plan.rules == Plan::Repairing)
    runRulesOnVerified();
  auto forks = std::make_shared<std::deque<Child<Report>>>();
  size_t count = plan.rules == Plan::Beside ? forkCount() : 0;
  for (size_t share = 0; share < count; ++share)
    forks->emplace_back(
        [&](auto send) {
          // The translator cannot share its work, so it must keep a core.
          yieldToParent();
          send(runRulesInFork(share, count));
        },
        Patience::Inherited);

  translate(*context);
  Report report = std::move(reporter).finish();
  for (Child<Report> &fork : *forks) {
    if (report.verdict != Report::Sound)
      return report;
    ChildOutcome<Report> ended = fork.wait();
    if (ended.ending != Forked::Finished)
      return {Report::Faulty};
    Report &share = ended.messages.front();
    report.verdict = share.verdict;
    std::ranges::move(share.items, std::back_inserter(report.items));
  }
  toolchain.discardLater(std::move(forks));
  return report;
}

Report answer(CheckQuery query, Toolchain &toolchain) {
  return Pipeline(query.slice, query.settings, toolchain, query.plan)
      .finish(runTranslator);
}

} // namespace llvmlsp
