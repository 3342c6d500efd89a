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
  /// The data layout of the triple's backend.
  const std::optional<llvm::DataLayout> native;
  /// The layout that the code runs under. It is the backend's, which replaces
  /// the module's at compile time; or else the module's; or else that of a
  /// 64-bit machine.
  Layout layout;
  /// The layout by which the translator folds offsets and fills in alignments.
  Layout translatorLayout;
  CLibrary library;
  /// The key is the name and the type of the declaration.
  std::map<std::pair<const void *, const void *>, std::optional<HeapFunction>>
      heapFunctions = {};
  std::map<std::pair<unsigned, unsigned>, bool> disjointSpaces = {};
  std::map<unsigned, bool> constantSpaces = {};
};

} // namespace llvmlsp
