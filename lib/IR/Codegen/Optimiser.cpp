#include "Codegen/Optimiser.h"

#include "Codegen/BackendDriver.h"
#include "Codegen/TritonSetup.h"
#include "Target/TargetLayout.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

namespace {

struct Analyses {
  explicit Analyses(llvm::PassBuilder &builder) {
    builder.registerLoopAnalyses(loops);
    builder.registerFunctionAnalyses(functions);
    builder.registerCGSCCAnalyses(components);
    builder.registerModuleAnalyses(modules);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
};

} // namespace

void optimise(llvm::Module &module, const BackendDriver *driver, unsigned level,
              llvm::PassInstrumentationCallbacks *callbacks) {
  const llvm::OptimizationLevel levels[] = {
      llvm::OptimizationLevel::O0, llvm::OptimizationLevel::O1,
      llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = level > 1;
  llvm::TargetMachine *machine = driver ? &driver->machine() : nullptr;
  bool isTriton = driver && driver->target().isTriton;
  // For NVIDIA's chips, Triton does not tell the optimiser of the target.
  if (isTriton && machine->getTargetTriple().isNVPTX())
    machine = nullptr;
  llvm::PassBuilder builder(machine, tuning, std::nullopt, callbacks);
  if (isTriton)
    addTritonPasses(builder);
  Analyses analyses(builder);
  builder.buildPerModuleDefaultPipeline(levels[level])
      .run(module, analyses.modules);
}

/// Asks the target's alias analysis about pointers in two address spaces.
static bool askAboutSpaces(
    const std::string &triple, unsigned one, unsigned other,
    function_ref<bool(llvm::AAResults &, llvm::Value *, llvm::Value *)> ask) {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  BackendDriver driver =
      llvm::cantFail(BackendDriver::create({Target::FromModule, triple}));
  setTripleAndLayout(module, driver.target());
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                              {llvm::PointerType::get(context, one),
                               llvm::PointerType::get(context, other)},
                              /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, "probe", module);
  llvm::ReturnInst::Create(context,
                           llvm::BasicBlock::Create(context, "", function));

  llvm::PassBuilder builder(&driver.machine());
  Analyses analyses(builder);
  return ask(analyses.functions.getResult<llvm::AAManager>(*function),
             function->getArg(0), function->getArg(1));
}

bool areDisjointSpaces(const std::string &triple, unsigned one,
                       unsigned other) {
  return askAboutSpaces(
      triple, one, other,
      [](llvm::AAResults &results, auto *first, auto *second) {
        return results.isNoAlias(first, second);
      });
}

bool isConstantSpace(const std::string &triple, unsigned space) {
  return askAboutSpaces(triple, space, space,
                        [](llvm::AAResults &results, auto *pointer, auto *) {
                          return results.pointsToConstantMemory(pointer);
                        });
}

} // namespace llvmlsp
