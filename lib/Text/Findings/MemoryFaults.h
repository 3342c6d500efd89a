// The rules on one access to one object. They are pure judgements, so the same
// ones serve a worker within a function, and the server across calls.
#pragma once

#include "Findings/Effects.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// A number of bytes: `fixed`, plus an unknown multiple of `step`.
struct ByteOffset {
  int64_t fixed = 0;
  /// A power of two, or zero if the offset is exact.
  uint64_t step = 0;

  static ByteOffset unknown() { return {0, 1}; }
  std::optional<int64_t> exact() const {
    return step == 0 ? std::optional(fixed) : std::nullopt;
  }
  ByteOffset operator+(ByteOffset other) const;
  auto operator<=>(const ByteOffset &) const = default;
};

/// An allocator's number has these bits beside those of its family. They say
/// that it is C++'s `new` or `delete`, and that its caller is not optimised.
constexpr uint64_t kIsOperator = 2, kIsUnoptimised = 4;

/// What an op does through a pointer.
struct Touch {
  /// `kReads`, `kWrites` and `kFrees`. A mere `kMayRead` stands for a callee
  /// that is out of sight.
  Effects effects = 0;
  ByteOffset offset = {};
  /// It is certain to touch this many bytes, which may be none.
  int64_t size = 0;
  /// What it claims of the address.
  uint64_t alignment = 1;
  /// For `kFrees`: the allocator that the memory must come from.
  uint64_t allocator = 0;
  /// It reads a value that must be defined.
  bool needsValue = false;
  /// It is told that it has room for this many bytes, and its input decides how
  /// many it writes.
  int64_t limit = 0;

  StringRef verb() const;
  auto operator<=>(const Touch &) const = default;
};

/// Where the things that a `Pointee` tells of are written.
struct PointeeText {
  /// Such as `%buffer` or `@table`.
  std::string name;
  Range declaration;
  /// The op that has ended the object's life or, before that starts, that will
  /// start it.
  Range lifeBound;
  /// The GEPs that have made the offset, in their order.
  std::vector<Range> steps;
};

/// What is known of the object behind a pointer, at the op that uses it.
struct Pointee {
  enum Kind : uint8_t { Unknown, Null, Stack, Global, Function, Heap };
  enum Life : uint8_t { Alive, NotStarted, OutOfScope, Freed };

  Kind kind = Unknown;
  Life life = Alive;
  /// Of the pointer in the object.
  ByteOffset offset = {};
  std::optional<int64_t> size = {};
  /// Zero if it is not known.
  uint64_t alignment = 0;
  /// Its definition places it, so nothing else can have aligned it better.
  bool isPlacedHere = false;
  bool isConstant = false;
  /// Nothing can have written the bytes that are touched.
  bool isUnset = false;
  /// For `Heap`. Equal for the functions of one family.
  uint64_t allocator = 0;

  /// Whether any touch could be a fault.
  bool isWorthJudging() const { return kind != Unknown || life != Alive; }
};

/// Returns the first rule that the touch breaks. One is enough for an access.
std::optional<Code> judge(const Pointee &pointee, const Touch &touch);

/// Makes the finding for a rule that `judge` has returned, with notes for the
/// path. Its message starts with `subject`, such as "this".
Finding describeFault(Code code, const Pointee &pointee, const Touch &touch,
                      const PointeeText &text, Range range,
                      const Twine &subject);

/// The largest power of two that the touched address is a multiple of.
uint64_t alignmentAt(const Pointee &pointee, const Touch &touch);

/// The text of the notes on a GEP and on a loop.
constexpr StringRef kStepNote = "this moves the address",
                    kLoopNote = "the loop";

} // namespace llvmlsp
