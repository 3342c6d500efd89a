#pragma once

#include <cstdint>

namespace llvmlsp {

/// A set of things that happen to a pointer. Warnings rest on the ones that
/// were seen, and suggestions on the absence of those and of any doubt.
using Effects = uint8_t;

namespace effect {
constexpr Effects kReads = 1;
/// A read that no write through the pointer comes before.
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
