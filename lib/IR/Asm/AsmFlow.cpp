#include "Asm/AsmFlow.h"

#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

using llvm::MCRegister;

namespace {

/// These move a range or a bank of registers, of which their descriptions name
/// at most the ends. `Insn` is RISC-V's and SystemZ's `.insn`.
constexpr StringRef kPartlyDescribed[] = {
    "FXRSTOR", "XRSTOR", "LM",  "VLM",  "LSW",  "LWM",   "SAVE",
    "RESTORE", "MOVM",   "CM_", "Insn", "QC_C", "ENTRY", "ROTW"};

/// A description that lists more stands for a change of state, as those of
/// `vzeroupper` and `emms` do, in which the values may well survive.
constexpr size_t kMostImplicitWrites = 8;

bool isFullyDescribed(const AsmStep &step, const llvm::MCRegisterInfo &info) {
  const llvm::MCInstrDesc &description = step.description;
  return llvm::none_of(
             kPartlyDescribed,
             [&](StringRef name) { return step.opcode.starts_with(name); }) &&
         description.implicit_defs().size() <= kMostImplicitWrites &&
         !description.hasDelaySlot() && !description.isReturn() &&
         !description.isIndirectBranch() &&
         llvm::none_of(step.instruction,
                       std::mem_fn(&llvm::MCOperand::isInst)) &&
         (description.isBranch() || description.isCall() ||
          !llvm::is_contained(step.writes, info.getProgramCounter()));
}

Registers wholeRegistersNamed(StringRef name,
                              const llvm::MCRegisterInfo &info) {
  for (unsigned number = 1; number < info.getNumRegs(); ++number)
    if (name == info.getName(number))
      return wholeRegistersOf(number, info);
  llvm_unreachable("the target has this register");
}

bool isStringInstruction(StringRef opcode) {
  return llvm::is_contained(
             {"MOVS", "STOS", "LODS", "SCAS", "CMPS", "INS", "OUTS"},
             opcode.drop_back()) &&
         StringRef("BWLQ").contains(opcode.back());
}

/// LLVM gives `syscall` and `loop` no registers. It gives the count to a `rep`
/// that stands alone, even in `rep; nop`, and not to one that is part of its
/// instruction.
void correctX86(llvm::MutableArrayRef<AsmStep> steps,
                const llvm::MCRegisterInfo &info) {
  // These are `IP_HAS_REPEAT_NE` and `IP_HAS_REPEAT`, which no header exports.
  constexpr unsigned kRepeatFlags = 1U << 2 | 1U << 3;
  bool followsRepeat = false;
  for (AsmStep &step : steps) {
    if (step.opcode == "SYSCALL")
      for (StringRef name : {"RCX", "R11"})
        step.writes.append(wholeRegistersNamed(name, info));
    bool isLoop = step.opcode.starts_with("LOOP");
    step.hasUnknownEffects &= !isLoop;
    if (isLoop ||
        ((followsRepeat || step.instruction.getFlags() & kRepeatFlags) &&
         isStringInstruction(step.opcode))) {
      Registers count = wholeRegistersNamed("ECX", info);
      step.reads.append(count);
      step.writes.append(count);
    }
    followsRepeat =
        step.opcode == "REP_PREFIX" || step.opcode == "REPNE_PREFIX";
    if (followsRepeat)
      step.reads = step.writes = {};
  }
}

} // namespace

AsmFlow::AsmFlow(const llvm::TargetMachine &machine, const ParsedAsm &code)
    : isComplete(code.isAllInstructions), code(code) {
  const llvm::MCInstrInfo &instructions = *machine.getMCInstrInfo();
  const llvm::MCRegisterInfo &info = *machine.getMCRegisterInfo();
  std::unique_ptr<llvm::MCInstrAnalysis> analysis(
      machine.getTarget().createMCInstrAnalysis(&instructions));
  for (const llvm::MCInst &instruction : code.instructions) {
    const llvm::MCInstrDesc &description =
        instructions.get(instruction.getOpcode());
    AsmStep &step = steps.emplace_back(
        AsmStep{instruction, description,
                instructions.getName(instruction.getOpcode())});
    step.hasUnknownEffects =
        description.hasUnmodeledSideEffects() || description.isCall();
    addRegisters(step, info);
    bool isJump = description.isBarrier() ||
                  (analysis && analysis->isUnconditionalBranch(instruction));
    addSuccessors(steps.size() - 1,
                  !description.isTrap() && (!isJump || step.isConditional));
    isComplete &= isFullyDescribed(step, info);
  }
  if (machine.getTargetTriple().isX86())
    correctX86(steps, info);
}

void AsmFlow::addRegisters(AsmStep &step, const llvm::MCRegisterInfo &info) {
  const llvm::MCInstrDesc &description = step.description;
  unsigned described = description.getNumOperands();
  for (auto [index, operand] : llvm::enumerate(step.instruction)) {
    if (!operand.isReg() || !operand.getReg())
      continue;
    // A list of registers starts at the last operand that is described.
    bool isWritten =
        index < description.getNumDefs() ||
        (description.variadicOpsAreDefs() && index + 1 >= described);
    if (index < described && description.operands()[index].isPredicate())
      step.isConditional = true;
    else
      (isWritten ? step.writes : step.reads)
          .append(wholeRegistersOf(operand.getReg(), info));
  }
  for (MCRegister each : description.implicit_uses())
    step.reads.append(wholeRegistersOf(each, info));
  for (MCRegister each : description.implicit_defs())
    step.writes.append(wholeRegistersOf(each, info));
}

void AsmFlow::addSuccessors(size_t index, bool fallsThrough) {
  AsmStep &step = steps[index];
  for (const llvm::MCOperand &operand : step.instruction)
    if (const auto *symbol =
            operand.isExpr()
                ? llvm::dyn_cast<llvm::MCSymbolRefExpr>(operand.getExpr())
                : nullptr;
        symbol && code.labels.contains(&symbol->getSymbol()))
      step.successors.push_back(code.labels.lookup(&symbol->getSymbol()));
  isComplete &= !step.description.isBranch() || !step.successors.empty();
  if (fallsThrough)
    step.successors.push_back(index + 1);
}

llvm::BitVector
AsmFlow::reachableFrom(ArrayRef<size_t> starts,
                       function_ref<bool(size_t)> stopsAt) const {
  llvm::BitVector reached(end() + 1);
  for (SmallVector<size_t> waiting(starts); !waiting.empty();) {
    size_t index = waiting.pop_back_val();
    if (!reached[index] && index != end() && !(stopsAt && stopsAt(index)))
      waiting.append(steps[index].successors);
    reached.set(index);
  }
  return reached;
}

AsmPlace AsmFlow::placeOf(size_t step) const {
  // An instruction that a macro has made lies outside the text.
  const char *start = steps[step].instruction.getLoc().getPointer();
  if (std::less()(start, code.text.begin()) ||
      !std::less()(start, code.text.end()))
    return {};
  StringRef before = code.text.take_front(start - code.text.begin());
  size_t lineStart = before.rfind('\n') + 1;
  return {code.text.substr(lineStart).split('\n').first.str(),
          static_cast<uint32_t>(before.count('\n') + 1),
          static_cast<uint32_t>(before.size() - lineStart)};
}

} // namespace llvmlsp
