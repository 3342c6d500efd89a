// The handlers of steps. A quick handler does only the plain case of its
// instruction, and leaves everything else to the general handler.
#pragma once

#include "Run/Machine/Machine.h"

#include "llvm/IR/Instructions.h"

/// Continues with `next`, in a handler whose parameters have the usual names.
#if __has_cpp_attribute(clang::musttail)
#define GO_ON(next)                                                            \
  do {                                                                         \
    const Step *following = (next);                                            \
    [[clang::musttail]] return following->run(following, slots, machine);      \
  } while (false)
#define HAND_TO(handler)                                                       \
  [[clang::musttail]] return handler(step, slots, machine)
#else
#define GO_ON(next) return (next)
#define HAND_TO(handler) return handler(step, slots, machine)
#endif

namespace llvmlsp::run {

/// Extends the sign of a number that has `64 - spare` bits.
inline int64_t signedValue(uint64_t bits, unsigned spare) {
  return static_cast<int64_t>(bits << spare) >> spare;
}

template <typename Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;

template <typename Real>
Real realIn(const Cell &cell) {
  return std::bit_cast<Real>(static_cast<BitsOf<Real>>(cell.bits));
}

template <typename Real>
Cell cellOf(Real value) {
  return {std::bit_cast<BitsOf<Real>>(value)};
}

/// The general handler, which executes any intrinsic, and any instruction that
/// is not a terminator.
const Step *generalStep(const Step *step, Cell *slots, Machine &machine);

/// Returns the handler for `result = a`, on `number` cells.
Handler moveHandler(uint64_t cells);
/// Returns the handler for the first of `moves` steps that each move one cell,
/// which does them all and the jump after them. There are 1 to 4.
Handler edgeHandler(size_t moves);

/// Returns the quick step for one lane of arithmetic, a comparison, a cast or a
/// `select`, without its slots. It has no handler if there is none.
Step quickLane(const llvm::Instruction &instruction, const Shape &operand,
               const Shape &result);

/// Like `quickLane`, but for an intrinsic.
Step quickIntrinsicLane(const llvm::CallBase &call, const Shape &lane);
/// Returns the handler for a comparison's quick step that does the branch
/// after it too.
Handler branchingHandler(const llvm::ICmpInst &comparison);

/// How a step computes an address.
enum class Addressing : uint8_t {
  /// The address is `a`.
  Direct,
  /// `result = a + number`.
  Offset,
  /// `result = a + b * number`, where `b` has `64 - c` bits.
  Index,
};

/// The pointer has a `width` of 32 or 64 bits.
Handler addressHandler(const llvm::GetElementPtrInst &gep,
                       Addressing addressing, uint64_t width);

/// `result = *a` or `*a = b`, where `number` is the alignment less one and `c`
/// the number of lanes. Unless it is `Direct`, the handler is for the step
/// before, which makes the address, and does both. Returns null if there is no
/// quick step for the shape.
Handler accessHandler(const llvm::Instruction &access, const Shape &shape,
                      Addressing addressing, const Machine &machine);

/// `result` is a new stack slot of `a * number` bytes, which is dead until its
/// lifetime starts if `b` is set.
const Step *allocaStep(const Step *step, Cell *slots, Machine &machine);
/// `a` is the slot whose lifetime starts if `b` is set, and else ends.
const Step *lifetimeStep(const Step *step, Cell *slots, Machine &machine);

/// The distance is in bytes, which saves a multiplication in every jump.
inline const Step *stepAt(const Step *from, Slot distance) {
  return reinterpret_cast<const Step *>(reinterpret_cast<const char *>(from) +
                                        static_cast<int32_t>(distance));
}

/// Charges the instructions of a terminator's block to the fuel. Returns false
/// if the terminator's own handler must get more fuel.
inline bool countBlockQuickly(const Step *step, Machine &machine) {
  int64_t left = machine.fuel - static_cast<int64_t>(step->number);
  if (LLVM_UNLIKELY(left < 0))
    return false;
  machine.fuel = left;
  return true;
}

/// In a terminator's step, `number` is the count of its block's instructions.
/// `b` and `c` are distances for `stepAt`.
const Step *jumpStep(const Step *step, Cell *slots, Machine &machine);
const Step *branchStep(const Step *step, Cell *slots, Machine &machine);
const Step *switchStep(const Step *step, Cell *slots, Machine &machine);
const Step *indirectBranchStep(const Step *step, Cell *slots, Machine &machine);
const Step *callStep(const Step *step, Cell *slots, Machine &machine);
const Step *returnStep(const Step *step, Cell *slots, Machine &machine);
const Step *resumeStep(const Step *step, Cell *slots, Machine &machine);

/// Tells the host of the site's result. For an argument, `number` is its index
/// plus one. For the start of a block, `a` is 1.
const Step *observeStep(const Step *step, Cell *slots, Machine &machine);

} // namespace llvmlsp::run
