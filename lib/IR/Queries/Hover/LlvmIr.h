#pragma once

#include "Queries/Hover/Sections.h"
#include "Translate/Excerpt.h"
#include "Translate/Translation.h"

namespace llvmlsp {

/// The translation of one module of a slice, as Markdown for each of its parts.
/// What would differ from the real translation is withheld, with the reason.
class TranslationDisplay {
public:
  /// The constructor consumes the ops of `module`.
  TranslationDisplay(HoverContext &context, mlir::Operation *module);

  std::string ofValue(mlir::Value written);
  std::string ofOp(mlir::Operation *written);

private:
  void findParts();
  void withholdAlteredOps();
  void withholdUsers(mlir::Value altered, StringRef reason);
  /// Says why `op` has no IR to show. Returns an empty string if it has some.
  std::string explainAbsence(mlir::Operation *op) const;
  void showOp(mlir::Operation *op, Markdown &out);
  void showGlobal(mlir::Operation *op, Markdown &out);
  std::string finish(Markdown &out) const;
  size_t segmentOf(mlir::Operation *op) const;
  const llvm::Value *valueOf(mlir::Value written) const;

  HoverContext &context;
  ParsedSlice &parsed;
  Translation translation;
  const Lowered &lowered;
  Excerpts excerpts;

  // The keys of these maps are written ops.
  llvm::DenseMap<mlir::Operation *, const llvm::GlobalValue *> globals;
  llvm::DenseMap<mlir::Operation *, SmallVector<const llvm::Instruction *, 1>>
      instructions;
  /// These ops may have instructions even if none is known: OpenMP's, and those
  /// in the region of another op.
  llvm::DenseSet<mlir::Operation *> untraced;
  /// The ops that the translator did not get as they are written, and why not.
  llvm::DenseMap<mlir::Operation *, StringRef> withheld;
  /// Like `withheld`, but for block arguments, in the translator's module.
  llvm::DenseMap<mlir::Value, StringRef> withheldArguments;
  /// The first op without a translation, for each segment that has one.
  llvm::DenseMap<size_t, mlir::Operation *> obstacles;
  /// Every op of an initializer shows the same global.
  llvm::DenseMap<mlir::Operation *, std::string> globalTexts;
};

} // namespace llvmlsp
