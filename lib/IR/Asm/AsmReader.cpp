#include "Asm/AsmReader.h"

#include "Asm/Assembler.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

using llvm::MCRegister;

namespace {

using Registers = SmallVector<MCRegister, 4>;

class Reader {
public:
  Reader(const llvm::TargetMachine &machine, const ParsedAsm &code,
         ArrayRef<AsmOperand> operands, bool isIntel)
      : machine(machine), info(*machine.getMCRegisterInfo()), code(code),
        operands(operands), analysis(machine.getTarget().createMCInstrAnalysis(
                                machine.getMCInstrInfo())) {
    for (const AsmOperand &operand : operands) {
      // A reference to memory is made of the registers of its address.
      SmallVector<StringRef> words = {operand.spelling};
      if (operand.constraint->isIndirect)
        llvm::SplitString(operand.spelling, words, " ,+*()[]");
      Registers &own = registers.emplace_back();
      for (StringRef word : words)
        if (MCRegister found = registerNamed(machine, word, isIntel))
          own.push_back(found);
    }
  }

  AsmReading read() const {
    AsmReading reading;
    for (const llvm::MCInst &instruction : code.instructions)
      if (std::optional<AsmAccess> access = accessOf(instruction))
        reading.accesses.push_back(*access);
    for (uint32_t output = 0; output < operands.size(); ++output)
      if (std::optional<uint32_t> input =
              isUnguarded(output) ? inputReadAfter(output) : std::nullopt)
        reading.earlyWrites.push_back({output, *input});
    return reading;
  }

private:
  const llvm::MCInstrDesc &describe(const llvm::MCInst &instruction) const {
    return machine.getMCInstrInfo()->get(instruction.getOpcode());
  }

  /// Those among its operands for which `isWanted` holds.
  static Registers registersOf(const llvm::MCInst &instruction,
                               function_ref<bool(unsigned)> isWanted) {
    Registers found;
    for (auto [index, operand] : llvm::enumerate(instruction))
      if (operand.isReg() && operand.getReg() && isWanted(index))
        found.push_back(operand.getReg());
    return found;
  }

  bool overlaps(ArrayRef<MCRegister> some, uint32_t operand) const {
    return llvm::any_of(some, [&](MCRegister one) {
      return llvm::any_of(registers[operand], [&](MCRegister other) {
        return info.regsOverlap(one, other);
      });
    });
  }

  bool reads(const llvm::MCInst &instruction, uint32_t operand) const {
    const llvm::MCInstrDesc &description = describe(instruction);
    Registers used = registersOf(instruction, [&](unsigned index) {
      return index >= description.getNumDefs();
    });
    llvm::append_range(used, description.implicit_uses());
    return overlaps(used, operand);
  }

  /// Of two instructions with opposite predicates only one runs, so such a
  /// write does not count.
  bool writes(const llvm::MCInst &instruction, uint32_t operand) const {
    const llvm::MCInstrDesc &description = describe(instruction);
    Registers written = registersOf(instruction, [&](unsigned index) {
      return index < description.getNumDefs();
    });
    llvm::append_range(written, description.implicit_defs());
    return overlaps(written, operand) &&
           registersOf(instruction, [&](unsigned index) {
             return index < description.getNumOperands() &&
                    description.operands()[index].isPredicate();
           }).empty();
  }

