// What one function does with its pointers, as far as its own body shows. What
// its callees do is filled in later, by `PointerGraph`.
#pragma once

#include "Findings/MemoryFaults.h"

namespace llvmlsp {

/// An index that names nothing.
constexpr uint32_t kNoIndex = UINT32_MAX;

/// An op that hands the pointer on within its function.
struct PointerStep {
  enum Kind : uint8_t { Derive, Branch, Spill, Reload };

  Kind kind = Derive;
  uint32_t previous = kNoIndex;
  Range op;
};

/// Whose memory some address is in, if that outlives the call of the function.
/// Whether it outlives the caller's too depends on what the caller passes.
using Owners = uint32_t;

namespace owner {
constexpr Owners kResult = 1;
/// A global, or an exception.
constexpr Owners kProgram = 1U << 31;
/// Callers cannot tell apart the pointers in the arguments from this one on.
constexpr uint32_t kLastParameter = 29;

constexpr Owners parameter(uint32_t field) {
  return 2U << std::min(field, kLastParameter);
}
} // namespace owner

/// A direct call that gets a pointer. Calls that are alike share one.
struct PointerCall {
  /// The callee's `PointerSummary::symbol`.
  uint64_t callee = 0;
  /// The sources for the pointers in its results, unless nothing uses those.
  uint32_t firstResult = kNoIndex;
  uint32_t resultCount = 0;
  /// For each bit of the callee's `Owners`, what it stands for in the caller.
  std::vector<Owners> owners = {};

  auto operator<=>(const PointerCall &) const = default;
};

/// As a `PointerUse::field`: not an argument, but all mutable globals.
constexpr uint32_t kGlobals = kNoIndex - 1;

/// When a call of a function that returns has run some op, from the weakest
/// claim to the strongest.
enum class Certainty : uint8_t {
  Unknown,
  /// Only comparisons of counts, such as a loop's, can keep it from running.
  ForLargeCounts,
  /// Only a test of the pointer for null can.
  UnlessNull,
  Always,
};

/// How an offset depends on an integer argument of its function.
struct ArgumentTerm {
  /// It is `kNoIndex` if the offset depends on none.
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
  /// Its offset is from where the argument points. For a `Pass`, it has effects
  /// only if the callee is one of the C library's.
  Touch touch = {.offset = ByteOffset::unknown()};
  Certainty certainty = Certainty::Unknown;
  /// Within a function, it is equal for offsets that depend on the same values
  /// in the same way. Zero if there are none, or if they are not known.
  uint32_t indices = 0;
  /// The loop in whose first or last iteration the use has this offset.
  Range loop = {};
  ArgumentTerm term = {};
};

/// An op at which the pointer is used, or leaves the function.
struct PointerUse {
  enum Kind : uint8_t { Read, Write, Store, Throw, Return, Pass };

  Kind kind = Read;
  /// No write through the pointer comes before it.
  bool isFirst = false;
  /// For `Pass`: the doubts that the call's own attributes rule out.
  Effects ruledOut = 0;
  /// For `Pass`: an index into the summary's calls.
  uint32_t call = kNoIndex;
  /// Which of the pointers in the call's arguments, or in the returned values.
  uint32_t field = kNoIndex;
  /// For `Store` and `Throw`: who has the pointer afterwards.
  Owners keepers = 0;
  uint32_t lastStep = kNoIndex;
  Range op = {};
  Reach reach = {};
};

/// A call that is a fault if its callee does a certain thing with the pointer.
struct Hazard {
  /// For a pointer that is passed twice, only its offset, from the twin.
  Pointee pointee = {};
  /// For a twin or a promise, only the attribute, as the declaration.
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
  /// In the order of the text. Only the first of a kind and reach, unless that
  /// kind could break a promise of this function.
  std::vector<PointerUse> uses;
  /// What may happen where the pointer could not be followed.
  Effects doubts = 0;
  /// The doubts that the argument's attributes rule out for callers.
  Effects ruledOut = 0;
  /// It is `byval`, so the uses are those of a copy.
  bool isCopied = false;
};

struct Promise {
  enum Kind : uint8_t { ReadOnly, NoCapture, WriteOnly, ReadNone };

  Kind kind = ReadOnly;
  Range range;
  /// Empty if the text must not be edited.
  std::vector<TextEdit> removal;
};

StringRef attributeOf(Promise::Kind kind);
Effects forbiddenBy(Promise::Kind kind);
/// Whether a pointer with just these effects is sure to keep the promise.
bool proves(Effects effects, Promise::Kind kind);
/// The effects that `use` has by itself, as its own function's promises see
/// them.
Effects effectsOf(const PointerUse &use);

/// An argument that makes a promise, or perhaps could.
struct PointerArgument {
  uint32_t source = 0;
  std::string name;
  Range declaration;
  std::vector<Promise> promises;
  /// Those that it lacks, could have, and does not break in this very body.
  std::vector<Promise::Kind> candidates;
  /// Where a promise can be added.
  std::optional<Insertion> insertion;
};

struct PointerSummary {
  std::string function;
  /// A hash of its name, which is unique in its container or, if it
  /// `isNested` in another op, in its item.
  uint64_t symbol = 0;
  bool isNested = false;
  /// The linker may put a different function in its place.
  bool isReplaceable = false;
  Range range;
  /// The name of its op.
  Range op;
  /// The pointers in the arguments come first.
  std::vector<PointerSource> sources;
  uint32_t parameterCount = 0;
  std::vector<PointerArgument> arguments;
  std::vector<PointerCall> calls;
  std::vector<PointerStep> steps;
  /// Its first read and write of a mutable global, and calls that may add some.
  std::vector<PointerUse> globalUses;
  std::vector<Hazard> hazards;
};

} // namespace llvmlsp
