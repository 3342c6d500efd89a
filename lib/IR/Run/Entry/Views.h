// Arrays in the program's memory.
#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

struct View {
  /// The address of its first element.
  Cell pointer;
  ElementType type;
  std::vector<uint64_t> shape;
  /// The strides count elements.
  std::vector<int64_t> strides = {};

  /// Fills in the strides of the trailing dimensions that have none, as one
  /// dense block. The given strides count in units of that block.
  void completeStrides();
  uint64_t size() const;
  Cell addressOf(uint64_t element) const;

  /// Neither function counts as an access of the program, so no promise is
  /// checked.
  void write(const Array &contents, Machine &machine) const;
  Array read(Machine &machine) const;
  /// Returns why an element is not a number, or 0 if nothing has written it.
  TaintId storedTaintOf(uint64_t element, Machine &machine) const;
};

} // namespace llvmlsp::run
