#pragma once

#include "Run/Values/Taints.h"

namespace llvmlsp::run {

/// Does what `describe` does, for many values. It prints each float only once,
/// since finding the shortest text is slow.
class ValuePrinter {
public:
  explicit ValuePrinter(const Taints &taints, uint64_t mostParts = 16)
      : taints(taints), mostParts(mostParts) {}

  std::string print(Datum datum);

private:
  const Taints &taints;
  uint64_t mostParts;
  llvm::DenseMap<std::pair<const Shape *, uint64_t>, std::string> floats;
};

} // namespace llvmlsp::run
