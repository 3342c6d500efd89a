// The full check of an access, and the faults that it finds.

#include "Run/Machine/Machine.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::run {

using namespace llvm;

struct Memory::Attempt {
  Object &object;
  /// This is null for a pointer that was made from a bare number. No promise is
  /// checked for such a pointer, since nobody knows what it is based on.
  const Provenance *provenance;
  uint64_t address, size;
  Use use;

  const Borrow *borrow() const {
    return provenance->id & Objects::kIsBorrow
               ? static_cast<const Borrow *>(provenance)
               : nullptr;
  }
  bool isAllowedBy(ModRefInfo allowed) const {
    return use == Use::Read ? isRefSet(allowed) : isModSet(allowed);
  }
  const char *verb() const { return use == Use::Read ? "reads" : "writes"; }
};

namespace {

std::string bytesText(uint64_t count) {
  return std::to_string(count) + (count == 1 ? " byte" : " bytes");
}

SmallVector<Clue> historyOf(const Object &object) {
  SmallVector<Clue> clues;
  if (object.death)
    clues.push_back({object.death, object.kind == Object::Heap
                                       ? "it was freed here"
                                       : "its lifetime ended here"});
  clues.push_back({object.birth, "that memory was made here"});
  return clues;
}

} // namespace

std::string Memory::describe(const Object &object) {
  std::string size = " of " + bytesText(object.size);
  switch (object.kind) {
  case Object::Stack:
    return "a stack slot" + size;
  case Object::Heap:
    return "a heap block" + size;
  case Object::Given:
    return "an argument's buffer" + size;
  case Object::BlockVariable:
    return "the shared memory " + (object.birth ? nameOf(*object.birth) : "") +
           size;
  case Object::Internal:
    return "the library's memory" + size;
  case Object::Global:
    return "the global " + nameOf(*object.birth) + size;
  case Object::Instructions:
    return isa<Function>(object.birth) ? "the function " + nameOf(*object.birth)
                                       : "a label";
  case Object::Missing:
    return "the global " + nameOf(*object.birth);
  }
  llvm_unreachable("each kind has its words");
}

void Memory::failForNoObject(Cell pointer, const Twine &action) {
  if (pointer.provenance)
    machine.fault(Code::UseAfterFree,
                  action + " memory that was freed, or whose function has "
                           "returned, long before");
  if (pointer.bits < kNullPageBytes)
    machine.fault(Code::NullAccess,
                  action + (pointer.bits ? " at offset " + Twine(pointer.bits) +
                                               " from a null pointer"
                                         : Twine(" through a null pointer")));
  machine.fault(Code::AccessOutOfBounds,
                action + " at the address 0x" +
                    utohexstr(pointer.bits, /*LowerCase=*/true) +
                    ", where there is no object");
}

void Memory::requireWithin(const Object &object, uint64_t address,
                           uint64_t size, const Twine &action) {
  uint64_t offset = address - object.base;
  if (object.kind == Object::Missing)
    machine.unsupported(describe(object) +
                        " is only declared; --link can give its definition");
  if (object.state == Object::Dead)
    machine.fault(object.deallocator ? Code::UseAfterFree : Code::UseAfterScope,
                  action + " in " + describe(object) +
                      (object.deallocator ? ", which has been freed"
                                          : ", whose lifetime has ended"),
                  historyOf(object));
  if (object.kind == Object::Instructions)
    machine.unsupported(action + " in the code of " + describe(object));
  if (offset > object.size || size > object.size - offset)
    machine.fault(
        Code::AccessOutOfBounds,
        action + " at offset " +
            Twine(SignExtend64(
                offset, std::min(machine.layout.getPointerSizeInBits(), 64U))) +
            " of " + describe(object),
        historyOf(object));
}

Object &Memory::requireBytes(Cell pointer, uint64_t size, const Twine &claim) {
  Object *object = objects.of(pointer);
  if (object && object->state != Object::Dead && object->holds(pointer.bits) &&
      size <= object->base + object->size - pointer.bits)
    return *object;
  if (!object)
    failForNoObject(pointer, claim + " " + bytesText(size));
  if (object->kind != Object::Missing)
    requireWithin(*object, pointer.bits, size, claim + " " + bytesText(size));
  return *object;
}

void Memory::failForAlignment(Cell pointer, Align alignment) {
  const Object *object = objects.of(pointer);
  if (!object)
    failForNoObject(pointer, "this is an access");
  machine.fault(Code::AccessMisaligned,
                "this needs an alignment of " + Twine(alignment.value()) +
                    ", but is at offset " +
                    Twine(static_cast<int64_t>(pointer.bits - object->base)) +
                    " of " + describe(*object) + " that is aligned to " +
                    Twine(uint64_t{1} << countr_zero(object->base)),
                historyOf(*object));
}

