#include "Translate/Emit.h"

#include "Messages/Progress.h"
#include "Target/Machine.h"
#include "Target/NoFileAccess.h"
#include "Translate/LineTable.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

namespace llvmlsp {

/// As `opt -O<level>` does.
static void optimise(llvm::Module &module, llvm::TargetMachine *machine,
                     unsigned level) {
  const llvm::OptimizationLevel levels[] = {
      llvm::OptimizationLevel::O0, llvm::OptimizationLevel::O1,
      llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = level > 1;
  llvm::PassBuilder builder(machine, tuning);

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.buildPerModuleDefaultPipeline(levels[level]).run(module, modules);
}

llvm::Expected<Listing> emit(llvm::Module &module, Sources sources,
                             const Output &output, const Target &target,
                             Purpose purpose) {
  if (output.hidesDebugInfo)
    llvm::StripDebugInfo(module);
  if (!output.isAssembly && !output.optLevel)
    return printIr(module, sources);

  currentProgress = {Progress::Compiling};
  std::unique_ptr<llvm::TargetMachine> machine;
  if (!target.triple.empty()) {
    auto level =
        static_cast<llvm::CodeGenOptLevel>(output.optLevel.value_or(0));
    if (llvm::Error error = retarget(module, target, level).moveInto(machine))
      return error;
  }
  LineTable lines(module, sources);

  std::optional<NoFileAccess> guard;
  if (purpose != Purpose::Output)
    guard.emplace();
  if (output.optLevel)
    optimise(module, machine.get(), *output.optLevel);
  if (output.isAssembly)
    return printAssembly(module, *machine, sources, lines);
  lines.restore(module, sources);
  return printIr(module, sources);
}

void makeDeclaration(llvm::GlobalValue &global) {
  if (llvm::isa<llvm::GlobalIFunc>(global) || global.isDeclaration())
    return;
  // An alias cannot be a declaration, so one takes over its name and uses.
  if (!llvm::convertToDeclaration(global))
    global.eraseFromParent();
}

} // namespace llvmlsp
