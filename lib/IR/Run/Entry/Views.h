// Arrays in the program's memory.
#pragma once

#include "Run/Machine/Machine.h"

namespace llvmlsp::run {

struct View {
  /// The address of its first element.
  Cell pointer;
  ElementType type;
  std::vector<uint64_t> shape;
  /// In elements.
  std::vector<int64_t> strides = {};

  /// Gives the dimensions after those that have a stride the strides of one
  /// dense block, which then is the unit of the others.
  void completeStrides();
  uint64_t size() const;
  Cell addressOf(uint64_t element) const;

  /// Neither is an access, so no promise is held against it.
  void write(const Array &contents, Machine &machine) const;
  Array read(Machine &machine) const;
  /// Returns why an element is not a number, or 0 if nothing has written it.
  TaintId storedTaintOf(uint64_t element, Machine &machine) const;
};

} // namespace llvmlsp::run
