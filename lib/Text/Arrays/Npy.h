// NumPy's `.npy` files.
#pragma once

#include "Arrays/Array.h"

namespace llvmlsp {

/// Takes either order of bytes and of dimensions. A type that NumPy does not
/// know itself, such as `bfloat16`, is an integer of its size.
llvm::Expected<Array> readNpy(StringRef file);

/// An element that is no number is written as its bytes are.
std::string writeNpy(const Array &array);

} // namespace llvmlsp
