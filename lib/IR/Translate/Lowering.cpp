#include "Translate/Lowering.h"

#include "Base/UpstreamMessages.h"
#include "Messages/Progress.h"
#include "Parse/Errors.h"
#include "Parse/Toolchain.h"
#include "Translate/GpuLowering.h"
#include "Translate/Prepare.h"
#include "Translate/ToolLowering.h"
#include "Translate/ToolPasses.h"
#include "Translate/UnusedValues.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace llvmlsp {

using namespace mlir;

/// Passes keep locations, and nothing else, so locations carry the map back to
/// the written ops.
static void tagBlockArguments(Operation *module) {
  module->walk([](Block *block) {
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(tagged(argument.getLoc(), argument));
  });
}

std::string runPipeline(StringRef pipeline, ModuleOp module) {
  registerPasses();
  // The pipeline is accepted with `mlir-opt`'s anchor or without.
  pipeline = pipeline.trim();
  if (pipeline.ends_with(")") && pipeline.consume_front("builtin.module("))
    pipeline = pipeline.drop_back();

  auto passes = PassManager::on<ModuleOp>(module.getContext(),
                                          OpPassManager::Nesting::Implicit);
  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  ErrorCollector collector(module.getContext());
  if (failed(parsePassPipeline(pipeline, passes, stream)))
    return "the pass pipeline is not valid: " +
           upstream::faultOfPipeline(complaint).str();
  if (succeeded(passes.run(module)))
    return "";
  return "lowering fails: " + (collector.errors.empty()
                                   ? "a pass gave no reason"
                                   : collector.errors.front().str());
}

static bool holdsUntranslatable(Operation *module) {
  return llvm::any_of(module->getRegion(0).getOps(),
                      [](Operation &op) { return firstUntranslatable(&op); });
}

Lowered::Lowered(ParsedSlice &parsed, Operation *module,
                 const TargetModel &targets, Plan::Goal goal)
    : result(module) {
  if (!targets.settings.tool.empty() && lowerWithTool(parsed, targets, goal))
    return;
  if (goal == Plan::Run && needsGpuLowering(module)) {
    pipeline = targets.settings.passPipeline;
    lower(parsed, /*keepsUnused=*/pipeline.empty(), &targets);
    return;
  }
  pipeline = defaultPipeline(module, targets.of(module).triple);
  if (pipeline.empty())
    return;
  if (!targets.settings.passPipeline.empty())
    pipeline = targets.settings.passPipeline;
  lower(parsed, /*keepsUnused=*/goal == Plan::Run &&
                    targets.settings.passPipeline.empty());
}

Lowered::Lowered(ParsedSlice &parsed, Operation *module, std::string passes)
    : pipeline(std::move(passes)), result(module) {
  lower(parsed, /*keepsUnused=*/false);
}

void Lowered::finishGpuCode(Operation *module, const TargetModel &targets) {
  SmallVector<std::string> passes;
  failure = lowerForGpuRun(module, targets, passes);
  for (const std::string &each : passes)
    pipeline += (pipeline.empty() ? "" : " and then ") + each;
}

