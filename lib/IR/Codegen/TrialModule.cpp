#include "Codegen/TrialModule.h"

#include "Asm/AsmReader.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/JointModule.h"
#include "Codegen/Optimiser.h"
#include "Target/TargetLayout.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace llvmlsp {
namespace {

constexpr unsigned kMostErrorsInRow = 16;

/// Leaves the loads and stores through each function's first argument, which
/// only carry the operands.
void dropSubjects(llvm::Module &module) {
  for (llvm::Function &function : module) {
    bool hasDropped = false;
    for (llvm::Instruction &each :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      if (each.isTerminator() ||
          (each.isVolatile() && !function.arg_empty() &&
           llvm::getLoadStorePointerOperand(&each) == function.getArg(0)))
        continue;
      each.replaceAllUsesWith(llvm::PoisonValue::get(each.getType()));
      each.eraseFromParent();
      hasDropped = true;
    }
    if (!hasDropped)
      function.deleteBody();
  }
  for (llvm::GlobalVariable &global :
       llvm::make_early_inc_range(module.globals()))
    if (global.use_empty())
      global.eraseFromParent();
}

void vary(JointModule &joint, Variation variation,
          const BackendDriver &driver) {
  llvm::Module &module = joint.module();
  switch (variation) {
  case Variation::None:
    return;
  case Variation::Unoptimised:
    return joint.mergeAndSkipOptimisation();
  case Variation::WithoutSubject:
    return dropSubjects(module);
  case Variation::Optimised:
    setTripleAndLayout(module, driver.target());
    return optimise(module, &driver, 2);
  case Variation::Approximated:
    for (llvm::Function &function : module)
      for (llvm::Instruction &instruction : llvm::instructions(function))
        if (llvm::isa<llvm::FPMathOperator>(instruction))
          instruction.setHasApproxFunc(true);
  }
}

} // namespace

void compileAsOneModule(ArrayRef<Trial> trials, ArrayRef<size_t> chosen,
                        const BackendDriver &driver, AsmInspector inspect,
                        function_ref<void(const TrialEvent &)> send) {
  // A target that the backend refuses would otherwise be found by halving.
  if (chosen.size() > 1)
    driver.subtarget();
  send({TrialEvent::SetUp});

  JointModule joint(llvm::map_to_vector(
      chosen, [&](size_t index) { return trials[index].ir; }));
  vary(joint, trials[chosen.front()].variation, driver);

  TrialEvent end = {TrialEvent::Finished};
  std::vector<Range> printed;
  std::vector<AsmAllocation> allocations;
  std::optional<uint32_t> current;
  unsigned errorsInRow = 0;
  auto addStatements = [&](llvm::MachineFunction &function) {
    joint.addStatements(function);
    for (llvm::MachineBasicBlock &block : function)
      for (llvm::MachineInstr &instruction : block)
        if (std::optional<uint32_t> probe = joint.probeOf(instruction)) {
          OperandRegisters registers = trials[chosen[*probe]].registers;
          if (registers != OperandRegisters::AsAllocated &&
              hasOperandInNamedRegister(instruction))
            reallocate(instruction);
          if (registers == OperandRegisters::Others)
            reallocate(instruction);
        }
  };
  auto beginStatement = [&](const llvm::MachineInstr &instruction) {
    current = joint.probeOf(instruction);
    errorsInRow = 0;
    if (current && printed.empty())
      send({TrialEvent::ReachedText});
  };
  auto endStatement = [&](const llvm::MachineInstr &instruction, Range bytes) {
    if (std::optional<uint32_t> probe = std::exchange(current, std::nullopt)) {
      end.trials.push_back(*probe);
      printed.push_back(bytes);
      if (inspect)
        allocations.emplace_back(instruction);
    }
  };
  auto relay = [&](BackendError error, ErrorOrigin origin) {
    // Statements share their `srcloc`, but not the assembler's errors.
    uint64_t srcloc = origin.isInOperands ? origin.srcloc : 0;
    if (srcloc == 0 && errorsInRow++ >= kMostErrorsInRow)
      return;
    // LLVM puts `.intel_syntax` on a line of its own.
    if (const llvm::InlineAsm *statement = joint.asmOf(current.value_or(0));
        statement && statement->getDialect() == llvm::InlineAsm::AD_Intel &&
        error.line != 0)
      --error.line;
    if (current)
      send({TrialEvent::ErrorInText, {*current}, std::move(error)});
    else
      send({TrialEvent::OtherError, joint.probesAt(srcloc), std::move(error)});
  };
  BackendListener listener = {.beforeFunction = addStatements,
                              .beforeInstruction = beginStatement,
                              .afterInstruction = endStatement,
                              .onError = relay};

  if (inspect) {
    std::string assembly = driver.printAssembly(joint.module(), listener);
    for (auto [probe, bytes, allocation] :
         llvm::zip(end.trials, printed, allocations))
      end.inspections.push_back(inspect(
          chosen[probe], {*joint.asmOf(probe), allocation, bytes.in(assembly)},
          driver));
  } else {
    driver.assemble(joint.module(), listener);
  }
  send(end);
}

} // namespace llvmlsp
