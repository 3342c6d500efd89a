#pragma once

#include <cstdint>

namespace llvmlsp {

/// A set of things that happen to a pointer. A warning needs an effect that was
/// seen. A suggestion needs the absence of both that effect and its `kMay...`
/// counterpart.
using Effects = uint8_t;

namespace effect {
constexpr Effects kReads = 1;
/// A read that is not preceded by a write through the pointer.
constexpr Effects kReadsFirst = 2;
constexpr Effects kWrites = 4;
constexpr Effects kEscapes = 8;
constexpr Effects kMayRead = 16;
constexpr Effects kMayWrite = 32;
constexpr Effects kMayCapture = 64;
constexpr Effects kUnknown = kMayRead | kMayWrite | kMayCapture;
constexpr Effects kFrees = 128;
} // namespace effect

} // namespace llvmlsp
