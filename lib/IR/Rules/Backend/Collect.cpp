// Lists what a backend should be asked about each function.
#include "Asm/AsmShape.h"
#include "Parse/Errors.h"
#include "Rules/Asm/Statement.h"
#include "Rules/Backend/Isolate.h"
#include "Rules/Backend/NeedsProbe.h"
#include "Rules/Backend/Sites.h"
#include "Syntax/Ptx.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Returns a phrase such as "'llvm.fadd' on f128".
std::string describe(Operation *op) {
  auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
  std::string name =
      ("'" + (call ? call.getIntrin() : op->getName().getStringRef()) + "'")
          .str();
  if (isa<LLVM::CallOp>(op))
    return "a call with these types";
  auto types = llvm::to_vector(
      llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                         llvm::to_vector(op->getResultTypes())));
  const auto *data =
      llvm::find_if_not(types, llvm::IsaPred<LLVM::LLVMPointerType>);
  return data == types.end() ? name
                             : llvm::formatv("{0} on {1}", name, *data).str();
}

/// Returns no edits if the op has the flag `afn`, or cannot have it.
std::vector<TextEdit> addApproximation(const Source &source, Operation *op) {
  auto arithmetic = dyn_cast<LLVM::FastmathFlagsInterface>(op);
  if (!arithmetic || !op->getName().getStringRef().contains(".intr.") ||
      bitEnumContainsAll(arithmetic.getFastmathAttr().getValue(),
                         LLVM::FastmathFlags::afn))
    return {};
  std::string flags = printed(LLVM::FastmathFlagsAttr::get(
      op->getContext(),
      arithmetic.getFastmathAttr().getValue() | LLVM::FastmathFlags::afn));
  OpSyntax syntax = source.syntaxOf(op);
  if (Syntax written = syntax.attribute("fastmathFlags").value())
    return written.replace(flags);
  return {syntax.newAttributeBeforeTypes().of("fastmathFlags = " + flags)};
}

/// What an asm statement defines for others.
struct AsmNames {
  std::vector<std::string> definitions, labels;
};

class Collector {
public:
  Collector(RuleContext &context, Operation *function)
      : context(context), source(context.source), function(function),
        facts(context.memo.factsAround(function, context.targets)) {}

  void visit(Operation *op) {
    if (std::optional<AsmStatement> statement = AsmStatement::of(source, op))
      return visitAsm(*statement);
    if (!hasBackend() || context.repaired.contains(op))
      return;
    if (mayCallTargetIntrinsic(op))
      return visitIntrinsic(op);
    if (auto global = dyn_cast<LLVM::GlobalOp>(op);
        global && needsProbe(global))
      ask(op, isolateGlobal(context, global), [&] {
        return global.getAddrSpace() ? "such a global in address space " +
                                           std::to_string(global.getAddrSpace())
                                     : "such a global";
      });
    // Before lowering, the features are still to be chosen.
    auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function);
    if (!lowered)
      return;
    if (op == function && signatureNeedsProbe(lowered, facts.layout))
      ask(op, isolateSignature(context, lowered),
          [] { return "this signature"; });
    else if (needsProbe(op, facts.layout) && source.isWritten(op))
      if (ProbedOp *probed =
              ask(op, isolateThroughMemory(context, op, function),
                  [&] { return describe(op); }))
        probed->toApproximate = addApproximation(source, op);
  }

  void finish() {
    if (probe.uncheckedAsm) {
      Operation *module = function->getParentOp();
      probe.needsModule = !source.isWritten(module);
      if (!probe.needsModule && isa<ModuleOp>(module))
        probe.tripleSlot = source.syntaxOf(module).newDiscardableAttribute();
    } else if (!probe.ops.empty()) {
      if (!isa<LLVM::GlobalOp>(function))
        probe.site = targetSiteOf(context, function);
      probe.areFeaturesInDoubt = areFeaturesInDoubt(context, target());
    } else {
      return;
    }
    probe.owner = source.nameRange(function);
    context.item->probes.push_back(std::move(probe));
  }

