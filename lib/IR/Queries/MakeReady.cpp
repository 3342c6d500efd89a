#include "Queries/MakeReady.h"

#include "Asm/Assembler.h"
#include "Base/Limits.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/Child.h"
#include "Codegen/TritonSetup.h"
#include "Parse/StandInDialect.h"
#include "Parse/Toolchain.h"
#include "Queries/LinkedFiles.h"
#include "Queries/Pipeline.h"
#include "Target/Force.h"
#include "Translate/CompileModule.h"
#include "Translate/Emit.h"
#include "Translate/Launches.h"
#include "Translate/Prepare.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace llvmlsp {

using namespace mlir;

namespace {

TranslationStatus refusal(const Twine &message,
                          std::optional<Range> range = {}) {
  return {.error = TranslateError{message.str(), range}};
}

TranslationStatus refusal(ArrayRef<mlir::Diagnostic> errors) {
  return refusal(errors.empty() ? "MLIR refuses this" : errors.front().str());
}

/// If a function is not lowered, the culprit is usually an op inside it.
Operation *culpritIn(Operation *obstacle) {
  if (isa<FunctionOpInterface>(obstacle))
    for (Operation &op : obstacle->getRegion(0).getOps())
      if (Operation *inner = firstUntranslatable(&op);
          inner && !inner->hasTrait<OpTrait::IsTerminator>() &&
          !isa<UnrealizedConversionCastOp>(inner))
        return inner;
  return obstacle;
}

std::string quotedName(const ParsedSlice &parsed,
                       const Translation &translation, Operation *op) {
  return "'" +
         parsed.nameOf(isStandIn(op) ? translation.lowered.originOf(op) : op)
             .str() +
         "'";
}

std::string quotedNames(const ParsedSlice &parsed,
                        const Translation &translation) {
  std::set<std::string> names;
  for (Operation *op : llvm::map_range(translation.obstacles, culpritIn))
    names.insert(quotedName(parsed, translation, op));
  return llvm::join(names, ", ");
}

/// In a function's slice the other symbols have stubs, which are not the user's
/// code.
bool hideStubs(const ParsedSlice &parsed, const Translation &translation) {
  const Lowered &lowered = translation.lowered;
  SmallVector<llvm::GlobalValue *> stubs;
  for (Operation &op : lowered.module()->getRegion(0).getOps()) {
    Operation *origin = lowered.originOf(&op);
    bool isContext =
        origin && parsed.isWritten(origin) &&
        parsed.slice.segmentAt(parsed.nameRange(origin).begin).role ==
            Segment::Symbol;
    // A buffer without a value, such as a kernel's shared one, is not a stub.
    if (llvm::GlobalValue *global = translation.globalOf(&op);
        global && isContext &&
        (!isa<LLVM::GlobalOp>(op) || !global->hasLocalLinkage() ||
         parsed.slice.segmentAt(parsed.nameRange(origin).begin).isElided))
      stubs.push_back(global);
  }
  bool hadBody = llvm::any_of(stubs, [](llvm::GlobalValue *global) {
    return isa<llvm::Function>(global) && !global->isDeclaration();
  });
  for (llvm::GlobalValue *stub : stubs)
    makeDeclaration(*stub);
  return hadBody;
}

/// The translator silently skips nested modules.
std::vector<Finding> omissionsOf(const ParsedSlice &parsed,
                                 const Lowered &lowered) {
  std::vector<Finding> omissions;
  for (Operation &op : lowered.module()->getRegion(0).getOps())
    if (Operation *written = lowered.originOf(&op);
        enclosingModule(&op) == &op && !op.getRegion(0).front().empty() &&
        written &&
        parsed.slice.segmentAt(parsed.nameRange(written).begin).role ==
            Segment::Subject) {
      auto name =
          op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      omissions.push_back(
          {Code::NotTranslated, parsed.nameRange(written),
           (name ? "the nested module @" + name.str() : "a nested module") +
               " is left out of the output; translate it on its own"});
    }
  return omissions;
}

/// Names the function or other item that is left out for an obstacle.
std::optional<Finding> omissionFor(const ParsedSlice &parsed,
                                   const Translation &translation,
                                   Operation *obstacle) {
  // What was dropped has no parent any more.
  Operation *dropped = obstacle;
  while (dropped->getParentOp())
    dropped = dropped->getParentOp();
  Operation *written = translation.lowered.originOf(dropped);
  if (!written || !parsed.isWritten(written))
    return std::nullopt;
  auto name =
      dropped->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return Finding{Code::NotTranslated, parsed.fullRange(written),
                 (name ? "@" + name.str() : "an op") +
                     " is left out: cannot lower " +
                     quotedName(parsed, translation, culpritIn(obstacle))};
}

TranslateError errorOf(llvm::Error failure, bool mayReadFiles) {
  TranslateError error;
  llvm::handleAllErrors(
      std::move(failure),
      [&](const BackendFailure &own) {
        error = {own.reason, own.range, TranslateError::Backend};
      },
      [&](const llvm::ErrorInfoBase &other) { error = {other.message()}; });
  if (!mayReadFiles && upstream::isAboutMissingInclude(error.message))
    error = {"this asm reads a file, which only 'mlir-llvm-lsp translate "
             "--emit=asm' does",
             error.range, TranslateError::ReadsFile};
  return error;
}

/// The project's tool reads the written text, so its output has no gaps.
std::vector<ParsedSlice::Gap> gapsLeftIn(const ParsedSlice &parsed,
                                         const Translation &translation,
                                         Operation *scope) {
  std::vector<ParsedSlice::Gap> gaps;
  bool holdsKernels =
      translation.module && translation.module->getFunction(kLaunchName);
  if (!translation.lowered.isFromTool)
    llvm::copy_if(
        parsed.gaps(), std::back_inserter(gaps), [&](const auto &gap) {
          return holdsKernels ? scope->isAncestor(gap.container)
                              : enclosingModule(gap.container) == scope;
        });
  return gaps;
}

/// The printer takes invalid IR, so for a large module that is only printed,
/// LLVM's verifier runs beside it.
bool verifiesBesidePrinter(const TranslateQuery &query,
                           const ParsedSlice &parsed) {
  return parsed.wasParsedOnThreads() && query.plan.rules == Plan::Beside &&
         !query.output.isAssembly && !query.output.optLevel &&
         query.settings.link.empty();
}

TranslationStatus verifierRefusal(StringRef complaints) {
  return refusal("LLVM's verifier refuses this: " +
                 complaints.split('\n').first);
}

TranslationStatus
translateModule(const TranslateQuery &query, SliceContext &context,
                ArrayRef<LinkedFile> linked,
                function_ref<llvm::Error(ReadyModule &)> use) {
  ParsedSlice &parsed = context.parsed;
  const TargetModel &targets = context.targets;
  Operation *focused = query.focus ? parsed.opAt(*query.focus) : nullptr;
  Operation *scope = focused ? enclosingModule(focused) : parsed.root();
  bool isPreview = query.plan.goal == Plan::Preview;
  std::vector<SettingFault> overruled = overruledSettings(scope, targets);
  Translation translation(parsed, scope, query.plan, targets);
  const Lowered &lowered = translation.lowered;
  // An option that was left out may be why the lowering falls short.
  std::string caveat = lowered.caveat.empty() ? "" : ". " + lowered.caveat;
  if (!lowered.failure.empty())
    return refusal(lowered.failure + caveat);
  TranslationStatus result = {.omissions = omissionsOf(parsed, lowered),
                              .overruled = std::move(overruled)};
  // The op that a gap stands for could change all that LLVM does with the code
  // around it.
  bool mayHaveGaps =
      isPreview && !query.output.isAssembly && !query.output.optLevel;
  for (const ParsedSlice::Gap &gap : gapsLeftIn(parsed, translation, scope)) {
    std::string complaint = "MLIR 22 cannot express " + gap.what;
    if (!mayHaveGaps)
      return refusal(complaint, gap.name);
    complaint += gap.isMarked ? ", so a call marks its place." : ".";
    if (!llvm::is_contained(result.notes, complaint))
      result.notes.push_back(std::move(complaint));
  }
  if (lowered.isCopy())
    result.notes.push_back("A copy was lowered first, with " +
                           lowered.pipeline + ".");
  if (!lowered.caveat.empty())
    result.notes.push_back(lowered.caveat);

  ArrayRef<Operation *> obstacles = translation.obstacles;
  if (!obstacles.empty()) {
    std::string names = quotedNames(parsed, translation);
    // A preview of a half-lowered module shows what it can.
    if (!isPreview || !(lowered.isCopy() || parsed.hasStandIns()) ||
        parsed.slice.segments.size() > 1)
      return refusal(
          "there is no translation to LLVM IR for " + names + caveat,
          parsed.nameRange(lowered.originOf(culpritIn(obstacles.front()))));
    result.notes.push_back("Could not lower " + names +
                           ", so what holds them is left out.");
    for (Operation *obstacle : obstacles)
      if (auto omission = omissionFor(parsed, translation, obstacle))
        result.omissions.push_back(std::move(*omission));
  }
  if (!translation.unexpanded.empty())
    result.notes.push_back(
        llvm::formatv("A constant of over {0:N} elements is not expanded; "
                      "'poison' stands in its place.",
                      limits::kExpandedElements));

  if (!translation.module)
    return refusal(translation.errors);
  if (targets.forcedAt(scope) && !translation.target.triple.empty())
    stampTarget(*translation.module, translation.target);
  std::shared_ptr<Child<std::string>> verifier;
  if (verifiesBesidePrinter(query, parsed))
    verifier = std::make_shared<Child<std::string>>(
        [&](auto send) { send(translation.verify()); }, Patience::Inherited);
  else if (std::string complaints = translation.verify(); !complaints.empty())
    return verifierRefusal(complaints);

  Sources sources;
  if (query.plan.leadsBack())
    sources = findSources(parsed, translation);
  for (Operation *obstacle : obstacles)
    if (auto function = obstacle->getParentOfType<LLVM::LLVMFuncOp>())
      makeDeclaration(*translation.globalOf(function));
  if (hideStubs(parsed, translation) && query.output.optLevel > 0)
    result.notes.emplace_back("Other functions are only declared here, so none "
                              "is inlined; the whole module may differ.");

  if (query.output.isAssembly && translation.target.triple.empty())
    return {.error = TranslateError{"assembly needs a target, and the module "
                                    "names no triple",
                                    std::nullopt, TranslateError::NoTarget}};
  if (query.output.isAssembly || query.output.optLevel)
    finishAsTritonDoes(scope, translation.target, *translation.module);
  if (llvm::Error error = linkLibraries(*translation.module, linked))
    return refusal(llvm::toString(std::move(error)));
  ReadyModule ready = {*translation.module,
                       std::move(sources),
                       translation.target,
                       query.symbol,
                       query.settings.relocationModel,
                       parsed,
                       translation};
  if (llvm::Error error = use(ready))
    return {.error = errorOf(std::move(error), query.mayReadFiles)};
  if (verifier) {
    std::vector<std::string> said = verifier->wait().messages;
    if (said.empty() || !said.front().empty())
      return verifierRefusal(said.empty() ? "it crashes" : said.front());
    context.toolchain.discardLater(std::move(verifier));
  }
  context.toolchain.discardLater(
      std::make_shared<RawTranslation>(std::move(translation)));
  return result;
}

} // namespace

Translated withReadyModule(TranslateQuery &query, Toolchain &toolchain,
                           function_ref<llvm::Error(ReadyModule &)> use) {
  std::vector<LinkedFile> linked;
  for (const std::string &path : query.settings.link)
    linked.push_back(readLinkedFile(path, query.settings, toolchain));
  Pipeline pipeline(query.slice, query.settings, toolchain, query.plan,
                    query.fileName);
  bool isParsed = pipeline.rules(), isVerified = pipeline.isVerified();
  Translated result;
  result.report = std::move(pipeline).finish([&](SliceContext &context) {
    result.status = translateModule(query, context, linked, use);
    if (result.status.error)
      context.reporter.markBlocked();
  });
  if (isVerified)
    return result;

  result.status = refusal("MLIR refuses this");
  for (const ItemReport &item : result.report.items)
    for (const Finding &finding : item.findings)
      result.status =
          refusal(finding.message,
                  isParsed ? std::nullopt : std::optional(finding.range));
  return result;
}

} // namespace llvmlsp
