#include "Asm/AsmReader.h"

#include "Asm/RegisterUse.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

using llvm::MCRegister;

namespace {

struct AsmOperand : AsmAllocation::Operand {
  const Constraint *constraint;
  llvm::Type *type;

  bool isInputInRegister() const {
    return constraint->kind == Constraint::Input && !isInMemory &&
           !registers.empty();
  }
};

class InstructionReader {
public:
  InstructionReader(const llvm::TargetMachine &machine, const ParsedAsm &code,
                    const PrintedAsm &printed, StringRef written,
                    ArrayRef<Constraint> constraints)
      : machine(machine), flow(machine, code), allocation(printed.allocation),
        written(written), constraints(constraints) {
    llvm::FunctionType *type = printed.statement.getFunctionType();
    ArrayRef<llvm::Type *> arguments = type->params();
    llvm::Type *result = type->getReturnType();
    ArrayRef<llvm::Type *> results =
        result->isStructTy() ? result->subtypes() : ArrayRef(result);
    for (auto [own, constraint] : llvm::zip(allocation.operands, constraints))
      operands.push_back(
          {own, &constraint,
           (constraint.takesOperand() ? arguments : results).consume_front()});
  }

  AsmReading read() const {
    AsmReading reading;
    for (const AsmStep &step : flow.steps)
      if (std::optional<AsmAccess> access = accessOf(step))
        reading.accesses.push_back(*access);
    // Asm that moves to another stack does not come back to its function.
    MCRegister stack = allocation.stackPointer();
    bool comesBack =
        flow.isComplete && !(stack && lastingWriteOf(stack, flow, allocation));
    if (comesBack)
      reading.undeclaredWrites = undeclaredWrites();
    for (uint32_t index = 0; comesBack && index < operands.size(); ++index)
      if (isUnnamedOutput(index))
        reading.unnamedOutputs.push_back(index);
    for (uint32_t index = 0; index < operands.size(); ++index)
      if (operands[index].constraint->givesResult())
        readOutput(index, reading);
      else if (std::optional<size_t> step =
                   comesBack ? writeOfInput(index) : std::nullopt)
        reading.writtenInputs.push_back({index, flow.placeOf(*step)});
    return reading;
  }

private:
  bool overlaps(ArrayRef<MCRegister> some, uint32_t operand) const {
    return allocation.overlap(some, operands[operand].registers);
  }

  /// Whether one of the registers is that of an output, or of an input.
  bool overlapsAny(ArrayRef<MCRegister> some, Constraint::Kind kind) const {
    return llvm::any_of(operands, [&](const AsmOperand &each) {
      return each.constraint->kind == kind &&
             allocation.overlap(some, each.registers);
    });
  }

  std::optional<AsmAccess> accessOf(const AsmStep &step) const {
    const llvm::MCInstrDesc &description = step.description;
    if (!description.mayLoad() && !description.mayStore())
      return std::nullopt;
    // Only some targets say which operands are the address.
    auto isMemory = [](const llvm::MCOperandInfo &each) {
      return each.OperandType == llvm::MCOI::OPERAND_MEMORY;
    };
    bool isTold = llvm::any_of(description.operands(), isMemory);
    Registers address;
    for (auto [index, operand] : llvm::enumerate(step.instruction))
      if (operand.isReg() && operand.getReg() &&
          index >= description.getNumDefs() &&
          index < description.getNumOperands() &&
          (!isTold || isMemory(description.operands()[index])))
        address.push_back(operand.getReg());

    SmallVector<uint32_t, 2> inputs, pointers;
    for (uint32_t index = 0; index < operands.size(); ++index) {
      if (!operands[index].constraint->takesOperand() ||
          !overlaps(address, index))
        continue;
      if (operands[index].isInMemory || operands[index].constraint->isIndirect)
        return std::nullopt;
      (operands[index].type->isPointerTy() ? pointers : inputs)
          .push_back(index);
    }
    // What is left may be the value of a store, or of a push.
    bool isAddress =
        isTold || !description.mayStore() ||
        (pointers.size() == 1 && address.size() == 1 + inputs.size() &&
         description.implicit_defs().empty());
    if (pointers.empty())
      pointers = inputs;
    if (!isAddress || pointers.size() != 1)
      return std::nullopt;
    return AsmAccess{
        pointers.front(),
        static_cast<Effects>((description.mayLoad() ? effect::kReads : 0) |
                             (description.mayStore() ? effect::kWrites : 0))};
  }

