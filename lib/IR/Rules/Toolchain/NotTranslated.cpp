#include "Parse/StandInDialect.h"
#include "Parse/Toolchain.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Translate/Lowering.h"
#include "Translate/Prepare.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// What is inside a leftover op goes with it.
bool isLeftover(Operation *op) {
  if (hasTranslation(op) || isStandIn(op) || awaitsGpuBinary(op))
    return false;
  Operation *parent = op->getParentOp();
  while (parent && !isa<LLVM::LLVMFuncOp>(parent) && hasTranslation(parent))
    parent = parent->getParentOp();
  return isa_and_nonnull<LLVM::LLVMFuncOp>(parent);
}

/// Returns the written ops of which lowering leaves something. A cast is only
/// the trace of another op, if there is one.
DenseSet<Operation *> survivorsOf(const Lowered &lowered) {
  DenseSet<Operation *> survivors;
  lowered.module()->walk([&](LLVM::LLVMFuncOp function) {
    bool hasOnlyCasts = isa_and_present<UnrealizedConversionCastOp>(
        firstUntranslatable(function));
    function.walk([&](Operation *op) {
      if (isLeftover(op) &&
          (hasOnlyCasts || !isa<UnrealizedConversionCastOp>(op)))
        survivors.insert(lowered.originOf(op));
    });
  });
  return survivors;
}

bool getsRidOf(SliceContext &context, Operation *op, std::string pipeline) {
  Lowered lowered(context.parsed, enclosingModule(op), std::move(pipeline));
  bool isGone = lowered.isCopy();
  lowered.module()->walk([&](Operation *each) {
    isGone &= lowered.originOf(each) != op ||
              (hasTranslation(each) && each->getName() != op->getName());
  });
  return isGone;
}

/// Tries the passes that are named after the op's dialect, before the usual
/// ones.
std::string passesThatLower(SliceContext &context, Operation *op) {
  registerPasses();
  Operation *module = enclosingModule(op);
  std::string usual =
      defaultPipeline(module, context.targets.of(module).triple);
  std::string dialect = op->getName().getDialectNamespace().str();
  for (const std::string &pass :
       {"convert-" + dialect + "-to-llvm", "convert-" + dialect + "-to-libm",
        dialect + "-expand"})
    for (const std::string &pipeline :
         {pass, llvm::join_items(',', pass, usual)})
      if (PassInfo::lookup(pass) && getsRidOf(context, op, pipeline))
        return pipeline;
  // A pipeline of the user's may have taken their place.
  return getsRidOf(context, op, usual) ? usual : "";
}

/// `mlir-opt` nests the passes that it is given as options by itself.
std::string asOption(StringRef pass) {
  auto [name, options] = pass.substr(pass.find('(') + 1).rtrim(")}").split('{');
  return "--" + name.str() +
         (options.empty() ? "" : "='" + options.str() + "'");
}

} // namespace

std::string describeLeftover(SliceContext &context, Operation *op) {
  std::string options, passes = passesThatLower(context, op);
  for (StringRef pass : llvm::split(passes, ','))
    if (!pass.empty())
      options += " " + asOption(pass);
  return ("'" + op->getName().getStringRef() +
          "' has no translation to LLVM IR, so this function cannot be "
          "translated; " +
          (options.empty() ? "lower it first" : "run" + options + " first"))
      .str();
}

void reportLeftovers(SliceContext &context) {
  // What is left is then for the project's tool to lower.
  if (!context.targets.settings.tool.empty())
    return;
  ParsedSlice &parsed = context.parsed;
  llvm::MapVector<Operation *, SmallVector<Operation *>> byModule;
  for (const ParsedSlice::ItemOp &item : parsed.itemOps())
    if (parsed.segmentOf(item).role == Segment::Subject &&
        !(parsed.hasStandIns() && holdsStandIn(item.op)))
      parsed.walk(item, [&](Operation *op) {
        if (isLeftover(op))
          byModule[enclosingModule(op)].push_back(op);
      });

  DenseMap<OperationName, std::string> messages;
  for (auto &[module, ops] : byModule) {
    DenseSet<Operation *> survivors =
        survivorsOf(Lowered(parsed, module, context.targets));
    // A pass that fails on one function leaves all the others too.
    if (!survivors.empty() && context.plan.detail == Plan::Verdict)
      return context.reporter.markBlocked();
    for (Operation *op : ops) {
      if (!survivors.contains(op))
        continue;
      auto [message, isNew] = messages.try_emplace(op->getName());
      if (isNew)
        message->second = describeLeftover(context, op);
      Range name = parsed.nameRange(op);
      context.enter(parsed.slice.segmentIndexAt(name.begin));
      context.reporter.report(Code::NotTranslated, name, message->second);
    }
  }
}

} // namespace llvmlsp
