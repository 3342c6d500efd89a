// Grids, blocks and warps.
#pragma once

#include "Messages/Run.h"

namespace llvm {
class Function;
} // namespace llvm

namespace llvmlsp {
struct Target;
} // namespace llvmlsp

namespace llvmlsp::run {

constexpr uint32_t kMostBlockThreads = 1024, kMostSharedBytes = 256 << 10;
/// The address space of shared memory, for both vendors.
constexpr unsigned kSharedSpace = 3;

bool isKernel(const llvm::Function &function);

/// The GPU that a kernel is for.
struct Device {
  /// Describes a kernel's device. What the kernel does not say comes from
  /// `target`.
  static Device of(const llvm::Function &kernel, const Target &target);

  /// On AMD, the lanes of a wave run in lockstep. On NVIDIA they synchronise
  /// only at warp-level ops.
  bool isAmd = false;
  uint32_t warpSize = 32;
};

inline uint64_t volumeOf(Coordinates size) {
  return llvm::SaturatingMultiply(uint64_t{size.x} * size.y, uint64_t{size.z});
}

/// The first coordinate varies fastest.
inline Coordinates placeAt(uint64_t index, Coordinates size) {
  return {static_cast<uint32_t>(index % size.x),
          static_cast<uint32_t>(index / size.x % size.y),
          static_cast<uint32_t>(index / size.x / size.y)};
}

/// Returns why a GPU would refuse this launch of the kernel, or an empty
/// string.
std::string objectionTo(const KernelLaunch &launch,
                        const llvm::Function &kernel);

/// Returns the size of a block that the kernel demands, if it does.
std::optional<Coordinates> requiredBlockOf(const llvm::Function &kernel);
/// Returns the largest size of a block that the kernel allows, if it sets one.
std::optional<Coordinates> largestBlockOf(const llvm::Function &kernel);

} // namespace llvmlsp::run