  /// LLVM drops the clobber of a register that the function's features lack,
  /// such as `ymm0`, though a part of it exists. That is not the asm's fault.
  bool isClobbered(MCRegister whole) const {
    return allocation.overlap(whole, allocation.clobbered) ||
           llvm::any_of(constraints, [&](const Constraint &each) {
             MCRegister named = each.kind == Constraint::Clobber
                                    ? registerNamed(machine, each.clobberName(),
                                                    /*isIntel=*/true)
                                    : MCRegister();
             return named && allocation.overlap(named, whole);
           });
  }

  std::vector<UndeclaredWrite> undeclaredWrites() const {
    llvm::SmallSetVector<MCRegister, 8> candidates;
    for (const AsmStep &step : flow.steps)
      candidates.insert_range(step.writes);
    std::vector<UndeclaredWrite> found;
    for (MCRegister whole : candidates) {
      if (overlapsAny(whole, Constraint::Output) ||
          overlapsAny(whole, Constraint::Input) ||
          allocation.overlap(whole, allocation.clobbered))
        continue;
      std::string name = allocation.clobberNameOf(whole);
      if (std::optional<size_t> step =
              name.empty() ? std::nullopt
                           : lastingWriteOf(whole, flow, allocation);
          step && !isClobbered(whole))
        found.push_back({name, flow.placeOf(*step)});
    }
    return found;
  }

  std::optional<size_t> writeOfInput(uint32_t input) const {
    if (!operands[input].isInputInRegister())
      return std::nullopt;
    for (MCRegister whole : operands[input].registers)
      if (std::optional<size_t> step =
              overlapsAny(whole, Constraint::Output)
                  ? std::nullopt
                  : lastingWriteOf(whole, flow, allocation);
          step && !allocation.clobberNameOf(whole).empty() &&
          !isClobbered(whole))
        return step;
    return std::nullopt;
  }

  bool isNamed(size_t operand) const {
    return llvm::any_of(
        parsePlaceholders(written), [&](const Placeholder &each) {
          return each.kind == Placeholder::Operand && each.index == operand;
        });
  }

  /// An empty template is the way to ask for an arbitrary value. An output of
  /// the flags, `{@ccz}`, has a register of the allocator's choice too.
  bool isUnnamedOutput(uint32_t output) const {
    const AsmOperand &operand = operands[output];
    return operand.constraint->givesResult() && !flow.steps.empty() &&
           operand.choices && operand.choices->getNumRegs() > 1 &&
           llvm::none_of(operand.constraint->codes,
                         [](StringRef code) { return code.contains('@'); }) &&
           !overlapsAny(operand.registers, Constraint::Input) &&
           !isNamed(output);
  }

  void readOutput(uint32_t output, AsmReading &reading) const {
    const AsmOperand &operand = operands[output];
    // An input is tied to it, or has the same fixed register.
    if (operand.registers.empty() ||
        overlapsAny(operand.registers, Constraint::Input))
      return;
    if (std::optional<size_t> step =
            flow.isComplete ? readOnEntryOf(operand, flow, allocation)
                            : std::nullopt;
        step && !allocation.clobberNameOf(operand.registers.front()).empty())
      reading.unsetOutputs.push_back(
          {output, flow.placeOf(*step), unusedInputLike(output)});
    else if (std::optional<uint32_t> input = operand.constraint->isEarlyClobber
                                                 ? std::nullopt
                                                 : inputReadAfter(output))
      reading.earlyWrites.push_back({output, *input});
  }

