// The LLVM vocabulary types that every file uses, and byte ranges.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvmlsp {

using llvm::ArrayRef;
using llvm::function_ref;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

/// A position in some text, in bytes. Documents are limited so that it fits.
using Offset = uint32_t;

/// The bytes from `begin` up to but excluding `end`.
struct Range {
  Offset begin = 0;
  Offset end = 0;

  static Range sized(size_t begin, size_t size) {
    return {static_cast<Offset>(begin), static_cast<Offset>(begin + size)};
  }

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  bool contains(Range other) const {
    return begin <= other.begin && other.end <= end;
  }
  /// Like `contains`, but also true at the end, where a cursor still belongs to
  /// a word.
  bool touches(Offset offset) const { return begin <= offset && offset <= end; }
  bool touches(Range other) const {
    return begin <= other.end && other.begin <= end;
  }
  Range shifted(Offset by) const { return {begin + by, end + by}; }
  StringRef in(StringRef text) const { return text.slice(begin, end); }

  auto operator<=>(const Range &) const = default;
};

} // namespace llvmlsp