  std::optional<AsmAccess> accessOf(const llvm::MCInst &instruction) const {
    const llvm::MCInstrDesc &description = describe(instruction);
    if (!description.mayLoad() && !description.mayStore())
      return std::nullopt;
    // Only some targets say which operands are the address.
    auto isMemory = [](const llvm::MCOperandInfo &each) {
      return each.OperandType == llvm::MCOI::OPERAND_MEMORY;
    };
    bool isTold = llvm::any_of(description.operands(), isMemory);
    Registers address = registersOf(instruction, [&](unsigned index) {
      return index >= description.getNumDefs() &&
             index < description.getNumOperands() &&
             (!isTold || isMemory(description.operands()[index]));
    });
    SmallVector<uint32_t, 2> inputs, pointers;
    for (uint32_t index = 0; index < operands.size(); ++index) {
      if (!operands[index].constraint->takesOperand() ||
          !overlaps(address, index))
        continue;
      if (operands[index].constraint->isIndirect)
        return std::nullopt;
      (operands[index].isPointer ? pointers : inputs).push_back(index);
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

  /// A result that has no `&`, and no input tied to it.
  bool isUnguarded(uint32_t output) const {
    const Constraint &constraint = *operands[output].constraint;
    return constraint.givesResult() && !constraint.isEarlyClobber &&
           llvm::none_of(operands, [&](const AsmOperand &each) {
             return llvm::is_contained(each.constraint->codes,
                                       std::to_string(output));
           });
  }

  /// Whether the allocator may give both one register.
  bool canShare(uint32_t output, uint32_t input) const {
    auto isFixed = [&](uint32_t operand) {
      return llvm::all_of(operands[operand].constraint->codes,
                          [](StringRef code) { return code.starts_with("{"); });
    };
    bool isTied =
        llvm::any_of(operands[input].constraint->codes, [](StringRef code) {
          return !code.empty() && llvm::isDigit(code.front());
        });
    if (!operands[input].constraint->takesOperand() || isTied ||
        (isFixed(output) && isFixed(input)))
      return false;
    auto isIn = [&](const llvm::MCRegisterClass &group, uint32_t operand) {
      return overlaps(llvm::to_vector_of<MCRegister>(group), operand);
    };
    const llvm::MCRegisterClass *widest = nullptr;
    for (const llvm::MCRegisterClass &group : info.regclasses())
      if (group.isAllocatable() && !registers[output].empty() &&
          group.contains(registers[output].front()) &&
          (!widest || group.getNumRegs() > widest->getNumRegs()))
        widest = &group;
    return widest && isIn(*widest, input);
  }

  SmallVector<size_t, 2> successorsOf(size_t index) const {
    const llvm::MCInst &instruction = code.instructions[index];
    SmallVector<size_t, 2> next;
    if (!describe(instruction).isBarrier() &&
        !(analysis && analysis->isUnconditionalBranch(instruction)))
      next.push_back(index + 1);
    for (const llvm::MCOperand &operand : instruction)
      if (const auto *symbol =
              operand.isExpr()
                  ? llvm::dyn_cast<llvm::MCSymbolRefExpr>(operand.getExpr())
                  : nullptr;
          symbol && code.labels.contains(&symbol->getSymbol()))
        next.push_back(code.labels.lookup(&symbol->getSymbol()));
    llvm::erase(next, code.instructions.size());
    return next;
  }

  std::optional<uint32_t> inputReadAfter(uint32_t output) const {
    llvm::SetVector<size_t> later;
    for (auto [index, instruction] : llvm::enumerate(code.instructions))
      if (writes(instruction, output))
        later.insert_range(successorsOf(index));
    // The set grows under the loop.
    for (size_t i = 0; i < later.size(); ++i) {
      for (uint32_t input = 0; input < operands.size(); ++input)
        if (reads(code.instructions[later[i]], input) &&
            canShare(output, input))
          return input;
      later.insert_range(successorsOf(later[i]));
    }
    return std::nullopt;
  }

  const llvm::TargetMachine &machine;
  const llvm::MCRegisterInfo &info;
  const ParsedAsm &code;
  ArrayRef<AsmOperand> operands;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis;
  /// For each operand.
  SmallVector<Registers> registers;
};

} // namespace

AsmReading readInstructions(const llvm::TargetMachine &machine, StringRef text,
                            ArrayRef<AsmOperand> operands, bool isIntel) {
  AsmReading reading;
  parseAsm(machine, text, isIntel, [&](const ParsedAsm &code) {
    reading = Reader(machine, code, operands, isIntel).read();
  });
  return reading;
}

} // namespace llvmlsp
