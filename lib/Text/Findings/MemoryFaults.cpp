#include "Findings/MemoryFaults.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

namespace llvmlsp {

using namespace effect;
using llvm::formatv;

ByteOffset ByteOffset::operator+(ByteOffset other) const {
  int64_t sum = 0;
  if (llvm::AddOverflow(fixed, other.fixed, sum))
    return unknown();
  return {sum, llvm::MinAlign(step, other.step)};
}

StringRef MemoryAccess::verb() const {
  if (effects & (kFrees | kWrites))
    return effects & kFrees ? "frees" : "writes";
  return effects & kReads ? "reads" : "is given";
}

uint64_t alignmentAt(const Pointee &pointee, const MemoryAccess &touch) {
  return llvm::MinAlign(pointee.alignment,
                        (pointee.offset + touch.offset).fixed);
}

namespace {

/// One access to one object.
struct Case {
  const Pointee &object;
  const MemoryAccess &touch;
  ByteOffset offset = object.offset + touch.offset;

  bool leavesObject(int64_t bytes) const {
    return object.size && bytes > 0 && offset.exact() &&
           (offset.fixed < 0 || offset.fixed > *object.size - bytes);
  }
  bool accesses() const { return touch.effects & (kReads | kWrites); }
};

struct MemoryRule {
  Code code;
  bool (*isBroken)(const Case &);
  /// Returns what follows the subject of the message.
  std::string (*describe)(const Case &, StringRef name);
};

/// No system maps the first page, while a larger number may be a real address.
constexpr int64_t kFirstPageBytes = 4096;

constexpr MemoryRule kNullAccess = {
    Code::NullAccess,
    [](const Case &at) {
      return at.object.kind == Pointee::Null && at.touch.size > 0 &&
             at.offset.exact() >= 0 && at.offset.fixed < kFirstPageBytes;
    },
    [](const Case &at, StringRef) -> std::string {
      return formatv("{0} through a null pointer, which traps, or has the "
                     "optimiser delete the code that leads to it; give it an "
                     "object, or test for null",
                     at.touch.verb());
    }};

/// Says why the object cannot be freed in this way, or returns nothing if it
/// can.
StringRef obstacleToFree(const Case &at) {
  const Pointee &object = at.object;
  if (object.life == Pointee::Freed)
    return "has been freed already; free it only once";
  // A program may replace `new` and `delete`, and the optimiser may inline one
  // of the pair. The other one then gets memory of any origin but the stack.
  if (((object.allocator ^ at.touch.allocator) & kIsOperator) &&
      !(at.touch.allocator & kIsUnoptimised) && object.kind != Pointee::Stack)
    return "";
  if (object.kind == Pointee::Stack || object.kind == Pointee::Global ||
      object.kind == Pointee::Function)
    return "is not on the heap; do not free it";
  if (object.kind != Pointee::Heap)
    return "";
  if ((object.allocator ^ at.touch.allocator) & ~kIsUnoptimised)
    return "comes from another allocator; free it with that one's function";
  return at.offset.exact().value_or(0) == 0
             ? ""
             : "does not start at this address; pass the pointer that the "
               "allocator returned";
}

constexpr MemoryRule kInvalidFree = {
    Code::InvalidFree,
    [](const Case &at) {
      return (at.touch.effects & kFrees) && !obstacleToFree(at).empty();
    },
    [](const Case &at, StringRef name) -> std::string {
      return formatv("frees {0}, which is undefined, since that {1}", name,
                     obstacleToFree(at));
    }};

constexpr MemoryRule kUseAfterFree = {
    Code::UseAfterFree,
    [](const Case &at) {
      return at.object.life == Pointee::Freed && at.accesses();
    },
    [](const Case &at, StringRef name) -> std::string {
      return formatv("{0} {1}, which has been freed, so its bytes may be "
                     "another object's by now; free it later",
                     at.touch.verb(), name);
    }};

constexpr MemoryRule kUseAfterScope = {
    Code::UseAfterScope,
    [](const Case &at) {
      return at.object.life == Pointee::OutOfScope ||
             (at.object.life == Pointee::NotStarted &&
              (at.touch.effects & kWrites));
    },
    [](const Case &at, StringRef name) -> std::string {
      if (at.object.life == Pointee::NotStarted)
        return formatv("writes {0} before its lifetime starts, so the value "
                       "is lost; start the lifetime earlier",
                       name);
      return formatv("{0} {1}, which has been released, so its bytes may be "
                     "another slot's by now; release it later, or make it in "
                     "an outer scope",
                     at.touch.verb(), name);
    }};

constexpr MemoryRule kOutOfBounds = {
    Code::AccessOutOfBounds,
    [](const Case &at) {
      return at.leavesObject(std::max(at.touch.size, at.touch.limit));
    },
    [](const Case &at, StringRef name) -> std::string {
      if (!at.leavesObject(at.touch.size))
        return formatv("may write {0} bytes from byte {1} of {2}, which has "
                       "{3}, so a long input overruns it; enlarge the object, "
                       "or correct the count",
                       at.touch.limit, at.offset.fixed, name, *at.object.size);
      return formatv("{0} bytes {1} to {2} of {3}, which has {4}; that is "
                     "undefined, and the optimiser may drop it: enlarge the "
                     "object, or correct the address",
                     at.touch.verb(), at.offset.fixed,
                     (at.offset + ByteOffset{at.touch.size - 1}).fixed, name,
                     *at.object.size);
    }};

constexpr MemoryRule kConstantWritten = {
    Code::ConstantWritten,
    [](const Case &at) {
      return at.object.isConstant && (at.touch.effects & kWrites);
    },
    [](const Case &, StringRef name) -> std::string {
      return formatv("writes to {0}, a constant, which traps or is optimised "
                     "away; remove 'constant', or write to a copy",
                     name);
    }};

constexpr MemoryRule kMisaligned = {
    Code::AccessMisaligned,
    [](const Case &at) {
      uint64_t has = alignmentAt(at.object, at.touch);
      // An unknown index may be what aligns the address.
      return at.object.alignment != 0 && has < at.touch.alignment &&
             at.offset.step % at.touch.alignment == 0 &&
             (at.object.isPlacedHere || has < at.object.alignment);
    },
    [](const Case &at, StringRef name) -> std::string {
      return formatv("claims an alignment of {0}, but byte {1} of {2} has only "
                     "{3}, so the backend may pick an instruction that traps; "
                     "raise the object's alignment, or lower the access's",
                     at.touch.alignment, at.offset.fixed, name,
                     alignmentAt(at.object, at.touch));
    }};

constexpr MemoryRule kUninitialisedRead = {
    Code::UninitialisedRead,
    [](const Case &at) { return at.object.isUnset && at.touch.needsValue; },
    [](const Case &, StringRef name) -> std::string {
      return formatv("reads bytes of {0} that nothing can have written when it "
                     "first runs, so it gets an undefined value; store to them "
                     "first",
                     name);
    }};

constexpr MemoryRule kRules[] = {
    kNullAccess,  kInvalidFree,     kUseAfterFree, kUseAfterScope,
    kOutOfBounds, kConstantWritten, kMisaligned,   kUninitialisedRead};

} // namespace

std::optional<Code> judge(const Pointee &pointee, const MemoryAccess &touch) {
  Case at = {pointee, touch};
  for (const MemoryRule &rule : kRules)
    if (rule.isBroken(at))
      return rule.code;
  return std::nullopt;
}

Finding describeFault(Code code, const Pointee &pointee,
                      const MemoryAccess &touch, const PointeeText &text,
                      Range range, const Twine &subject) {
  const MemoryRule *rule = std::ranges::find(kRules, code, &MemoryRule::code);
  Finding finding = {
      code, range,
      (subject + " " + rule->describe({pointee, touch}, text.name)).str()};
  finding.note(text.declaration, pointee.kind == Pointee::Null
                                     ? "the pointer is null from here"
                                     : "the object");
  constexpr StringRef kBounds[] = {"", "its lifetime starts here",
                                   "it is released here", "it is freed here"};
  if (pointee.life != Pointee::Alive)
    finding.note(text.lifeBound, kBounds[pointee.life]);
  for (Range step : text.steps)
    finding.note(step, kStepNote);
  return finding;
}

} // namespace llvmlsp
