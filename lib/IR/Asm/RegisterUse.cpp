#include "Asm/RegisterUse.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/MC/MCInstrDesc.h"

#include <set>

namespace llvmlsp {

using llvm::MCRegister;

namespace {

/// Whether the opcode is one of the operations, in any target's spelling. No
/// description says what an instruction computes.
bool isOneOf(StringRef opcode, ArrayRef<StringRef> operations) {
  return llvm::any_of(
      std::initializer_list<StringRef>{"", "t", "t2", "V_", "S_", "V", "P",
                                       "VP", "F", "VF", "I"},
      [&](StringRef prefix) {
        return opcode.starts_with(prefix) &&
               llvm::any_of(operations, [&](StringRef operation) {
                 return opcode.drop_front(prefix.size()).starts_with(operation);
               });
      });
}

/// Whether the result depends on all of the destination that it reads. Many
/// other instructions read theirs only to keep a part of it, as `movk`,
/// `sqrtsd`, `cmov` and masked ones do, or only in some cases, as `cpuid` does.
bool isArithmetic(StringRef opcode) {
  return isOneOf(opcode,
                 {"ADD", "ADC", "SUB", "SBB",   "SBC", "MUL", "MADD",
                  "MLA", "DIV", "AND", "OR",    "XOR", "EOR", "INC",
                  "DEC", "NEG", "NOT", "SHL",   "SHR", "SAR", "SLL",
                  "SRL", "SRA", "ROL", "BSWAP", "ROR", "REV", "CRC32"}) &&
         !isOneOf(opcode, {"SHLD", "SHRD", "SHRN", "ADDHN", "SUBHN"}) &&
         !opcode.ends_with("k") && !opcode.ends_with("k_Int");
}

size_t countReads(const AsmStep &step, MCRegister whole,
                  const AsmAllocation &allocation) {
  return llvm::count_if(step.reads, [&](MCRegister each) {
    return allocation.overlap(each, whole);
  });
}

/// Whether the step reads no other register in which the compiler keeps values.
bool readsOnly(const AsmStep &step, ArrayRef<MCRegister> registers,
               const AsmAllocation &allocation) {
  return !step.description.mayLoad() &&
         llvm::all_of(step.reads, [&](MCRegister each) {
           return allocation.overlap(each, registers) ||
                  allocation.reserved[each.id()];
         });
}

/// Follows the value that one register has on entry.
class EntryValueTracker {
public:
  EntryValueTracker(MCRegister whole, const AsmFlow &flow,
                    const AsmAllocation &allocation)
      : whole(whole), flow(flow), allocation(allocation),
        states(flow.end() + 1) {}

  /// Whether a step may give the register that value.
  bool mayBeRestored() {
    states.front() = State{.isInRegister = true};
    for (SmallVector<size_t> waiting = {0}; !waiting.empty();) {
      size_t index = waiting.pop_back_val();
      if (index == flow.end())
        continue;
      State state = *states[index];
      if (mayRestore(index, state))
        return true;
      advance(index, state);
      for (size_t next : flow.steps[index].successors)
        if (merge(states[next], state))
          waiting.push_back(next);
    }
    return false;
  }

private:
  /// Where the value, or something that is computed from it, may be.
  struct State {
    bool isInRegister = false;
    bool isInMemory = false;
    std::set<MCRegister> otherRegisters = {};
    /// The steps that may have updated it in its own register.
    std::set<size_t> updates = {};

    bool operator==(const State &) const = default;
  };

  static bool merge(std::optional<State> &known, const State &more) {
    State merged = known.value_or(State());
    merged.isInRegister |= more.isInRegister;
    merged.isInMemory |= more.isInMemory;
    llvm::set_union(merged.otherRegisters, more.otherRegisters);
    llvm::set_union(merged.updates, more.updates);
    return std::exchange(known, merged) != merged;
  }

  /// `xor r, r` gives zero, whatever the register holds.
  bool readsOwn(const AsmStep &step, const State &state) const {
    size_t count = countReads(step, whole, allocation);
    return state.isInRegister && count > 0 &&
           (count != 2 || !isOneOf(step.opcode, {"XOR", "EOR", "SUB"}));
  }

