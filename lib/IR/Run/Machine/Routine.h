// A function, decoded into a flat array of steps on numbered slots.
#pragma once

#include "Run/Values/Datum.h"

#include <deque>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace llvmlsp::run {

class Machine;
struct CallPlan;
struct Step;

/// Where a cell is in a frame. It counts bytes, which saves a shift at each
/// use.
using Slot = uint32_t;

constexpr Slot slotAfter(Slot slot, uint64_t cells) {
  return static_cast<Slot>(slot + cells * sizeof(Cell));
}

inline Cell &cellAt(Cell *slots, Slot slot) {
  return *reinterpret_cast<Cell *>(reinterpret_cast<char *>(slots) + slot);
}

struct Operand {
  const Shape *shape = nullptr;
  Slot slot = 0;

  Datum in(Cell *slots) const { return {shape, &cellAt(slots, slot)}; }
};

/// What the steps of one instruction need when they leave their quick path.
struct Site {
  const llvm::Instruction *instruction = nullptr;
  Operand result = {};
  /// The operands are in the instruction's order, without blocks. A call's
  /// callee is last.
  SmallVector<Operand, 3> operands = {};
  /// For a terminator other than `br`, the distance in steps to each successor.
  SmallVector<uint32_t, 0> edges = {};
  /// For a switch: each value with its edge, sorted.
  std::vector<std::pair<uint64_t, uint32_t>> cases = {};
  /// For a call: the plan for its last callee.
  mutable const CallPlan *plan = nullptr;
  /// The call is known to have no other callee.
  mutable bool isDirect = false;

  SmallVector<Datum, 8> operandsIn(Cell *slots) const {
    return llvm::map_to_vector<8>(
        operands, [&](const Operand &operand) { return operand.in(slots); });
  }
};

/// Executes a step and, if the compiler supports guaranteed tail calls, the
/// following steps. Returns the step to do next, or null once the outermost
/// call has returned.
using Handler = const Step *(*)(const Step *step, Cell *slots,
                                Machine &machine);

/// What `a`, `b`, `c` and `number` mean is up to the handler.
struct Step {
  Handler run = nullptr;
  Slot result = 0, a = 0, b = 0, c = 0;
  uint64_t number = 0;
  const Site *site = nullptr;
};

struct Routine {
  const llvm::Function *function = nullptr;
  std::vector<Step> steps = {};
  std::deque<Site> sites = {};
  SmallVector<Operand> parameters = {};
  /// The slots of a new frame, with the constants in their places.
  std::vector<Cell> fresh = {};
  /// Frames that have returned, whose constants need not be copied again.
  std::vector<std::unique_ptr<Cell[]>> spareSlots = {};
};

std::unique_ptr<Routine> decode(const llvm::Function &function,
                                Machine &machine);

} // namespace llvmlsp::run