std::optional<Spot> Memory::plainlyReadable(Cell pointer) const {
  const Provenance &quick = objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - quick.base;
  if (pointer.marks() != quick.id || offset >= quick.readable ||
      quick.serial < readFloor)
    return std::nullopt;
  return Spot{*quick.object, offset};
}

Spot Memory::check(Cell pointer, uint64_t size, Align alignment, Use use) {
  const Provenance &quick = objects.at(pointer.provenance);
  uint64_t offset = pointer.bits - quick.base,
           limit = use == Use::Read ? quick.readable : quick.writable;
  if (pointer.marks() == quick.id && offset < limit && size <= limit - offset &&
      isAligned(alignment, pointer.bits) &&
      quick.serial >= (use == Use::Read ? readFloor : writeFloor))
    return {*quick.object, offset};

  machine.requireDefined(pointer.taint, "the address");
  Object *object = objects.of(pointer);
  StringRef action = use == Use::Read ? "this reads " : "this writes ",
            unit = size == 1 ? " byte" : " bytes";
  if (!object)
    failForNoObject(pointer, action + Twine(size) + unit);
  requireWithin(*object, pointer.bits, size, action + Twine(size) + unit);
  offset = pointer.bits - object->base;
  // LLVM may move a load out of its slot's lifetime, where it gets poison.
  if (object->state == Object::OutOfScope && use == Use::Read)
    fill({*object, offset},
         {0, 0,
          machine.taints.outOfScope(machine.place(), object->birth,
                                    object->death)},
         size);
  else if (object->state == Object::OutOfScope)
    machine.fault(Code::UseAfterScope,
                  action + describe(*object) + " outside its lifetime",
                  historyOf(*object));
  if (use == Use::Write && object->isConstant)
    machine.fault(Code::ConstantWritten,
                  action + describe(*object) + ", which is constant",
                  historyOf(*object));
  if (!isAligned(alignment, pointer.bits))
    failForAlignment(pointer, alignment);
  if (object->tailCall)
    machine.fault(Code::TailCallStack,
                  action + describe(*object) +
                      " of a function that is in a 'tail' call",
                  {{object->tailCall,
                    "this call promises to leave its caller's stack alone"},
                   historyOf(*object).back()});

  Attempt attempt = {*object, objects.find(pointer.provenance), pointer.bits,
                     size, use};
  if (attempt.provenance) {
    checkBorrows(attempt);
    checkEffects(attempt);
    if (object->watchers || object->trusted)
      checkNoalias(attempt);
  }
  if (use == Use::Write && objects.watchedAddress &&
      *objects.watchedAddress - pointer.bits < size) {
    lastWriter = machine.place();
    lastWritingThread =
        machine.concurrency ? machine.concurrency->nameOfThread() : "";
  }
  if (use == Use::Write && writeLog)
    for (uint64_t address : seq(pointer.bits, pointer.bits + size))
      (*writeLog)[address] = objects.nextSerial();
  if (use == Use::Read && object->isShared && !object->isConstant)
    return machine.concurrency->willRead({*object, offset}, size);
  return {*object, offset};
}

/// A function that promises only to write may read back what it has written.
bool Memory::isWrittenSince(const Attempt &attempt, uint64_t serial) {
  if (!writeLog)
    machine.end({Ending::NeedsWriteLog});
  return all_of(
      seq(attempt.address, attempt.address + attempt.size),
      [&](uint64_t address) { return writeLog->lookup(address) > serial; });
}

void Memory::checkBorrows(const Attempt &attempt) {
  for (const Borrow *borrow = attempt.borrow(); borrow;
       borrow = borrow->parent) {
    auto fail = [&](Code code, const Twine &promise, ArrayRef<Clue> more = {}) {
      SmallVector<Clue> clues(more);
      clues.push_back({borrow->argument, "the promise is made here"});
      machine.fault(code,
                    Twine("this ") + attempt.verb() + " through " +
                        nameOf(*borrow->argument) + promise,
                    clues);
    };
    if (borrow->hasEnded)
      fail(Code::NocaptureEscapes,
           " after that call has returned, though it is 'nocapture'",
           {{borrow->escape, "it escaped here"}});
    if (attempt.isAllowedBy(borrow->allowed))
      continue;
    if (isNoModRef(borrow->allowed))
      fail(Code::ReadnoneAccessed, ", which is 'readnone'");
    if (attempt.use == Use::Write)
      fail(Code::ReadonlyWritten, ", which is 'readonly'");
    if (!isWrittenSince(attempt, borrow->start))
      fail(Code::WriteonlyRead, ", which is 'writeonly'");
  }
}

