// NVIDIA's operations: `llvm.nvvm.*`, what inline PTX leaves as
// `llvm.run.ptx.*`, and libdevice.
#pragma once

#include "Run/Gpu/Warps.h"
#include "Run/Intrinsics/Lanes.h"
#include "Run/Nvidia/Opcode.h"

namespace llvmlsp::run {

/// Each returns nothing for an operation that it does not know. These trust the
/// types, so they are for intrinsics and for signatures that have been checked.
Builtin findNvidiaRegister(Opcode &opcode);
Builtin findNvidiaBarrier(Opcode &opcode);
Builtin findNvidiaWarpOperation(Opcode &opcode);
Builtin findNvidiaAccess(Opcode &opcode);
Builtin findNvidiaArithmetic(Opcode &opcode);
Builtin findNvidiaConversion(Opcode &opcode);
Builtin findNvidiaBitOperation(Opcode &opcode);

/// These are for inline PTX too.
Builtin findNvidiaCopy(Opcode &opcode);
Builtin findNvidiaMbarrier(Opcode &opcode);
Builtin findNvidiaControl(Opcode &opcode);

/// Returns the step of a reduction or an atomic, such as `add` or `umin`.
LaneFunction findIntegerStep(StringRef name);

/// Returns the builtin for the intrinsic `llvm.nvvm.<name>`, on the types of
/// `declaration`.
Builtin findNvidiaIntrinsic(StringRef name, const llvm::Function &declaration);
/// The functions that libdevice has in common with C are in the library.
Builtin findInLibdevice(const llvm::Function &declaration);

Builtin findNvidiaOperation(const llvm::Function &declaration);

} // namespace llvmlsp::run
