#pragma once

#include "Translate/Translation.h"

#include "mlir/IR/BuiltinOps.h"

namespace llvmlsp {

/// An imported module's translation back to LLVM IR.
struct RoundTrip : RawTranslation {
  /// What each global and instruction of the original has become. The value is
  /// null if the translator has folded it away, and there is no entry if it has
  /// been dropped.
  llvm::DenseMap<const llvm::Value *, llvm::Value *> counterparts;
};

/// MLIR's import of a module, which remembers the op that each instruction has
/// become.
class TracedImport {
public:
  /// The importer destroys its input, so it is given `copy`, which must be read
  /// from the same text as `original`.
  TracedImport(const llvm::Module &original, std::unique_ptr<llvm::Module> copy,
               mlir::MLIRContext &context);

  /// The module is verified, or else null.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Why there is no `module`.
  std::string error;

  /// Translates `text`, the printed form of `module`, since that is what the
  /// user gets.
  RoundTrip translateBack(StringRef text) const;

private:
  const llvm::Module &original;
  /// The symbol of each global of the original, which may have had no name.
  llvm::DenseMap<const llvm::GlobalValue *, std::string> symbols;
  llvm::DenseMap<mlir::Operation *, const llvm::Instruction *> origins;
};

} // namespace llvmlsp
