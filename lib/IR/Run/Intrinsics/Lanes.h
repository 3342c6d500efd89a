// Pure functions of scalars, which a call applies to each lane.
#pragma once

#include "Run/Machine/Machine.h"

#include "llvm/IR/Intrinsics.h"

namespace llvmlsp::run {

/// One lane of a call.
struct Lanes {
  Machine &machine;
  /// None of the operands is tainted.
  ArrayRef<Datum> in;
  /// There are several results if the call returns a struct.
  ArrayRef<Datum> out;

  llvm::APInt integer(size_t index) const { return in[index].integer(); }
  llvm::APFloat real(size_t index) const { return in[index].real(); }
  template <typename Value>
  void give(const Value &value) const {
    out.front().set(value);
  }
  /// See `Taints::poison`.
  void givePoison(const char *reason, size_t operands) const {
    out.front().spoil(machine.poison(reason, in.take_front(operands)));
  }
};

using LaneFunction = std::function<void(const Lanes &)>;

/// A taint of an operand goes to the results, and `function` is not called.
void applyToLane(const LaneFunction &function, const Lanes &lanes);
/// Returns a builtin that applies `function` to each lane, and honours the
/// call's fast-math flags.
Builtin laneWise(LaneFunction function);

LaneFunction lanesOfBinary(unsigned opcode);

/// Evaluates an intrinsic on integers that are partly unset, if some bits of
/// its result may be known all the same. Returns whether it has done so.
bool keepSetBits(llvm::Intrinsic::ID id, const Lanes &lanes);

/// Each returns nothing for what it does not know.
LaneFunction findIntegerLanes(llvm::Intrinsic::ID id);
/// `name` is that of C's function on `double`, or of the intrinsic without its
/// `llvm.` and its types.
LaneFunction findMathsLanes(StringRef name);
/// Returns the kinds of that function in C, as `Catalogue::add` takes them.
StringRef mathsKindsOf(StringRef name);
LaneFunction findLanes(llvm::Intrinsic::ID id);

Builtin findVectorIntrinsic(llvm::Intrinsic::ID id);
Builtin findPredicatedIntrinsic(llvm::Intrinsic::ID id);
Builtin findMemoryIntrinsic(llvm::Intrinsic::ID id);

/// Returns the operation that a reduction folds its lanes with, or nothing.
LaneFunction stepOfReduction(llvm::Intrinsic::ID id);

} // namespace llvmlsp::run
