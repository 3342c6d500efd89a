// The rules on calls, and on what C's library makes of them.
#pragma once

#include "Rules/BodyCheck.h"

namespace llvmlsp {

/// Whether libc-prototype reports the type of this declaration.
bool hasWrongPrototype(RuleContext &context, mlir::LLVM::LLVMFuncOp function);

/// These two are for a direct call to any other declaration.
void checkFormat(BodyCheck &check, const Call &call);
void checkStrings(BodyCheck &check, const Call &call);

/// Returns the bytes from where `pointer` points, to the end of a constant that
/// the slice spells out.
std::optional<StringRef> constantTextAt(MemoryModel &memory,
                                        mlir::Value pointer);
/// Checks an argument that C reads up to a NUL.
void checkTerminated(BodyCheck &check, mlir::OpOperand &argument);

} // namespace llvmlsp
