#include "Queries/Answers.h"
#include "Queries/MakeReady.h"
#include "Run/Counts/Counts.h"
#include "Run/Entry/Kernels.h"
#include "Run/Entry/NearZero.h"
#include "Run/Entry/Session.h"
#include "Run/Gpu/Preparation.h"
#include "Target/TargetLayout.h"
#include "Translate/Launches.h"
#include "Translate/LineTable.h"
#include "Translate/Translation.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace {

/// The triple for a module that names no target. It is not the host's, so that
/// a run is the same everywhere.
constexpr StringRef kDefaultTriple = "x86_64-unknown-linux-gnu";

/// A host's layout does not say how wide the pointers of AMD's kernels are.
void addDevicePointers(llvm::Module &module) {
  if (module.getTargetTriple().isGPU() ||
      llvm::none_of(module, [](const llvm::Function &function) {
        return function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL;
      }))
    return;
  std::string layout = module.getDataLayoutStr(),
              device = llvm::Triple("amdgcn-amd-amdhsa").computeDataLayout();
  for (StringRef entry : llvm::split(device, '-'))
    if (entry.starts_with("ni:") ||
        (entry.starts_with("p") && !entry.starts_with("p:")))
      layout += "-" + entry.str();
  module.setDataLayout(layout);
}

llvm::Error optimise(ReadyModule &ready, const llvm::Function &entry,
                     unsigned level) {
  std::unique_ptr<BackendDriver> driver;
  // No one backend knows both a host and its kernels.
  if (!ready.module.getFunction(kLaunchName))
    if (llvm::Error error = ready.setUpBackend(level).moveInto(driver))
      return error;
  ready.symbol = entry.getName();
  LineTable lines(ready.module, ready.sources);
  ready.optimise(driver.get(), level);
  lines.restore(ready.module, ready.sources);
  return llvm::Error::success();
}

/// Repeats the run, and takes only its remarks.
llvm::Error countAccesses(ReadyModule &ready, run::Launch &launch,
                          RunOptions options, RunReport &report) {
  for (llvm::Function *function : run::deviceFunctionsOf(
           ready.module, launch.kernel ? launch.entry.function : nullptr))
    run::addCountingPoints(*function, launch.device);
  options.expectations.clear();
  options.traced.reset();
  launch.watches.reset();
  // The calls that count are steps too.
  options.mostSteps = llvm::SaturatingMultiply(options.mostSteps, uint64_t{4});
  RunReport counted;
  llvm::Error error = run::runToItsEnd(ready, launch, options, counted);
  report.remarks = std::move(counted.remarks);
  return error;
}

llvm::Error runModule(ReadyModule &ready, const RunQuery &query,
                      RunReport &report) {
  Target target = ready.target;
  if (target.triple.empty())
    target.triple =
        run::impliedGpuTriple(ready.module).value_or(kDefaultTriple);
  setTripleAndLayout(ready.module, target);
  addDevicePointers(ready.module);

  llvm::Expected<run::Launch> launch =
      run::Launch::prepare(ready, query.options);
  if (!launch)
    return launch.takeError();
  report.function = launch->entry.function->getName();
  report.lowering = ready.translation.lowered.pipeline;
  report.signature = launch->entry.signature();
  for (const run::Input &input : launch->inputs)
    if (input.kind != run::Input::Scratch)
      report.inputs.push_back(input.shown);

  const Lowered &lowered = ready.translation.lowered;
  bool hasUsersPasses =
      lowered.isFromTool ||
      (lowered.isCopy() && !query.source.settings.passPipeline.empty());
  if (lowered.isCopy() && !hasUsersPasses)
    run::restorePrecisionNearZero(ready);
  if (std::optional<unsigned> level = query.source.output.optLevel)
    if (llvm::Error error = optimise(ready, *launch->entry.function, *level))
      return error;
  run::rewriteDeviceAsm(ready,
                        launch->kernel ? launch->entry.function : nullptr);
  if (query.options.watchesOps)
    launch->watches.emplace(ready);
  launch->device = run::prepareDeviceCode(
      ready, launch->kernel ? launch->entry.function : nullptr);
  llvm::Error error = run::runToItsEnd(ready, *launch, query.options, report);
  // Steps are counted at a block's end, so a host may launch a kernel even with
  // a limit of zero steps. Such a run only asks how the function itself is
  // called.
  if (query.options.mostSteps == 0)
    report.launch = launch->kernel;
  // The user's own passes may have moved an op to a place that the run has not
  // reached.
  if (hasUsersPasses)
    std::erase_if(report.ops, [](const OpValues &op) { return op.count == 0; });
  if (error || !query.options.launch.countsAccesses || !report.launch)
    return error;
  return countAccesses(ready, *launch, query.options, report);
}

} // namespace

RunReport answer(RunQuery query, Toolchain &toolchain) {
  query.source.plan = {Plan::Run, Plan::None, Plan::Verdict};
  RunReport report;
  bool isMisused = false;
  TranslationStatus status =
      withReadyModule(query.source, toolchain, [&](ReadyModule &ready) {
        llvm::Error error = runModule(ready, query, report);
        isMisused = static_cast<bool>(error);
        return error;
      }).status;
  if (isMisused)
    status.error->reason = TranslateError::Usage;
  report.status = std::move(status);
  return report;
}

} // namespace llvmlsp
