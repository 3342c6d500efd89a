#pragma once

#include "llvm/Support/NVPTXAddrSpace.h"

namespace llvmlsp {

/// Whether NVPTX's backend compiles an `alloca` in the space as it is written.
inline bool isNvptxStackSpace(unsigned space) {
  return space == llvm::NVPTXAS::ADDRESS_SPACE_GENERIC ||
         space == llvm::NVPTXAS::ADDRESS_SPACE_LOCAL;
}

} // namespace llvmlsp