  bool readsCopy(const AsmStep &step, const State &state) const {
    const llvm::MCInstrDesc &description = step.description;
    if (state.isInMemory && (description.mayLoad() || step.hasUnknownEffects))
      return true;
    return llvm::any_of(state.otherRegisters, [&](MCRegister each) {
      return allocation.overlap(each, step.reads);
    });
  }

  /// Whether the step may change nothing, as `mov r, r`, `or r, r` and `add $0,
  /// r` may, but not `neg r` or `add r, r`.
  bool mayBeIdentity(const AsmStep &step) const {
    // The third operand of x86's `lea` is the scale, which is never zero.
    constexpr size_t kScale = 2;
    bool hasNumber = false;
    for (auto [index, operand] : llvm::enumerate(step.instruction)) {
      if (operand.isReg() ||
          (index == kScale && step.opcode.starts_with("LEA")) ||
          (index < step.description.getNumOperands() &&
           step.description.operands()[index].isPredicate()))
        continue;
      if (!operand.isImm() || operand.getImm() != 0)
        return false;
      hasNumber = true;
    }
    bool isUnaryInPlace =
        !hasNumber && countReads(step, whole, allocation) == 1 &&
        step.description.getOperandConstraint(1, llvm::MCOI::TIED_TO) == 0;
    bool isWithItself = countReads(step, whole, allocation) > 1 &&
                        isOneOf(step.opcode, {"ADD", "MUL"});
    return !isUnaryInPlace && !isWithItself && !step.description.mayStore() &&
           readsOnly(step, whole, allocation);
  }

  /// Whether the updates and the step cannot cancel out: they add one constant
  /// again and again, or add constants and shift bits out at one end.
  bool moveOneWay(size_t index, const State &state) const {
    const AsmStep *shift = nullptr, *offset = nullptr;
    bool offsetsDiffer = false;
    auto numbersOf = [](const AsmStep &step) {
      SmallVector<int64_t, 2> numbers;
      for (const llvm::MCOperand &operand : step.instruction)
        if (operand.isImm())
          numbers.push_back(operand.getImm());
      return numbers;
    };
    std::set<size_t> all = state.updates;
    all.insert(index);
    for (size_t each : all) {
      const AsmStep &step = flow.steps[each];
      bool isAlone = readsOnly(step, whole, allocation) &&
                     !step.description.mayStore() && !mayBeIdentity(step);
      bool writesAddressBack =
          (step.opcode.ends_with("post") || step.opcode.ends_with("pre")) &&
          allocation.overlap(whole, step.instruction.begin()->getReg()) &&
          !llvm::is_contained(numbersOf(step), 0);
      if (isAlone &&
          isOneOf(step.opcode, {"SHL", "SHR", "SAR", "SLL", "SRL", "SRA"})) {
        if (shift && shift->opcode != step.opcode)
          return false;
        shift = &step;
      } else if (writesAddressBack ||
                 (isAlone &&
                  isOneOf(step.opcode, {"ADD", "SUB", "INC", "DEC"}))) {
        offsetsDiffer |= offset && (offset->opcode != step.opcode ||
                                    numbersOf(*offset) != numbersOf(step));
        offset = &step;
      } else {
        return false;
      }
    }
    return shift || !offsetsDiffer;
  }

  /// One update may undo another, but repeating one undoes nothing.
  bool mayRestore(size_t index, const State &state) const {
    const AsmStep &step = flow.steps[index];
    return allocation.overlap(whole, step.writes) &&
           (readsCopy(step, state) ||
            (readsOwn(step, state) &&
             ((state.updates.size() > state.updates.count(index) &&
               !moveOneWay(index, state)) ||
              mayBeIdentity(step))));
  }

  void advance(size_t index, State &state) const {
    const AsmStep &step = flow.steps[index];
    bool isUpdate = readsOwn(step, state);
    if (isUpdate || readsCopy(step, state)) {
      state.isInMemory |= step.description.mayStore() || step.hasUnknownEffects;
      for (MCRegister written : step.writes)
        if (!allocation.overlap(written, whole))
          state.otherRegisters.insert(written);
    }
    if (!allocation.overlap(whole, step.writes))
      return;
    if (isUpdate) {
      state.updates.insert(index);
    } else if (!step.isConditional) {
      state.isInRegister = false;
      state.updates.clear();
    }
  }

