#pragma once

#include "Import/TracedImport.h"

#include <set>

namespace llvmlsp {

/// One kind of thing that a round trip through MLIR drops.
struct Loss {
  /// A description such as "'swifterror' on 'alloca'".
  std::string what;
  /// The first instruction or global that loses it, or null for the module.
  const llvm::Value *first = nullptr;
  size_t count = 0;
};

struct Losses {
  /// The losses that may change what the program does.
  std::vector<Loss> harmful;
  /// The bare names of the others, such as "!range".
  std::set<std::string> harmless;
};

/// Returns what `original` says and its round trip does not. Both modules are
/// stripped on the way, but keep their globals and instructions.
Losses findLosses(llvm::Module &original, RoundTrip &roundTrip);

} // namespace llvmlsp
