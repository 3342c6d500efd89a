#pragma once

#include <cstddef>

namespace llvmlsp::limits {

constexpr size_t kMebibyte = size_t{1} << 20;

constexpr size_t kDocumentBytes = 256 * kMebibyte;
/// The size limit for a pass log on disk, of which only one dump at a time is
/// in memory.
constexpr size_t kLogBytes = 2048 * kMebibyte;

/// MLIR's parser recurses without a limit of its own.
constexpr unsigned kNesting = 256;

/// The time and memory that checking one slice may take. Both grow in
/// proportion for very large slices.
constexpr unsigned kSliceSeconds = 10;
constexpr size_t kSliceMemoryBytes = 4096 * kMebibyte;

/// Previews do not expand a constant with more elements, since a short splat
/// can stand for gigabytes of LLVM IR.
constexpr size_t kExpandedElements = 1'000'000;

/// The limits of a run: the program's own memory, the depth of its calls, and
/// its output.
constexpr size_t kRunMemoryBytes = 1024 * kMebibyte;
constexpr size_t kRunDepth = 100'000;
constexpr size_t kRunOutputBytes = 64 * kMebibyte;

} // namespace llvmlsp::limits
