// NumPy's `.npy` files.
#pragma once

#include "Arrays/Array.h"

namespace llvmlsp {

/// Accepts either byte order, and C or Fortran order. A type that NumPy does
/// not know itself, such as `bfloat16`, is an integer of its size.
llvm::Expected<Array> readNpy(StringRef file);

/// Whether a file's elements can be taken as those of `wanted`. Integers stand
/// for the floats that NumPy lacks, but not for those that it has.
bool standsFor(const ElementType &inFile, const ElementType &wanted);

/// An element that is not a number is written as its raw bytes.
std::string writeNpy(const Array &array);

} // namespace llvmlsp
