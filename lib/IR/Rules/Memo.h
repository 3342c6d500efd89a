#pragma once

#include "Analysis/ModuleFacts.h"
#include "Findings/AsmReading.h"

#include <map>
#include <unordered_map>

namespace llvmlsp {

/// An op as LLVM IR that a backend can try alone.
struct Isolated {
  std::string ir;
  /// The first target intrinsic that the IR calls, if any.
  std::string intrinsic;
};

/// A cache of what is slow to work out and stays the same from one check to the
/// next. Its keys are types and attributes, so it must not outlive their
/// context.
struct Memo {
  /// A key that is equal for ops that become the same IR.
  using Shape = SmallVector<const void *, 32>;
  struct HashOfShape {
    size_t operator()(const Shape &shape) const {
      return llvm::hash_combine_range(shape);
    }
  };

  /// Returns the facts of the module or `gpu.module` that is or holds `op`.
  ModuleFacts &factsAround(mlir::Operation *op, const TargetModel &targets);

  std::unordered_map<Shape, std::optional<Isolated>, HashOfShape> isolated;
  std::map<std::pair<std::string, Target>, AsmReading> readings;

private:
  std::map<std::pair<const void *, std::string>, std::unique_ptr<ModuleFacts>>
      modules;
};

} // namespace llvmlsp
