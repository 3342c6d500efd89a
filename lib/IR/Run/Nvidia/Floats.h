// What NVIDIA's operations on floats have in common.
#pragma once

#include "Run/Intrinsics/Lanes.h"
#include "Run/Nvidia/Opcode.h"

namespace llvmlsp::run {

/// Takes the rounding mode. The default is to the nearest.
llvm::RoundingMode takeRounding(Opcode &opcode);

/// Returns a zero of its sign for a subnormal number.
llvm::APFloat flushed(const llvm::APFloat &value);
/// Returns the NaN that PTX gives, which has all bits set but the sign.
llvm::APFloat canonicalNaN(const llvm::fltSemantics &semantics);

/// These read and set a float that is no wider than a `double`.
double doubleIn(Datum scalar);
void setNearest(Datum scalar, double value);

struct Extremum {
  bool isMaximum = false;
  /// If this is false, a NaN operand is ignored.
  bool keepsNaN = false;
  bool isOfMagnitudes = false;
  /// The result's sign is the exclusive or of the operands'.
  bool xorsSigns = false;
};

LaneFunction extremumLanes(Extremum form);

} // namespace llvmlsp::run