private:
  const Target &target() {
    if (!knownTarget)
      knownTarget = context.targets.of(function);
    return *knownTarget;
  }
  bool hasBackend() const { return facts.native.has_value(); }

  /// Returns null if the op could not be isolated. `complete` sees each query
  /// once.
  ProbedOp *ask(Operation *op, const Isolated *isolated, ProbeQuery::Kind kind,
                function_ref<void(ProbeQuery &)> complete) {
    if (!isolated)
      return nullptr;
    auto [entry, isNew] =
        queryIndices.try_emplace(isolated, probe.queries.size());
    if (isNew)
      complete(
          probe.queries.emplace_back(ProbeQuery{kind, target(), isolated->ir}));
    return &probe.ops.emplace_back(
        ProbedOp{entry->second, source.nameRange(op), source.nameRange(op)});
  }

  ProbedOp *ask(Operation *op, const Isolated *isolated,
                function_ref<std::string()> subject) {
    return ask(op, isolated, ProbeQuery::Op,
               [&](ProbeQuery &query) { query.subject = subject(); });
  }

  void visitAsm(const AsmStatement &statement) {
    Operation *op = statement.op;
    StringRef text = statement.op.getAsmString();
    if (target().triple.empty() && !probe.uncheckedAsm && !text.trim().empty())
      probe.uncheckedAsm = statement.nameRange();
    if (!hasBackend() || context.repaired.contains(op) ||
        !statement.isConsistent())
      return;

    ProbedOp *probed = ask(op, isolateOp(context, op, function),
                           ProbeQuery::Asm, [&](ProbeQuery &query) {
                             query.constraints = statement.op.getConstraints();
                             if (facts.triple.isNVPTX())
                               query.ptxas = context.targets.settings.ptxas;
                             else
                               query.wantsReading = !text.trim().empty();
                           });
    if (probed) {
      auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function);
      probed->awaitsInlining =
          (function->hasAttr("always_inline") ||
           (lowered && passesThrough(lowered, "alwaysinline"))) &&
          !llvm::all_of(op->getOperands(), isConstant);
      probed->neverReturns =
          isa_and_present<LLVM::UnreachableOp>(op->getNextNode()) ||
          (lowered && passesThrough(lowered, "naked"));
      const AsmNames &names = namesIn(statement.op.getAsmStringAttr());
      llvm::append_range(probe.asmDefinitions, names.definitions);
      probed->labels = names.labels;
      probed->asmTemplate = snippetOf(source, statement.templateSyntax());
      probed->constraints = snippetOf(source, statement.constraintSyntax());
      if (statement.claimsNoMemory())
        probed->toDeclareMemory = statement.declareMemory();
    }
  }

  /// A kernel has the same few statements hundreds of times.
  const AsmNames &namesIn(StringAttr text) {
    auto [entry, isNew] = namesInAsm.try_emplace(text);
    AsmNames &names = entry->second;
    if (!isNew)
      return names;
    names.definitions = definitionsInAsm(text);
    if (facts.triple.isNVPTX())
      names.labels = variablesLeftByPtx(text);
    for (StringRef label : labelsIn(text))
      names.labels.push_back(label.str());
    return names;
  }

  void visitIntrinsic(Operation *op) {
    const Isolated *isolated = isolateOp(context, op, function);
    if (!isolated || isolated->intrinsic.empty())
      return;
    ProbedOp *probed =
        ask(op, isolated, ProbeQuery::Intrinsic,
            [&](ProbeQuery &query) { query.subject = isolated->intrinsic; });
    if (!isa<LLVM::CallIntrinsicOp>(op))
      return;
    OpSyntax syntax = source.syntaxOf(op);
    probed->range = (syntax.isGeneric() ? syntax.attribute("intrin").value()
                                        : syntax.rest().takeFront())
                        .rangeOr(probed->range);
  }

  RuleContext &context;
  const Source &source;
  Operation *function;
  ModuleFacts &facts;
  std::optional<Target> knownTarget;
  llvm::SmallDenseMap<const Isolated *, uint32_t> queryIndices;
  llvm::DenseMap<StringAttr, AsmNames> namesInAsm;
  Probe probe;
};

/// Whether the op is a function of any dialect.
bool isFunction(const Source &source, Operation *op) {
  return op->isRegistered()
             ? isa<FunctionOpInterface>(op)
             : isFunctionOp(source.nameRange(op).in(source.text()).trim('"'));
}

} // namespace

void collectProbes(RuleContext &context, Operation *op) {
  if (op->getNumRegions() != 1 ||
      !(isa<LLVM::GlobalOp>(op) || isFunction(context.source, op)) ||
      !context.source.isWritten(op))
    return;
  Collector collector(context, op);
  op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    // These are compiled for a target of their own.
    if (inner != op && inner->getNumRegions() != 0 &&
        (isFunction(context.source, inner) ||
         inner->hasTrait<OpTrait::SymbolTable>() ||
         inner->getName().getStringRef() == "gpu.launch"))
      return WalkResult::skip();
    collector.visit(inner);
    return WalkResult::advance();
  });
  collector.finish();
}

} // namespace llvmlsp
