// The instructions of an asm statement as a graph, with the whole registers
// that each reads and writes.
#pragma once

#include "Asm/Allocation.h"
#include "Asm/Assembler.h"
#include "Findings/AsmReading.h"

namespace llvm {
class MCInstrDesc;
} // namespace llvm

namespace llvmlsp {

struct AsmStep {
  const llvm::MCInst &instruction;
  const llvm::MCInstrDesc &description;
  /// LLVM's name for the instruction, such as `ADD64rr`.
  StringRef opcode;
  /// A register is here once for each operand that reads it.
  Registers reads = {};
  Registers writes = {};
  /// The instruction has a predicate, so it may do nothing.
  bool isConditional = false;
  /// The instruction may do more than its description says, as a call or a
  /// system call does.
  bool hasUnknownEffects = false;
  /// The steps that may follow this one. An index equal to the number of steps
  /// stands for the end.
  SmallVector<size_t, 2> successors = {};
};

class AsmFlow {
public:
  AsmFlow(const llvm::TargetMachine &machine, const ParsedAsm &code);

  size_t end() const { return steps.size(); }
  /// Returns the steps, and the end, that can be reached from `starts` without
  /// going on from one for which `stopsAt` holds.
  llvm::BitVector reachableFrom(ArrayRef<size_t> starts,
                                function_ref<bool(size_t)> stopsAt = {}) const;
  AsmPlace placeOf(size_t step) const;

  std::vector<AsmStep> steps;
  /// This is false if the statement has instructions or jumps that the steps do
  /// not show, or an instruction whose description is not the whole truth.
  bool isComplete;

private:
  void addRegisters(AsmStep &step, const llvm::MCRegisterInfo &info);
  void addSuccessors(size_t index, bool fallsThrough);

  const ParsedAsm &code;
};

} // namespace llvmlsp
