#include "Analysis/Loops.h"
#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

static bool leaves(const Object &object, std::optional<int64_t> offset,
                   int64_t size) {
  return offset && object.size &&
         (*offset < 0 || *offset > *object.size - size);
}

/// The offset in the first or the last round of the loops around the access.
static std::optional<int64_t> offsetInRound(MemoryModel &memory,
                                            const Place &place,
                                            ArrayRef<Counter> counters,
                                            int64_t Counter::*round) {
  Constants constants(memory.slots);
  for (const Counter &counter : counters)
    constants.assume(counter.value, counter.*round);
  int64_t offset = place.displacement->fixed;
  for (auto [index, scale] : place.displacement->terms) {
    std::optional<int64_t> number = constants.of(index);
    if (!number || llvm::MulOverflow(*number, scale, *number) ||
        llvm::AddOverflow(offset, *number, offset))
      return std::nullopt;
  }
  return offset;
}

/// Zero if it is no array.
static int64_t lengthOf(const Object &object) {
  auto slot = dyn_cast_if_present<LLVM::AllocaOp>(object.definition);
  auto global = dyn_cast_if_present<LLVM::GlobalOp>(object.definition);
  auto array =
      dyn_cast_if_present<LLVM::LLVMArrayType>(slot     ? slot.getElemType()
                                               : global ? global.getType()
                                                        : Type());
  return array ? static_cast<int64_t>(array.getNumElements()) : 0;
}

/// To unroll or vectorise a loop of unknown length leaves steps past the end of
/// its array, behind a test for a count that the program never has.
static bool isBehindTestOfCount(MemoryModel &memory, Operation *op,
                                const Object &object) {
  int64_t length = lengthOf(object);
  if (length == 0 || op->getBlock()->isEntryBlock() ||
      memory.order.alwaysRuns(op))
    return false;
  for (auto *node = memory.order.dominance.getNode(op->getBlock());
       (node = node->getIDom());) {
    auto branch = dyn_cast<LLVM::CondBrOp>(node->getBlock()->back());
    auto test =
        branch ? branch.getCondition().getDefiningOp<LLVM::ICmpOp>() : nullptr;
    if (test &&
        memory.constants.of(test.getRhs()) >= std::max<int64_t>(length - 1, 2))
      return true;
  }
  return false;
}

bool checkBounds(BodyCheck &check, const Access &access) {
  MemoryModel &memory = check.memory;
  if (!access.size || access.size < 0)
    return false;
  auto report = [&](const Object &object, int64_t offset, StringRef when) {
    check.noteObject(
        check.report(Code::AccessOutOfBounds, *access.operand,
                     llvm::formatv(
                         "{0}this {1} bytes {2} to {3} of {4}, which has {5}; "
                         "that is undefined, and the optimiser may drop it: "
                         "enlarge the object, or correct the address",
                         when, access.verb(), offset, offset + *access.size - 1,
                         check.nameOf(object), *object.size)),
        object);
    return true;
  };
  if (std::optional<Place> place =
          memory.places.ifAll({access.pointer()}, [&](const Place &each) {
            return leaves(*each.object, each.offset(), *access.size);
          }))
    return isBehindTestOfCount(memory, access.op(), *place->object) ||
           report(*place->object, *place->offset(), "");

  Places::List places = memory.places.of(access.pointer());
  if (places.size() != 1 || !places.front().object->size ||
      !places.front().displacement || places.front().offset())
    return false;
  SmallVector<Counter, 2> counters =
      countersAround(access.op(), memory.constants, memory.order);
  for (auto [round, when] :
       {std::pair(&Counter::first, "in the loop's first round "),
        std::pair(&Counter::last, "in the loop's last round ")})
    if (std::optional<int64_t> offset =
            counters.empty()
                ? std::nullopt
                : offsetInRound(memory, places.front(), counters, round);
        leaves(*places.front().object, offset, *access.size))
      return report(*places.front().object, *offset, when);
  return false;
}

void suspectBounds(BodyCheck &check, OpOperand &argument, const Place &place) {
  if (place.offset() && place.object->size)
    check.suspect(argument, {.code = Code::AccessOutOfBounds,
                             .cause = check.declarationOf(*place.object),
                             .offset = *place.offset(),
                             .size = *place.object->size});
}

} // namespace llvmlsp
