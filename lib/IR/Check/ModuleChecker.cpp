#include "Check/ModuleChecker.h"

#include "Check/NumberedOps.h"
#include "Findings/CrossItem/Hazards.h"
#include "Findings/CrossItem/PointerPromises.h"
#include "Parse/Errors.h"
#include "Rules/Memo.h"
#include "Rules/Registry.h"
#include "Target/Names.h"

#include "mlir/IR/Verifier.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// A copy of an op, which rules may repair, inside empty copies of the modules
/// around it, which say what its target is.
struct Copy {
  explicit Copy(Operation *original) : op(original->clone()), root(op) {
    for (Operation *outer = original->getParentOp();
         outer && outer->hasTrait<OpTrait::SymbolTable>();
         outer = outer->getParentOp()) {
      Operation *frame = outer->cloneWithoutRegions();
      frame->getRegion(0).emplaceBlock().push_back(root.release());
      root = frame;
    }
  }

  Operation *op;
  OwningOpRef<Operation *> root;
};

void followCalls(ItemReport &item) {
  PointerGraph graph;
  for (const PointerSummary &summary : item.pointers)
    graph.add({/*table=*/nullptr, &summary, /*map=*/nullptr});
  for (PointerGraph::Function offender : graph.offenders()) {
    reportBrokenPromises(graph, offender, item.findings);
    reportHazards(graph, offender, item.findings);
  }
}

} // namespace

ModuleChecker::ModuleChecker(const CheckOptions &options)
    : options(options),
      settings{options.triple, options.cpu, options.features} {}

LogicalResult ModuleChecker::checkOptions(Location location) {
  std::vector<SettingFault> faults;
  if (settings != Settings())
    faults = faultsInSettings(settings, backends);
  for (const std::string &code : options.disabledRules)
    if (!parseCode(code))
      faults.push_back({"disable", "there is no rule '" + code + "'"});
  for (const SettingFault &fault : faults)
    emitError(location) << "the check's option '" << fault.setting
                        << "' is wrong: " << fault.message;
  return success(faults.empty());
}

std::vector<LocatedFinding> ModuleChecker::check(Operation *op) {
  Copy copy(op);
  NumberedOps source(copy.op);
  ItemReport item;
  Memo memo;
  RuleContext context = {source, {settings, backends}, memo, &item};
  context.outermost = *copy.root;
  EnabledRules rules(options.disabledRules, /*progress=*/nullptr);
  copy.op->walk<WalkOrder::PreOrder>(
      [&](Operation *each) { rules.checkUnverified(context, each); });
  std::vector<LocatedFinding> refusals;
  if (ErrorCollector collector(op->getContext()); succeeded(verify(copy.op))) {
    copy.op->walk<WalkOrder::PreOrder>(
        [&](Operation *each) { rules.checkVerified(context, each); });
    followCalls(item);
  } else {
    for (mlir::Diagnostic &error : collector.errors)
      refusals.push_back({Code::Verifier, error.getLocation(), error.str()});
  }

  std::ranges::stable_sort(item.findings, {}, &Finding::range);
  // Each user of a faulty symbol reports it.
  auto repeats =
      std::ranges::unique(item.findings, {}, [](const Finding &each) {
        return std::tie(each.range, each.message);
      });
  item.findings.erase(repeats.begin(), repeats.end());
  std::vector<LocatedFinding> found;
  for (const Finding &finding : item.findings) {
    LocatedFinding &located = found.emplace_back(LocatedFinding{
        finding.code, source.locationOf(finding.range), finding.message});
    // A note on another part of the same op has nothing to point at.
    for (const Note &note : finding.notes)
      if (note.range != finding.range)
        located.notes.emplace_back(source.locationOf(note.range), note.message);
  }
  llvm::append_range(found, refusals);
  std::erase_if(found, [&](const LocatedFinding &finding) {
    return llvm::is_contained(options.disabledRules, spellingOf(finding.code));
  });
  return found;
}

LogicalResult ModuleChecker::emit(const LocatedFinding &finding,
                                  const Twine &remark) const {
  bool isError =
      severityOf(finding.code) == Severity::Error || options.warningsAreErrors;
  InFlightDiagnostic diagnostic =
      isError ? emitError(finding.location) : emitWarning(finding.location);
  diagnostic << finding.message + remark + " [" + spellingOf(finding.code) +
                    "]";
  for (const auto &[location, message] : finding.notes)
    diagnostic.attachNote(location) << message;
  return failure(isError);
}

LogicalResult checkModule(ModuleOp module, const CheckOptions &options) {
  ModuleChecker checker(options);
  bool hasFailed = failed(checker.checkOptions(module.getLoc()));
  for (const LocatedFinding &finding : checker.check(module))
    hasFailed |= failed(checker.emit(finding));
  return failure(hasFailed);
}

} // namespace llvmlsp