  /// An input in a register of the allocator's choice is of no use to a
  /// template that never names it.
  std::optional<uint32_t> unusedInputLike(uint32_t output) const {
    SmallVector<uint32_t, 2> unused;
    for (auto [index, operand] : llvm::enumerate(operands))
      if (operand.isInputInRegister() && operand.choices && !isNamed(index))
        unused.push_back(index);
    if (unused.size() != 1 ||
        operands[unused.front()].type != operands[output].type ||
        operands[unused.front()].constraint->codes !=
            operands[output].constraint->codes)
      return std::nullopt;
    return unused.front();
  }

  /// Whether the allocator may give both one register.
  bool canShare(uint32_t output, uint32_t input) const {
    const Constraint &constraint = *operands[input].constraint;
    if (!constraint.takesOperand() ||
        llvm::any_of(constraint.codes, [](StringRef code) {
          return !code.empty() && llvm::isDigit(code.front());
        }))
      return false;
    auto candidatesOf = [&](uint32_t index) {
      const AsmOperand &operand = operands[index];
      return operand.choices ? Registers(operand.choices->getRegisters())
                             : operand.registers;
    };
    return allocation.overlap(candidatesOf(output), candidatesOf(input));
  }

  /// Such a step changes nothing if it has one register on both sides.
  bool copiesWhole(const AsmStep &step, uint32_t input) const {
    const llvm::TargetRegisterInfo &info =
        *allocation.subtarget->getRegisterInfo();
    const llvm::TargetRegisterClass *written =
        isCopy(step, operands[input].registers, allocation)
            ? info.getMinimalPhysRegClass(step.instruction.begin()->getReg())
            : nullptr;
    llvm::Type *type = operands[input].type;
    return written && operands[input].isInputInRegister() &&
           llvm::TypeSize::isKnownGE(
               info.getRegSizeInBits(*written),
               type->isPointerTy()
                   ? llvm::TypeSize::getFixed(machine.getPointerSizeInBits(
                         type->getPointerAddressSpace()))
                   : type->getPrimitiveSizeInBits());
  }

  /// Of two instructions with opposite predicates only one runs, so such a
  /// write does not count.
  std::optional<uint32_t> inputReadAfter(uint32_t output) const {
    std::optional<uint32_t> found;
    size_t firstReader = flow.end();
    for (uint32_t input = 0; input < operands.size(); ++input) {
      if (!canShare(output, input))
        continue;
      SmallVector<size_t> afterWrites;
      for (const AsmStep &step : flow.steps)
        if (overlaps(step.writes, output) && !step.isConditional &&
            !copiesWhole(step, input))
          afterWrites.append(step.successors);
      llvm::BitVector later = flow.reachableFrom(afterWrites);
      for (size_t index = 0; index < firstReader; ++index)
        if (later[index] && overlaps(flow.steps[index].reads, input)) {
          firstReader = index;
          found = input;
        }
    }
    return found;
  }

  const llvm::TargetMachine &machine;
  AsmFlow flow;
  const AsmAllocation &allocation;
  StringRef written;
  ArrayRef<Constraint> constraints;
  SmallVector<AsmOperand> operands;
};

} // namespace

std::optional<AsmReading> readInstructions(const llvm::TargetMachine &machine,
                                           const PrintedAsm &printed,
                                           StringRef written,
                                           ArrayRef<Constraint> constraints) {
  std::optional<AsmReading> reading;
  parseAsm(machine, printed.text,
           printed.statement.getDialect() == llvm::InlineAsm::AD_Intel,
           [&](const ParsedAsm &code) {
             reading =
                 InstructionReader(machine, code, printed, written, constraints)
                     .read();
           });
  return reading;
}

} // namespace llvmlsp
