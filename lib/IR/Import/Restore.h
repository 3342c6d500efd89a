// Makes up for faults of MLIR's importer. Above all, the importer leaves out
// some things that the dialect can hold.
#pragma once

namespace llvm {
class GlobalValue;
class Instruction;
class Module;
} // namespace llvm

namespace mlir {
class Operation;
namespace LLVM {
class ModuleImport;
} // namespace LLVM
} // namespace mlir

namespace llvmlsp {

/// Removes the static members of classes from debug information of DWARF 5.
/// Once imported, they would translate back to invalid LLVM IR.
void dropStaticMembers(llvm::Module &module);

void restoreGlobal(const llvm::GlobalValue &global, mlir::Operation *op);

/// Must be called while `importer` is in the function of `instruction`.
void restoreInstruction(const llvm::Instruction &instruction,
                        mlir::Operation *op,
                        mlir::LLVM::ModuleImport &importer);

} // namespace llvmlsp
