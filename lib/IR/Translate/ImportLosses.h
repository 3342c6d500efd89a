#pragma once

#include "Base/Basics.h"

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace llvmlsp {

/// One kind of thing that a round trip through MLIR drops.
struct Loss {
  /// Such as "'!range' metadata on 'load'".
  std::string what;
  /// The first instruction or global to lose it; null for the module.
  const llvm::Value *first = nullptr;
  size_t count = 0;
};

/// The attributes, metadata and flags that `original` has and `roundTrip`
/// lacks.
std::vector<Loss> findLosses(const llvm::Module &original,
                             const llvm::Module &roundTrip);

} // namespace llvmlsp
