#pragma once

#include "Analysis/MemoryModel.h"
#include "Parse/Source.h"

#include <map>

namespace llvmlsp {

/// Finds what a function is sure to do through its arguments, for its callers'
/// hazards.
class Reaches {
public:
  Reaches(MemoryModel &memory, const Source &source);

  /// Returns at least one reach. A use in a loop may have one for each
  /// `LoopExtreme`.
  SmallVector<Reach, 1> of(const Trace::Use &use, mlir::Value argument);

private:
  Certainty certaintyOf(mlir::Block *block, mlir::Value argument);
  /// Completes `reach` for an offset that follows from an integer argument, as
  /// an index or as the bound of a loop. Returns false for any other.
  bool scaleByArgument(Reach &reach, const Place &place, mlir::Operation *op,
                       mlir::Value pointer);
  uint32_t numberOfIndices(const Place &place);

  MemoryModel &memory;
  const Source &source;
  /// Only with a `noalias` argument does a caller care what runs for large
  /// counts.
  bool hasNoalias = false;
  llvm::DenseMap<std::pair<mlir::Block *, mlir::Value>, Certainty> certainties;
  std::map<SmallVector<std::pair<const void *, int64_t>, 1>, uint32_t> indices;
};

} // namespace llvmlsp
