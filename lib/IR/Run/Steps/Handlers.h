// The handlers of steps. One that is quick does only the plain case of its
// instruction, and leaves all else to the general handler.
#pragma once

#include "Run/Machine/Machine.h"

#include "llvm/IR/Instructions.h"

/// Goes on with `next`, in a handler whose parameters have the usual names.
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

/// Does all of any instruction that is no call and no terminator.
const Step *generalStep(const Step *step, Cell *slots, Machine &machine);

/// `result = a`, for `number` cells.
Handler moveHandler(uint64_t cells);

/// Returns the quick step for one lane of arithmetic, a comparison, a cast or a
/// `select`, without its slots. It has no handler if there is none.
Step quickLane(const llvm::Instruction &instruction, const Shape &operand,
               const Shape &result);

/// `result = a + number`, and `result = a + b * number`, where `b` has `64 - c`
/// bits. They are for pointers of 64 bits.
Handler offsetHandler(llvm::GEPNoWrapFlags flags);
Handler indexHandler(llvm::GEPNoWrapFlags flags);

/// `result = *a` and `*a = b`, where `number` is the alignment less one. Each
/// returns null if there is no quick step for the shape.
Handler loadHandler(const llvm::LoadInst &load, const Shape &shape,
                    const Machine &machine);
Handler storeHandler(const Shape &shape, const Machine &machine);

/// In a terminator's step, `number` is the count of its block's instructions.
/// `b` and `c` are distances in steps.
const Step *jumpStep(const Step *step, Cell *slots, Machine &machine);
const Step *branchStep(const Step *step, Cell *slots, Machine &machine);
const Step *switchStep(const Step *step, Cell *slots, Machine &machine);
const Step *indirectBranchStep(const Step *step, Cell *slots, Machine &machine);
const Step *callStep(const Step *step, Cell *slots, Machine &machine);
const Step *returnStep(const Step *step, Cell *slots, Machine &machine);
const Step *resumeStep(const Step *step, Cell *slots, Machine &machine);

/// Tells the host of the site's result. For an argument, `number` is its index
/// plus one.
const Step *observeStep(const Step *step, Cell *slots, Machine &machine);

} // namespace llvmlsp::run