void Memory::checkEffects(const Attempt &attempt) {
  const Borrow *borrow = attempt.borrow();
  if (attempt.object.isConstant ||
      (!borrow && attempt.object.serial >=
                      (attempt.use == Use::Read ? readFloor : writeFloor)))
    return;
  for (size_t depth = machine.frames.size(); depth > 0; --depth) {
    const Frame &call = machine.frames[depth - 1];
    // Accesses to an object that was created during a call do not count for the
    // memory effects of that call, nor of its callers.
    if (attempt.object.serial > call.start)
      return;
    // A call's `byval` arguments are copied before its first step.
    if (!call.plan->hasEffects || !call.step)
      continue;
    while (borrow && borrow->depth > depth)
      borrow = borrow->parent;
    bool isArgument = borrow && borrow->depth == depth;
    ModRefInfo allowed = call.plan->effects.getModRef(
        isArgument ? IRMemLocation::ArgMem : IRMemLocation::Other);
    if (attempt.isAllowedBy(allowed) ||
        (isModSet(allowed) && isWrittenSince(attempt, call.start)))
      continue;
    machine.fault(
        Code::MemoryEffectsBroken,
        Twine("this ") + attempt.verb() + " " + describe(attempt.object) +
            (isArgument ? " through an argument" : "") +
            ", which the memory effects of " + nameOf(call.plan->callee) +
            " rule out",
        {{&call.plan->callee, "the promise is made here, or on the call"}});
  }
}

void Memory::checkNoalias(const Attempt &attempt) {
  uint64_t begin = attempt.address - attempt.object.base,
           end = begin + attempt.size;
  const Borrow *own = attempt.borrow();
  for (Borrow *borrow : attempt.object.borrows) {
    if (!borrow->isNoalias)
      continue;
    bool isBasedOnIt = false;
    for (const Borrow *each = own; each && !isBasedOnIt; each = each->parent)
      isBasedOnIt = each == borrow;
    if (borrow->isTrusted) {
      if (!isBasedOnIt &&
          (attempt.use == Use::Write || isModSet(borrow->allowed)))
        machine.end({Ending::NeedsNoaliasLog});
      continue;
    }
    for (uint64_t chunk : seq_inclusive(begin / 64, (end - 1) / 64)) {
      uint64_t low = std::max(begin, chunk * 64) % 64,
               high = std::min(end - chunk * 64, uint64_t{64}),
               bytes = maskTrailingOnes<uint64_t>(high) >> low << low;
      std::array<Borrow::Touched, 2> &sides = borrow->touched[chunk];
      const Borrow::Touched &other = sides[!isBasedOnIt];
      bool isWrite = attempt.use == Use::Write;
      if (bytes & (other.written | (isWrite ? other.read : 0)))
        machine.fault(Code::NoaliasBroken,
                      Twine("this ") + attempt.verb() + " offset " +
                          Twine(begin) + " of " + describe(attempt.object) +
                          (isBasedOnIt ? " through " : " past ") +
                          nameOf(*borrow->argument) +
                          ", which is 'noalias', and the same call has " +
                          (bytes & other.written ? "written" : "read") +
                          " it through " +
                          (isBasedOnIt ? "another pointer" : "that argument"),
                      {{borrow->argument, "the promise is made here"}});
      (isWrite ? sides[isBasedOnIt].written : sides[isBasedOnIt].read) |= bytes;
    }
  }
}

Object &Memory::heapBlockAt(Cell pointer, StringRef deallocator) {
  Object *object = objects.of(pointer);
  if (!object)
    machine.fault(Code::InvalidFree,
                  "this frees the address 0x" +
                      utohexstr(pointer.bits, /*LowerCase=*/true) +
                      ", where there is no live object");
  auto fail = [&](const Twine &what) {
    machine.fault(Code::InvalidFree, "this frees " + what, historyOf(*object));
  };
  if (!object->deallocator)
    fail(describe(*object) + ", which is not on the heap");
  if (object->state == Object::Dead)
    fail(describe(*object) + " a second time");
  if (pointer.bits != object->base)
    fail("offset " + Twine(static_cast<int64_t>(pointer.bits - object->base)) +
         " of " + describe(*object) + ", not its start");
  // The caller of a run may have got its buffers in any way.
  if (object->kind == Object::Heap && deallocator != object->deallocator)
    fail(describe(*object) + " with '" + deallocator + "', but it needs '" +
         object->deallocator + "'");
  return *object;
}

} // namespace llvmlsp::run
