// NumPy's `.npy` files.
#pragma once

#include "Arrays/Array.h"

namespace llvmlsp {

/// Takes either order of bytes and of dimensions. A type that NumPy does not
/// know itself, such as `bfloat16`, is an integer of its size.
llvm::Expected<Array> readNpy(StringRef file);

/// Whether a file's elements can be taken as those of `wanted`. Integers stand
/// for the floats that NumPy lacks, but not for those that it has.
bool standsFor(const ElementType &inFile, const ElementType &wanted);

/// An element that is no number is written as its bytes are.
std::string writeNpy(const Array &array);

} // namespace llvmlsp
