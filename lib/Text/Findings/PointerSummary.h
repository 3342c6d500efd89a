// What one function does with its pointers, as far as its own body shows. What
// its callees do is filled in later, by `PointerGraph`.
#pragma once

#include "Findings/MemoryFaults.h"

namespace llvmlsp {

/// An index that names nothing.
constexpr uint32_t kNoIndex = UINT32_MAX;

/// An op that propagates the pointer within its function.
struct PointerStep {
  enum Kind : uint8_t { Derive, Branch, Spill, Reload };

  Kind kind = Derive;
  uint32_t previous = kNoIndex;
  Range op;
};

/// A set of owners of the memory that an address points into, if that memory
/// outlives the call of the function. Whether it outlives the caller too
/// depends on what the caller passes.
using Owners = uint32_t;

namespace owner {
constexpr Owners kResult = 1;
/// The memory is a global, or an exception.
constexpr Owners kProgram = 1U << 31;
/// The pointer arguments from this index on share one bit, so callers cannot
/// tell them apart.
constexpr uint32_t kLastParameter = 29;

constexpr Owners parameter(uint32_t field) {
  return 2U << std::min(field, kLastParameter);
}
} // namespace owner

/// A direct call that gets a pointer. Calls that are alike share one entry.
struct PointerCall {
  /// The callee's `PointerSummary::symbol`.
  uint64_t callee = 0;
  /// The sources for the pointers in the call's results, unless nothing uses
  /// those.
  uint32_t firstResult = kNoIndex;
  uint32_t resultCount = 0;
  /// For each bit of the callee's `Owners`, what it stands for in the caller.
  std::vector<Owners> owners = {};

  auto operator<=>(const PointerCall &) const = default;
};

/// As a `PointerUse::field`, this stands for all mutable globals instead of an
/// argument.
constexpr uint32_t kGlobals = kNoIndex - 1;

/// How certain it is that an op has run when its function returns, from the
/// weakest claim to the strongest.
enum class Certainty : uint8_t {
  Unknown,
  /// Only comparisons of counts, such as a loop's, can keep the op from
  /// running.
  ForLargeCounts,
  /// Only a null check of the pointer can keep the op from running.
  UnlessNull,
  Always,
};

/// How an offset depends on an integer argument of its function.
struct ArgumentTerm {
  /// The argument's index, or `kNoIndex` if the offset depends on none.
  uint32_t argument = kNoIndex;
  /// The bytes that each unit of the argument adds.
  int64_t stride = 0;
  /// For a smaller argument, the use does not run or has another offset.
  int64_t least = 0;

  auto operator<=>(const ArgumentTerm &) const = default;
};

/// An integer argument of a call that is constant.
struct ConstantArgument {
  uint32_t index = 0;
  int32_t value = 0;
};

/// What a use is sure to do through the pointer in an argument.
struct Reach {
  /// The offset is relative to where the argument points. A `Pass` has effects
  /// only if the callee is a function of the C library.
  MemoryAccess touch = {.offset = ByteOffset::unknown()};
  Certainty certainty = Certainty::Unknown;
  /// An id for the offset's variable part. Within a function, it is equal for
  /// offsets that depend on the same values in the same way. It is zero if
  /// there are no such values, or if they are not known.
  uint32_t indices = 0;
  /// The loop in whose first or last iteration the use has this offset.
  Range loop = {};
  ArgumentTerm term = {};
};

/// An op at which the pointer is used, or leaves the function.
struct PointerUse {
  enum Kind : uint8_t { Read, Write, Store, Throw, Return, Pass };

  Kind kind = Read;
  /// No write through the pointer comes before this use.
  bool isFirst = false;
  /// For `Pass`: the possible effects that the call's own attributes rule out.
  Effects ruledOut = 0;
  /// For `Pass`: an index into the summary's calls.
  uint32_t call = kNoIndex;
  /// The index of the pointer among those in the call's arguments, or in the
  /// returned values.
  uint32_t field = kNoIndex;
  /// For `Store` and `Throw`: whose memory holds the pointer afterwards.
  Owners keepers = 0;
  uint32_t lastStep = kNoIndex;
  Range op = {};
  Reach reach = {};
};

/// A call that is a fault if its callee does a certain thing with the pointer.
struct Hazard {
  /// The pointer's underlying object. If the pointer is passed twice, this has
  /// only its offset from the `twin`.
  Pointee pointee = {};
  /// For a pointer that is passed twice, or a promise, only `declaration` is
  /// set, to the attribute.
  PointeeText text = {};
  /// The field in which a `noalias` pointer is passed again.
  uint32_t twin = kNoIndex;
  /// What the caller has promised not to do.
  Effects forbidden = 0;
  std::vector<Fix> fixes = {};
  PointerUse pass = {};
  std::vector<ConstantArgument> constants = {};
};

/// One pointer in an argument, or in the result of a call.
struct PointerSource {
  /// The uses, in the order of the text. Only the first use of each kind and
  /// reach is kept, unless that kind could break a promise of this function.
  std::vector<PointerUse> uses;
  /// What may happen where the pointer could not be followed.
  Effects doubts = 0;
  /// The possible effects that the argument's attributes rule out for callers.
  Effects ruledOut = 0;
  /// The argument is `byval`, so the uses are those of a copy.
  bool isCopied = false;
};

struct Promise {
  enum Kind : uint8_t { ReadOnly, NoCapture, WriteOnly, ReadNone };

  Kind kind = ReadOnly;
  Range range;
  /// The edits that remove the attribute. There are none if the text must not
  /// be edited.
  std::vector<TextEdit> removal;
};

StringRef attributeOf(Promise::Kind kind);
Effects forbiddenBy(Promise::Kind kind);
/// Whether a pointer with just these effects is sure to keep the promise.
bool proves(Effects effects, Promise::Kind kind);
/// Returns the effects that `use` has by itself, as its own function's promises
/// see them.
Effects effectsOf(const PointerUse &use);

/// An argument that makes a promise, or perhaps could.
struct PointerArgument {
  uint32_t source = 0;
  std::string name;
  Range declaration;
  std::vector<Promise> promises;
  /// The promises that the argument lacks, could have, and that the function's
  /// own body does not break.
  std::vector<Promise::Kind> candidates;
  /// Where a promise can be added.
  std::optional<Insertion> insertion;
};

struct PointerSummary {
  std::string function;
  /// A hash of the function's name, which is unique in its container or, if it
  /// `isNested` in another op, in its item.
  uint64_t symbol = 0;
  bool isNested = false;
  /// The linker may put a different function in this one's place.
  bool isReplaceable = false;
  Range range;
  /// The name of the function's op.
  Range op;
  /// The pointers in the arguments come first.
  std::vector<PointerSource> sources;
  uint32_t parameterCount = 0;
  std::vector<PointerArgument> arguments;
  std::vector<PointerCall> calls;
  std::vector<PointerStep> steps;
  /// The function's first read and write of a mutable global, and calls that
  /// may add some.
  std::vector<PointerUse> globalUses;
  std::vector<Hazard> hazards;
};

} // namespace llvmlsp
