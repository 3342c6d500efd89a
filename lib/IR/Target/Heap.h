#pragma once

#include "Base/Basics.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {

/// What memory holds when it is made.
enum class Filling : uint8_t { Unknown, Unset, Zeros };

/// A function of C's or C++'s library that allocates or frees memory.
struct HeapFunction {
  /// Returns what LLVM's optimiser takes the declaration for, or nothing if it
  /// is not a heap function.
  static std::optional<HeapFunction> of(mlir::LLVM::LLVMFuncOp function,
                                        const llvm::Triple &triple,
                                        const llvm::DataLayout &layout);

  /// The family is equal for functions that may free each other's memory.
  uint64_t family = 0;
  bool allocates = false;
  Filling filling = Filling::Unknown;
  /// The arguments whose product is the size. There are none if the size is not
  /// known.
  SmallVector<unsigned, 2> sizeFactors = {};
  /// The argument that is freed. A function that also `allocates` frees it only
  /// if it succeeds.
  std::optional<unsigned> freed = {};
};

/// The family of `memref.alloc`.
constexpr uint64_t kMemRefAllocator = 1;

} // namespace llvmlsp
