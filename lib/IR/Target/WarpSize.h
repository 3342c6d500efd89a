#pragma once

#include "llvm/TargetParser/TargetParser.h"

namespace llvmlsp {

/// Returns the number of lanes in a warp of NVIDIA's, or in a wave of AMD's.
inline unsigned warpSizeOf(bool isAmd, llvm::StringRef cpu,
                           llvm::StringRef features) {
  using namespace llvm::AMDGPU;
  bool isNarrow = !isAmd || features.contains("+wavefrontsize32") ||
                  (!features.contains("+wavefrontsize64") &&
                   getArchAttrAMDGCN(parseArchAMDGCN(cpu)) & FEATURE_WAVE32);
  return isNarrow ? 32 : 64;
}

} // namespace llvmlsp
