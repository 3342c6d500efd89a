#pragma once

#include "Findings/AsmReading.h"
#include "Target/CLibrary.h"
#include "Target/Heap.h"
#include "Target/Layout.h"
#include "Target/TargetModel.h"

#include <map>
#include <unordered_map>

namespace llvmlsp {

/// What all the code of one module has in common.
struct ModuleFacts {
  /// `written` is the module's own data layout, if any.
  ModuleFacts(const Target &target, bool hasBackend,
              std::optional<llvm::DataLayout> written);

  const llvm::Triple triple;
  const std::optional<llvm::DataLayout> written;
  /// That of the triple's backend.
  const std::optional<llvm::DataLayout> native;
  /// What the code runs under: the backend's, which replaces the module's when
  /// it is compiled, or the module's, or that of a 64-bit machine.
  Layout layout;
  /// What the translator folds offsets and fills in alignments by.
  Layout translatorLayout;
  CLibrary library;
  /// By the name and the type of the declaration.
  std::map<std::pair<const void *, const void *>, std::optional<HeapFunction>>
      heapFunctions = {};
  std::map<std::pair<unsigned, unsigned>, bool> disjointSpaces = {};
  std::map<unsigned, bool> constantSpaces = {};
};

/// An op as LLVM IR that a backend can try alone.
struct Isolated {
  std::string ir;
  /// The first target intrinsic that it calls, if any.
  std::string intrinsic;
};

/// What is slow to work out, and the same from one check to the next. Its keys
/// are types and attributes, so it must not outlive their context.
struct Memo {
  /// Equal for ops that become the same IR.
  using Shape = SmallVector<const void *, 32>;
  struct HashOfShape {
    size_t operator()(const Shape &shape) const {
      return llvm::hash_combine_range(shape);
    }
  };

  /// For the module or `gpu.module` that is or holds `op`.
  ModuleFacts &factsAround(mlir::Operation *op, const TargetModel &targets);

  std::unordered_map<Shape, std::optional<Isolated>, HashOfShape> isolated;
  std::map<std::pair<std::string, Target>, AsmReading> readings;

private:
  std::map<std::pair<const void *, std::string>, std::unique_ptr<ModuleFacts>>
      modules;
};

} // namespace llvmlsp
