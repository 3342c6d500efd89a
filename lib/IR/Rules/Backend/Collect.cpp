// Lists what a backend should be asked about each function.
#include "Rules/Asm/Statement.h"
#include "Rules/Backend/Isolate.h"
#include "Rules/Backend/Sites.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Any backend can do the target-independent intrinsics, so they are not asked
/// about.
bool mayCallTargetIntrinsic(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallIntrinsicOp>(op))
    return llvm::Intrinsic::isTargetIntrinsic(
        llvm::Intrinsic::lookupIntrinsicID(call.getIntrin()));
  if (!op->getDialect() || isa<LLVM::LLVMDialect>(op->getDialect()))
    return false;
  StringRef name = op->getName().getStringRef();
  auto isLlvmType = [](Type type) { return LLVM::isCompatibleType(type); };
  return (name.starts_with("nvvm.") || name.starts_with("rocdl.") ||
          name.contains(".intr.")) &&
         op->getNumRegions() == 0 && op->getNumResults() <= 1 &&
         llvm::all_of(op->getOperandTypes(), isLlvmType) &&
         llvm::all_of(op->getResultTypes(), isLlvmType);
}

/// Equal for ops that `isolateOp` would turn into the same IR.
std::vector<const void *> shapeOf(Operation *op) {
  std::vector<const void *> shape = {
      op->getName().getAsOpaquePointer(),
      op->getAttrDictionary().getAsOpaquePointer()};
  for (Type type : op->getResultTypes())
    shape.push_back(type.getAsOpaquePointer());
  for (Value operand : op->getOperands()) {
    shape.push_back(operand.getType().getAsOpaquePointer());
    if (isConstant(operand))
      llvm::append_range(shape, shapeOf(operand.getDefiningOp()));
    shape.push_back(nullptr);
  }
  return shape;
}

class Collector {
public:
  Collector(RuleContext &context, Operation *function)
      : context(context), source(context.source), function(function) {}

  void visit(Operation *op) {
    if (std::optional<AsmStatement> statement = AsmStatement::of(source, op))
      return visitAsm(*statement);
    if (mayCallTargetIntrinsic(op) && hasBackend())
      return visitIntrinsic(op);
    // Before lowering, the features are still to be chosen.
    if (!isa<LLVM::LLVMFuncOp>(function))
      return;
    for (Type type : op->getResultTypes())
      visitType(op, type);
    for (Type type : op->getOperandTypes())
      visitType(op, type);
  }

  void finish() {
    if (probe.uncheckedAsm) {
      Operation *module = function->getParentOp();
      probe.needsModule = !source.isWritten(module);
      if (!probe.needsModule && isa<ModuleOp>(module))
        probe.tripleSlot = source.syntaxOf(module).newDiscardableAttribute();
    } else if (!probe.ops.empty()) {
      probe.site = targetSiteOf(context, function);
      probe.areFeaturesInDoubt = areFeaturesInDoubt(context, target());
    } else {
      return;
    }
    context.item->probes.push_back(std::move(probe));
  }

private:
  const Target &target() {
    if (!knownTarget)
      knownTarget = context.targets.of(function);
    return *knownTarget;
  }
  bool hasBackend() { return context.targets.backendOf(target()); }

  /// Null if `make` has no query for it.
  ProbedOp *ask(Operation *op, std::vector<const void *> shape,
                function_ref<std::optional<ProbeQuery>()> make) {
    auto [entry, isNew] = queryByShape.try_emplace(std::move(shape));
    if (isNew)
      if (std::optional<ProbeQuery> query = make()) {
        entry->second = probe.queries.size();
        probe.queries.push_back(std::move(*query));
      }
    return entry->second ? &probe.ops.emplace_back(
                               ProbedOp{*entry->second, source.nameRange(op),
                                        source.nameRange(op)})
                         : nullptr;
  }

  /// Once it is inlined, a variable may turn out to be the constant that is
  /// needed.
  bool awaitsInlining(const AsmStatement &statement) const {
    return function->hasAttr("always_inline") &&
           llvm::any_of(llvm::zip(statement.operandConstraints(),
                                  statement.op->getOperands()),
                        [](auto pair) {
                          auto [constraint, operand] = pair;
                          return !isConstant(operand) &&
                                 constraint->codes.size() == 1 &&
                                 StringRef("inIJKLMNO")
                                     .contains(constraint->codes.front());
                        });
  }

  void visitAsm(const AsmStatement &statement) {
    Operation *op = statement.op;
    if (target().triple.empty() && !probe.uncheckedAsm &&
        !statement.op.getAsmString().trim().empty())
      probe.uncheckedAsm = statement.nameRange();
    if (!hasBackend() || context.repaired.contains(op) ||
        !statement.isConsistent() || awaitsInlining(statement))
      return;

    ProbedOp *probed = ask(op, shapeOf(op), [&]() -> std::optional<ProbeQuery> {
      std::optional<Isolated> isolated = isolateOp(source, op, function);
      if (!isolated)
        return std::nullopt;
      return ProbeQuery{ProbeQuery::Asm, target(), isolated->ir, "",
                        statement.op.getConstraints().str()};
    });
    if (probed) {
      probed->asmTemplate = snippetOf(source, statement.templateSyntax());
      probed->constraints = snippetOf(source, statement.constraintSyntax());
    }
  }

  void visitIntrinsic(Operation *op) {
    ProbedOp *probed = ask(op, shapeOf(op), [&]() -> std::optional<ProbeQuery> {
      std::optional<Isolated> isolated = isolateOp(source, op, function);
      if (!isolated || isolated->intrinsic.empty())
        return std::nullopt;
      return ProbeQuery{ProbeQuery::Intrinsic, target(), isolated->ir,
                        isolated->intrinsic};
    });
    if (!probed || !isa<LLVM::CallIntrinsicOp>(op))
      return;
    OpSyntax syntax = source.syntaxOf(op);
    probed->range = (syntax.isGeneric() ? syntax.attribute("intrin").value()
                                        : syntax.rest().takeFront())
                        .rangeOr(probed->range);
  }

  /// Only the first op with each type is asked about.
  void visitType(Operation *op, Type type) {
    auto vector = dyn_cast<VectorType>(type);
    if (!vector || !vector.isScalable() ||
        queryByShape.contains({type.getAsOpaquePointer()}) ||
        !LLVM::isCompatibleVectorType(type) || !hasBackend())
      return;
    ask(op, {type.getAsOpaquePointer()}, [&]() -> std::optional<ProbeQuery> {
      std::optional<Isolated> isolated = isolateType(type, function);
      if (!isolated)
        return std::nullopt;
      return ProbeQuery{ProbeQuery::ScalableVector, target(), isolated->ir};
    });
  }

  RuleContext &context;
  const Source &source;
  Operation *function;
  std::optional<Target> knownTarget;
  std::map<std::vector<const void *>, std::optional<uint32_t>> queryByShape;
  Probe probe;
};

/// Of any dialect.
bool isFunction(const Source &source, Operation *op) {
  return op->isRegistered()
             ? isa<FunctionOpInterface>(op)
             : isFunctionOp(source.nameRange(op).in(source.text()).trim('"'));
}

void collectProbes(RuleContext &context, Operation *op) {
  if (op->getNumRegions() != 1 || !isFunction(context.source, op) ||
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

} // namespace

extern const RuleFamily kBackendRules = {.checkVerified = collectProbes};

} // namespace llvmlsp
