// Takes out of a module what would stop or stall the translator, so that the
// rest can still be checked and shown.
#pragma once

#include "Parse/ParsedSlice.h"

namespace llvmlsp {

/// Whether the op's dialect takes part in translation to LLVM IR.
bool hasTranslation(mlir::Operation *op);

/// Whether the op launches a kernel whose module is not compiled yet.
bool awaitsGpuBinary(mlir::Operation *op);
/// Returns the first op that has no translation, which may be `root` itself, or
/// null.
mlir::Operation *firstUntranslatable(mlir::Operation *root);

/// Whether there is anything to lower, rename, drop or shrink. Most modules
/// have nothing, which this finds out in one walk instead of four.
bool needsPreparing(mlir::Operation *module);

/// Drops top-level ops that are not lowered yet, and the bodies of functions
/// that still hold one. Returns the ops that were in the way.
SmallVector<mlir::Operation *> dropUntranslatable(ParsedSlice &parsed,
                                                  mlir::Operation *module);

/// Puts `poison` in the place of each constant of more elements than are worth
/// expanding. Returns the ops that held one.
SmallVector<mlir::Operation *> dropHugeConstants(ParsedSlice &parsed,
                                                 mlir::Operation *module);

/// Cuts down each constant that stands for far more elements than it spells
/// out, and keeps its form, so that the translator finds the same faults.
void shrinkHugeConstants(mlir::Operation *module);

/// Returns the module, or `gpu.module`, whose translation holds `op`.
mlir::Operation *enclosingModule(mlir::Operation *op);

} // namespace llvmlsp
