#pragma once

#include "Messages/Plan.h"
#include "Translate/Lowering.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace llvmlsp {

/// What each op and value became.
class SourceMap {
public:
  /// Returns null for an instruction that no op asked for, such as a phi.
  mlir::Operation *opOf(const llvm::Instruction &instruction) const {
    return owners.lookup(&instruction);
  }
  llvm::Value *valueOf(mlir::Value value) const { return values.lookup(value); }

  void record(mlir::Operation *op, ArrayRef<llvm::Instruction *> instructions);
  void record(mlir::Value value, llvm::Value *translated) {
    values[value] = translated;
  }

private:
  /// The keys are never dereferenced, since the translator deletes some
  /// instructions.
  llvm::DenseMap<const llvm::Instruction *, mlir::Operation *> owners;
  llvm::DenseMap<mlir::Value, llvm::WeakTrackingVH> values;
};

/// The translator's result, which LLVM's verifier has not seen.
struct RawTranslation {
  std::unique_ptr<llvm::LLVMContext> context;
  /// The module is null if the translator refused. `errors` then says why.
  std::unique_ptr<llvm::Module> module;
  std::vector<mlir::Diagnostic> errors;
};

/// Translates a module that is known to be translatable, such as one that we
/// have made.
RawTranslation translateAsIs(mlir::Operation *module);

/// The only path from the user's verified ops to LLVM IR. It consumes the ops.
class Translation : public RawTranslation {
public:
  /// `scope` is a module or a `gpu.module` of `parsed`.
  Translation(ParsedSlice &parsed, mlir::Operation *scope, Plan plan,
              const TargetModel &targets);

  /// What the code is to be compiled for.
  Target target;
  /// If the lowering has failed, there is no `module`.
  Lowered lowered;
  /// Ops that have no translation. What holds them is left out or, for
  /// `Output`, there is no `module`.
  SmallVector<mlir::Operation *> obstacles;
  /// The ops that were translated apart from what holds them.
  SmallVector<mlir::Operation *> loose;
  /// The ops in whose place a preview has `poison`.
  SmallVector<mlir::Operation *> unexpanded;
  /// The map is empty for `Output`, and for a check that wants only the
  /// verdict.
  SourceMap sourceMap;

  /// Returns what LLVM's verifier says against `module`, under the target's
  /// triple.
  std::string verify() const;
  /// Returns the function, variable or alias that a top-level op became, or
  /// null.
  llvm::GlobalValue *globalOf(mlir::Operation *op) const;

private:
  /// Lowers the ops, and takes out what would stop the translator. Returns
  /// false if there is then nothing to translate.
  bool prepare(ParsedSlice &parsed, Plan::Goal goal,
               const TargetModel &targets);
};

} // namespace llvmlsp