  MCRegister whole;
  const AsmFlow &flow;
  const AsmAllocation &allocation;
  /// The state before each step, once that has been reached.
  std::vector<std::optional<State>> states;
};

/// Whether the step's result depends on what the registers hold.
bool computesWith(const AsmStep &step, ArrayRef<MCRegister> registers,
                  const AsmAllocation &allocation) {
  // Reading one register twice is an idiom for making a constant, as in
  // `pcmpeqd r, r`.
  if (llvm::none_of(registers, [&](MCRegister each) {
        return countReads(step, each, allocation) == 1;
      }))
    return false;
  // `and $0, r` and `or $-1, r` make constants too.
  if (allocation.overlap(registers, step.writes))
    return isArithmetic(step.opcode) &&
           !(isOneOf(step.opcode, {"AND", "OR"}) &&
             readsOnly(step, registers, allocation));
  // A push only keeps the value for later.
  bool isPush = step.description.mayStore() &&
                llvm::any_of(step.writes, [&](MCRegister each) {
                  return allocation.reserved[each.id()];
                });
  return !isPush && !step.hasUnknownEffects;
}

} // namespace

bool isCopy(const AsmStep &step, ArrayRef<MCRegister> sources,
            const AsmAllocation &allocation) {
  if (sources.size() != 1 || step.instruction.size() == 0 ||
      !step.instruction.begin()->isReg() ||
      !allocation.overlap(sources, step.reads) ||
      !readsOnly(step, sources, allocation))
    return false;
  // Some targets spell a move as an operation with zero, or with itself.
  return step.description.isMoveReg() ||
         llvm::is_contained({"C_MV", "LR", "LGR"}, step.opcode) ||
         (llvm::is_contained({"ORRXrs", "ORRWrs", "ADDI", "OR", "OR8"},
                             step.opcode) &&
          llvm::all_of(step.instruction, [](const llvm::MCOperand &operand) {
            return operand.isReg() || (operand.isImm() && !operand.getImm());
          }));
}

std::optional<size_t> lastingWriteOf(MCRegister whole, const AsmFlow &flow,
                                     const AsmAllocation &allocation) {
  llvm::BitVector reachable = flow.reachableFrom(0);
  for (auto [index, step] : llvm::enumerate(flow.steps))
    if (reachable[index] && allocation.overlap(whole, step.writes) &&
        flow.reachableFrom(index)[flow.end()])
      return EntryValueTracker(whole, flow, allocation).mayBeRestored()
                 ? std::nullopt
                 : std::optional(index);
  return std::nullopt;
}

std::optional<size_t> readOnEntryOf(const AsmAllocation::Operand &operand,
                                    const AsmFlow &flow,
                                    const AsmAllocation &allocation) {
  // Only a fixed register can be set by a step that does not name it.
  auto maySet = [&](size_t index) {
    const AsmStep &step = flow.steps[index];
    return allocation.overlap(operand.registers, step.writes) ||
           (step.hasUnknownEffects &&
            (!operand.choices ||
             allocation.overlap(operand.registers, step.reads)));
  };
  llvm::BitVector unset = flow.reachableFrom(0, maySet);
  for (size_t reader : unset.set_bits()) {
    if (reader == flow.end() ||
        !computesWith(flow.steps[reader], operand.registers, allocation))
      continue;
    // If one path to the reader sets the operand, the others may never be
    // taken.
    llvm::BitVector before =
        flow.reachableFrom(0, [&](size_t index) { return index == reader; });
    SmallVector<size_t> setters;
    for (size_t index : before.set_bits())
      if (index != reader && index != flow.end() && maySet(index))
        setters.push_back(index);
    if (!flow.reachableFrom(setters)[reader])
      return reader;
  }
  return std::nullopt;
}

} // namespace llvmlsp
