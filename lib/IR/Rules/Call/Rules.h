// The rules on calls, and on what C's library makes of them.
#pragma once

#include "Rules/BodyCheck.h"

namespace llvmlsp {

/// For a direct call to an external function. True if its declaration is wrong.
bool checkCallOfPrototype(BodyCheck &check, mlir::CallOpInterface call,
                          mlir::LLVM::LLVMFuncOp callee);
/// For any other such call.
void checkStrings(BodyCheck &check, mlir::CallOpInterface call,
                  mlir::LLVM::LLVMFuncOp callee);
void checkFormat(BodyCheck &check, mlir::CallOpInterface call,
                 mlir::LLVM::LLVMFuncOp callee);

/// The bytes from where `pointer` points, to the end of a constant that the
/// slice spells out.
std::optional<StringRef> constantTextAt(MemoryModel &memory,
                                        mlir::Value pointer);
/// For an argument that C reads up to a NUL.
void checkTerminated(BodyCheck &check, mlir::OpOperand &argument);

} // namespace llvmlsp
