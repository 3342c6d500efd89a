#pragma once

#include "Target/CLibrary.h"
#include "Target/Heap.h"
#include "Target/Layout.h"
#include "Target/TargetModel.h"

#include <map>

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

} // namespace llvmlsp
