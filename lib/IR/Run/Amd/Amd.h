// AMD's operations, except those on matrices.
#pragma once

#include "Run/Gpu/Warps.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/TargetParser/TargetParser.h"

namespace llvmlsp::run {

/// Each returns nothing for a function that it does not know.
Builtin findAmdOperation(const llvm::Function &declaration);
Builtin findAmdPosition(const llvm::Function &declaration);
Builtin findAmdWait(const llvm::Function &declaration);
Builtin findAmdWaveOperation(const llvm::Function &declaration);
Builtin findAmdBufferOperation(const llvm::Function &declaration);
Builtin findAmdArithmetic(const llvm::Function &declaration);
/// The functions that OCML has in common with C are in the library.
Builtin findInOcml(const llvm::Function &declaration);

/// Replaces a function's inline asm by intrinsics, where the asm only waits.
void prepareAmdCode(llvm::Function &function);

/// Returns the name of the chip whose code calls `declaration`, which may be
/// empty.
StringRef nameOfChipCalling(const llvm::Function &declaration);
/// Returns that chip's version, which is 0 for an unknown chip.
llvm::AMDGPU::IsaVersion chipCalling(const llvm::Function &declaration);

/// The part of an access that lies within its buffer resource.
struct BufferReach {
  Cell pointer;
  uint64_t bytes = 0;
};

/// `offsets` are the lane's and the wave's. The run ends if one of them is
/// tainted.
BufferReach reachInBuffer(Machine &machine, Datum resource,
                          ArrayRef<Datum> offsets, uint64_t bytes,
                          uint32_t immediate = 0);

} // namespace llvmlsp::run