bool Lowered::lowerWithTool(ParsedSlice &parsed, const TargetModel &targets,
                            Plan::Goal goal) {
  if (parsed.gaps().empty() && !holdsUntranslatable(result))
    return false;
  currentProgress = {Progress::Lowering};
  const Settings &settings = targets.settings;
  auto fail = [&](llvm::Error error) {
    failure = llvm::toString(std::move(error));
    return true;
  };
  llvm::Expected<ToolPasses> passes = toolPassesFor(settings);
  if (!passes)
    return fail(passes.takeError());
  if (!passes->leftOut.empty())
    caveat = "The RUN line is followed without '" +
             llvm::join(passes->leftOut, " ") +
             "', since only passes that name no file are taken from it.";
  if (passes->calls.empty())
    return false;
  auto copy = lowerCopyWithTool(parsed, settings.tool, passes->calls,
                                /*keepsLocations=*/goal == Plan::Output,
                                settings.version());
  if (!copy)
    return fail(copy.takeError());

  ModuleOp root = copy->release();
  parsed.retire(root);
  Operation *module = root;
  root->walk([&](Operation *op) {
    if (op == enclosingModule(op) && taggedOp(op->getLoc()) == result)
      module = op;
  });
  for (const std::vector<std::string> &options : passes->calls)
    pipeline += (pipeline.empty() ? "" : " | ") +
                llvm::sys::path::filename(settings.tool).str() + " " +
                llvm::join(options, " ");
  // The tool's passes may stop at upstream's dialects.
  if (goal == Plan::Run && needsGpuLowering(module)) {
    finishGpuCode(module, targets);
  } else if (std::string rest =
                 defaultPipeline(module, targets.of(result).triple);
             !rest.empty()) {
    pipeline += " and then " + rest;
    failure = runPipeline(rest, root);
  }
  if (failure.empty()) {
    result = module;
    isFromTool = true;
    findCounterparts();
  }
  return true;
}

/// Returns the module that the passes run on, which is `copy` or holds it.
static ModuleOp rootFor(Operation *copy, ParsedSlice &parsed) {
  auto root = dyn_cast<ModuleOp>(copy);
  if (!root) {
    root = ModuleOp::create(UnknownLoc::get(parsed.context()));
    root.push_back(copy);
  }
  parsed.retire(root);
  return root;
}

void Lowered::lower(ParsedSlice &parsed, bool keepsUnused,
                    const TargetModel *gpuTargets) {
  Operation *module = result;

  currentProgress = {Progress::Lowering};
  tagLocations(module);
  tagBlockArguments(module);
  const std::string given = pipeline;
  auto lowerCopy = [&](Operation *copy) {
    ModuleOp root = rootFor(copy, parsed);
    pipeline = given;
    failure = given.empty() ? "" : runPipeline(given, root);
    // A pipeline of the user's may have replaced the device module.
    result = root;
    for (Operation &op : root.getOps())
      if (&op == copy)
        result = copy;
    if (gpuTargets && failure.empty() && needsGpuLowering(result))
      finishGpuCode(result, *gpuTargets);
  };
  Operation *copy = module->clone();
  bool hasPins = keepsUnused && pinUnusedValues(copy);
  lowerCopy(copy);
  if (hasPins && failure.empty())
    unpinValues(result);
  // An unused op that cannot be lowered must not keep the rest from running.
  if (hasPins && (!failure.empty() || holdsUntranslatable(result)))
    lowerCopy(module->clone());
  if (failure.empty())
    findCounterparts();
  else
    result = module;
}

Operation *Lowered::originOf(Operation *op) const {
  return isCopy() ? taggedOp(op->getLoc()) : op;
}

Value Lowered::counterpartOf(Value written) const {
  return isCopy() ? counterparts.lookup(written) : written;
}

void Lowered::findCounterparts() {
  result->walk([&](Block *block) {
    // An argument that became several, as a memref does, has no one
    // counterpart.
    for (BlockArgument argument : block->getArguments())
      if (auto tag = dyn_cast<OpaqueLoc>(argument.getLoc());
          tag && tag.getUnderlyingTypeID() == TypeID::get<Value *>()) {
        auto [entry, isNew] = counterparts.try_emplace(
            Value::getFromOpaquePointer(
                OpaqueLoc::getUnderlyingLocation<Value *>(tag)),
            argument);
        if (!isNew)
          entry->second = nullptr;
      }
    // Of the ops that one op became, the last gives its result.
    for (Operation &op : *block)
      if (Operation *origin = originOf(&op);
          origin && origin->getNumRegions() == 0 &&
          origin->getNumResults() == op.getNumResults())
        for (auto [written, lowered] :
             llvm::zip(origin->getResults(), op.getResults()))
          counterparts[written] = lowered;
  });
}

} // namespace llvmlsp
