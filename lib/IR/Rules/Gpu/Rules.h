#pragma once

#include "Rules/Memory/BodyCheck.h"

namespace llvmlsp {

void checkAddressSpaceCast(BodyCheck &check, mlir::LLVM::AddrSpaceCastOp cast);
/// For a call or an asm statement.
void checkConvergence(BodyCheck &check, mlir::Operation *op);

} // namespace llvmlsp
