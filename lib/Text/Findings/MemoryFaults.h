// The rules on one access to one object. They are pure functions, so the same
// code serves a worker within a function, and the server across calls.
#pragma once

#include "Findings/Effects.h"
#include "Findings/Finding.h"

namespace llvmlsp {

/// A number of bytes: `fixed`, plus an unknown multiple of `step`.
struct ByteOffset {
  int64_t fixed = 0;
  /// The step is a power of two, or zero if the offset is exact.
  uint64_t step = 0;

  static ByteOffset unknown() { return {0, 1}; }
  std::optional<int64_t> exact() const {
    return step == 0 ? std::optional(fixed) : std::nullopt;
  }
  ByteOffset operator+(ByteOffset other) const;
  auto operator<=>(const ByteOffset &) const = default;
};

/// An allocator's id has these bits beside those of its family. They say that
/// the allocator is C++'s `new` or `delete`, and that its caller is not
/// optimised.
constexpr uint64_t kIsOperator = 2, kIsUnoptimised = 4;

/// What an op does through a pointer.
struct MemoryAccess {
  /// A combination of `kReads`, `kWrites` and `kFrees`. `kMayRead` alone stands
  /// for a callee whose body is not known.
  Effects effects = 0;
  ByteOffset offset = {};
  /// The op is certain to access this many bytes, which may be none.
  int64_t size = 0;
  /// The alignment that the op claims for the address.
  uint64_t alignment = 1;
  /// For `kFrees`: the allocator that the memory must come from.
  uint64_t allocator = 0;
  /// The op reads a value that must be defined.
  bool needsValue = false;
  /// The op is told that the buffer has room for this many bytes, and its input
  /// decides how many it writes.
  int64_t limit = 0;

  StringRef verb() const;
  auto operator<=>(const MemoryAccess &) const = default;
};

/// The source ranges and names that are needed to report a fault on a
/// `Pointee`.
struct PointeeText {
  /// The object's name, such as `%buffer` or `@table`.
  std::string name;
  Range declaration;
  /// The op that has ended the object's lifetime or, if that has not started
  /// yet, the op that will start it.
  Range lifeBound;
  /// The GEPs that have made the offset, in their order.
  std::vector<Range> steps;
};

/// What is known of a pointer's underlying object, at the op that uses the
/// pointer.
struct Pointee {
  enum Kind : uint8_t { Unknown, Null, Stack, Global, Function, Heap };
  enum Life : uint8_t { Alive, NotStarted, OutOfScope, Freed };

  Kind kind = Unknown;
  Life life = Alive;
  /// The pointer's offset in the object.
  ByteOffset offset = {};
  std::optional<int64_t> size = {};
  /// The object's alignment, or zero if it is not known.
  uint64_t alignment = 0;
  /// The object is defined here, so it cannot be more aligned than `alignment`
  /// says.
  bool isPlacedHere = false;
  bool isConstant = false;
  /// Nothing can have written the bytes that are touched.
  bool isUnset = false;
  /// The allocator of a `Heap` object. The id is equal for the functions of one
  /// family.
  uint64_t allocator = 0;

  /// Whether any access to the object could be a fault.
  bool isWorthJudging() const { return kind != Unknown || life != Alive; }
};

/// Returns the first rule that the touch breaks. An access gets at most one
/// finding.
std::optional<Code> judge(const Pointee &pointee, const MemoryAccess &touch);

/// Makes the finding for a rule that `judge` has returned, with notes for the
/// path. Its message starts with `subject`, such as "this".
Finding describeFault(Code code, const Pointee &pointee,
                      const MemoryAccess &touch, const PointeeText &text,
                      Range range, const Twine &subject);

/// Returns the largest power of two that divides the accessed address.
uint64_t alignmentAt(const Pointee &pointee, const MemoryAccess &touch);

/// The text of the notes on a GEP and on a loop.
constexpr StringRef kStepNote = "this moves the address",
                    kLoopNote = "the loop";

} // namespace llvmlsp
