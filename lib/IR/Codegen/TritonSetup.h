// What Triton 3.6 does around LLVM's optimiser and backend, with its default
// options. None of it shows in the MLIR that Triton prints.
#pragma once

#include "Base/Basics.h"
#include "Base/Target.h"

#include "llvm/Support/CodeGen.h"

namespace llvm {
class Module;
class PassBuilder;
class TargetOptions;
} // namespace llvm

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {

/// Prepares the translation of `source` for linking and optimising. Does
/// nothing unless the target is Triton's.
void finishAsTritonDoes(mlir::Operation *source, const Target &target,
                        llvm::Module &module);

/// Adds Triton's own passes to the optimiser's default pipelines.
void addTritonPasses(llvm::PassBuilder &builder);

/// A relocation model that is already chosen is kept.
void setOptionsAsTritonDoes(llvm::TargetOptions &options,
                            std::optional<llvm::Reloc::Model> &relocation);

/// Marks each callee `alwaysinline` unless it is `noinline`. Returns whether
/// there was one.
bool markCalleesAsTritonDoes(llvm::Module &module);

/// While this object lives, the flags that Triton gives LLVM are on, if the
/// target is Triton's. They are global, and NVPTX has no other way to take
/// them.
class TritonFlags {
public:
  explicit TritonFlags(const Target &target);
  TritonFlags(const TritonFlags &) = delete;
  ~TritonFlags();

private:
  SmallVector<bool *, 2> turnedOn;
};

} // namespace llvmlsp
