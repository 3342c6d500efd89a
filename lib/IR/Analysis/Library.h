#pragma once

#include "Analysis/Access.h"
#include "Analysis/Call.h"
#include "Target/Heap.h"

namespace llvmlsp {

/// What a function's calls of the C library do to memory.
class Library {
public:
  explicit Library(MemoryModel &model) : model(model) {}

  Accesses accessesOf(const Call &call);
  /// Whether `accessesOf` describes everything that happens to the call's
  /// pointers.
  bool isUnderstood(const Call &call);
  /// Returns null unless the call allocates or frees.
  const HeapFunction *heapFunctionOf(const Call &call);
  /// Returns the result of a call of `strlen`, if it is constant.
  std::optional<int64_t> lengthReturnedBy(const Call &call);
  /// Returns the `MemoryAccess::allocator` of a call that allocates or frees.
  uint64_t allocatorOf(const Call &call, const HeapFunction &heap);
  /// Returns the access of a callee that reads `argument` up to its NUL.
  Access readOfString(mlir::OpOperand &argument);

private:
  struct StringFunction;

  /// Whether LLVM may take the callee for the C library's function.
  bool isBuiltin(const Call &call);
  const StringFunction *stringFunctionOf(const Call &call);
  /// Returns the write of `sprintf`, `fgets` or the like, if it has a size.
  std::optional<Access> writeOfBuffer(const Call &call);
  Accesses accessesOf(const Call &call, const StringFunction &function);

  MemoryModel &model;
};

} // namespace llvmlsp
