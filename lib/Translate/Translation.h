#pragma once

#include "lib/Parse/ParsedSlice.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace llvmlsp {

/// What each op and value became.
class SourceMap {
public:
  /// Null for an instruction that no op asked for, such as a phi.
  mlir::Operation *opOf(const llvm::Instruction &instruction) const {
    return owners.lookup(&instruction);
  }
  llvm::Value *valueOf(mlir::Value value) const { return values.lookup(value); }

  void record(mlir::Operation *op, ArrayRef<llvm::Instruction *> instructions);
  void record(mlir::Value value, llvm::Value *translated) {
    values[value] = translated;
  }

private:
  /// The keys are never followed: the translator deletes some instructions.
  llvm::DenseMap<const llvm::Instruction *, mlir::Operation *> owners;
  llvm::DenseMap<mlir::Value, llvm::WeakTrackingVH> values;
};

/// The translator's result, which LLVM's verifier has not seen.
struct Translation {
  std::unique_ptr<llvm::LLVMContext> context;
  /// Null if the translator refused; `errors` then says why.
  std::unique_ptr<llvm::Module> module;
  std::vector<mlir::Diagnostic> errors;
  SourceMap sourceMap;

  /// The function, variable or alias that a top-level op became, or null.
  llvm::GlobalValue *globalOf(mlir::Operation *op) const;
};

/// Leaves the source map empty.
Translation translate(mlir::Operation *module);
/// Gives the same IR, fills the source map, and keeps `currentProgress` on the
/// op.
Translation translateTraced(const ParsedSlice &parsed, mlir::Operation *module);

} // namespace llvmlsp
