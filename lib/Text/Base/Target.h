#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace llvmlsp {

/// What some code is compiled for.
struct Target {
  /// Where the triple comes from.
  enum Origin : uint8_t { None, FromModule, FromSettings };

  Origin origin = None;
  std::string triple = {};
  std::string cpu = {};
  /// The features are separated by commas, and each has its sign.
  std::string features = {};
  /// Whether it is a GPU that Triton compiles for, which sets LLVM up in its
  /// own way.
  bool isTriton = false;

  auto operator<=>(const Target &) const = default;
};

} // namespace llvmlsp
