// Shows each access to the rules of Findings/MemoryFaults.h. For a pointer that
// is passed to a function with a body, it leaves the same facts as a hazard.
#include "Rules/Memory/Accesses.h"

#include "Analysis/Conditions.h"
#include "Rules/Memory/Pointees.h"

#include "mlir/IR/TypeUtilities.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// A pointer that may be null or an object is at fault if it is at fault for
/// the object. One that has itself been freed, or found to be null, is at fault
/// whichever object it was.
Places::List placesToJudge(MemoryModel &memory, Value pointer, Operation *op) {
  Places::List places = memory.places.withNull(pointer);
  if (places.size() > 1)
    if (Place merged = memory.places.behindSteps(pointer);
        memory.zeroTests.showingZero(merged.object->pointer, op) ||
        memory.lifetimes.stateAt(*merged.object, op).life == Pointee::Freed)
      return {std::move(merged)};
  auto isNull = [](const Place &place) {
    return place.object->kind == Object::Null;
  };
  if (!llvm::all_of(places, isNull))
    llvm::erase_if(places, isNull);
  return places;
}

/// Where a pointer can be one of several, the optimiser may copy the code after
/// it for each. A copy that uses the wrong pointer is guarded by a test, such
/// as of a tag, which the program never passes.
bool mayBeThreadedCopy(MemoryModel &memory, const UsedPlace &used) {
  Value base = used.pointer;
  while (auto gep = base.getDefiningOp<LLVM::GEPOp>())
    base = gep.getBase();
  Block *block = memory.function.getFunctionBody().findAncestorBlockInRegion(
      *used.op->getBlock());
  return isa_and_present<LLVM::ZeroOp, LLVM::AddressOfOp, LLVM::AllocaOp>(
             base.getDefiningOp()) &&
         !memory.order.alwaysRuns(block) &&
         !memory.order.runsGiven(block, comparesCounts);
}

/// Returns zero unless the access is a load or a store.
int64_t elementSizeOf(MemoryModel &memory, const Access &access) {
  if (!isa<LLVM::LoadOp, LLVM::StoreOp>(access.op()))
    return 0;
  Value value = access.writes() ? access.source : access.op()->getResult(0);
  return memory.facts.layout.sizeOf(getElementTypeOrSelf(value)).value_or(0);
}

/// Whether the call gets the object through another of its pointers too.
bool isPassedTwice(MemoryModel &memory, const Call &call,
                   const OpOperand &argument, const Object &object) {
  for (OpOperand &other : call.arguments)
    if (&other != &argument)
      for (const FieldPath &path : pointerFields(other.get().getType()))
        for (const Place &place : memory.places.of({other.get(), path}))
          if (place.object == &object)
            return true;
  return false;
}

/// Returns the pointer of an access, and what else decides its size.
SmallVector<Value> operandsOf(const Access &access) {
  SmallVector<Value> operands = {access.pointer()};
  if (!isa<LLVM::StoreOp>(access.op()) && access.touch.size > 0)
    for (Value operand : access.op()->getOperands())
      if (operand != access.source && operand.getType().isInteger() &&
          !operand.getType().isInteger(1))
        operands.push_back(operand);
  return operands;
}

/// Adds the hazard of a pointer that a loop moves, for the loop's extremes.
void suspectInLoops(BodyCheck &check, const Call &call, OpOperand &argument,
                    const Place &place, Hazard hazard) {
  MemoryModel &memory = check.memory;
  for (const LoopExtreme &extreme : memory.loops.extremesAround(call.op)) {
    Evaluator evaluator(memory, extreme);
    hazard.pointee.offset = place.bytesIn(evaluator);
    // The callee itself may leave the loop only after its access.
    auto mayBeCutShort = [&](Iteration iteration) {
      return iteration.number > 0 &&
             llvm::any_of(memory.safeguards.exits(), [&](Operation *exit) {
               return exit != call.op &&
                      memory.loops.contains(iteration.header, exit->getBlock());
             });
    };
    if (!hazard.pointee.offset.exact() ||
        llvm::any_of(extreme, mayBeCutShort) ||
        !evaluator.assumeReached(call.op) ||
        memory.safeguards.mayStop(call.op, argument.get(), evaluator))
      continue;
    hazard.pass.reach.loop =
        check.source.nameRange(memory.loops.opOf(extreme.back().header));
    check.suspect(call, argument, hazard);
  }
}

/// Reports a release that a loop repeats for one and the same pointer.
void checkRepeatedFree(BodyCheck &check, const Access &access) {
  MemoryModel &memory = check.memory;
  Operation *op = access.op();
  std::optional<Place> place = memory.places.exactly(access.pointer());
  if (!place || place->offset() != 0 || place->object->kind != Object::Heap ||
      op->getNumResults() > 0)
    return;
  auto repeats = [&](Iteration iteration) {
    return iteration.number > 0 &&
           !memory.loops.contains(iteration.header,
                                  place->object->definition->getBlock());
  };
  std::optional<Witness> witness =
      Witness::find(memory, op, access.pointer(), /*triesLoops=*/true,
                    [&](Evaluator &evaluator) {
                      return llvm::any_of(evaluator.iterations, repeats);
                    });
  if (!witness)
    return;
  witness->noteLoops(
      check,
      check.add(describeFault(
          Code::InvalidFree, {Pointee::Heap, Pointee::Freed}, access.touch,
          {check.nameOf(*place->object), check.declarationOf(*place->object),
           check.source.nameRange(op)},
          check.source.operandRange(op, access.operand->getOperandNumber()),
          witness->subject())));
}

void suspect(BodyCheck &check, const Call &call, OpOperand &argument) {
  MemoryModel &memory = check.memory;
  Places::List places = placesToJudge(memory, argument.get(), call.op);
  if (places.size() != 1)
    return;
  UsedPlace used = {places.front(), argument.get(), call.op};
  Pointee pointee = pointeeOf(memory, used);
  if (!pointee.isWorthJudging() ||
      (pointee.kind == Pointee::Null && mayBeThreadedCopy(memory, used)))
    return;
  pointee.isUnset =
      memory.footprints.isUnset(used.place, std::nullopt, call.op) &&
      !isPassedTwice(memory, call, argument, *used.place.object);
  // The search for safeguards is too slow for every pointer that is passed.
  std::optional<int64_t> offset = pointee.offset.exact();
  bool isWrongForAnyAccess =
      pointee.kind == Pointee::Null || pointee.life == Pointee::Freed ||
      (offset && pointee.size && (offset < 0 || offset >= pointee.size));
  if (isWrongForAnyAccess &&
      !Witness::find(memory, call.op, argument.get(), /*triesLoops=*/false,
                     [](Evaluator &) { return true; }))
    return;

  Hazard hazard = {pointee, textOf(check, used, pointee)};
  if (pointee.size)
    for (auto [index, other] : llvm::enumerate(call.arguments))
      if (std::optional<int64_t> number = other.get().getType().isInteger()
                                              ? memory.constants.of(other.get())
                                              : std::nullopt;
          number >= 0 && llvm::isInt<24>(*number))
        hazard.constants.push_back(
            {static_cast<uint32_t>(index), static_cast<int32_t>(*number)});
  if (pointee.size && used.place.displacement && !offset)
    suspectInLoops(check, call, argument, used.place, hazard);
  check.suspect(call, argument, std::move(hazard));
}

} // namespace

bool isSurplusCopy(const Witness &witness, const Object &object,
                   int64_t elementSize) {
  if (llvm::any_of(witness.iterations, std::mem_fn(&Iteration::number)))
    return false;
  SmallVector<int64_t, 2> lengths = lengthsAtEndOf(object);
  if (elementSize > 0)
    lengths.push_back(object.size.value_or(0) / elementSize);
  return witness.evaluator->testsContentsOf(object) ||
         llvm::any_of(lengths, [&](int64_t length) {
           return witness.evaluator->demandsMoreThan(length);
         });
}

bool checkAccess(BodyCheck &check, const Access &access) {
  MemoryModel &memory = check.memory;
  Operation *op = access.op();
  Places::List places = placesToJudge(memory, access.pointer(), op);
  SmallVector<Pointee, 1> pointees;
  MemoryAccess touch = access.touch;
  bool dependsOnIndex = false;
  for (const Place &place : places) {
    Pointee &pointee =
        pointees.emplace_back(pointeeOf(memory, {place, access.pointer(), op}));
    if (!pointee.isWorthJudging() && pointee.alignment == 0)
      return false;
    pointee.isUnset =
        access.reads() &&
        memory.footprints.isUnset(
            place, touch.size ? std::optional(touch.size) : std::nullopt, op);
    touch.needsValue =
        pointee.isUnset && access.needsValue(mayHaveGaps(*place.object));
    dependsOnIndex |= place.displacement && !place.offset() &&
                      (pointee.size || pointee.kind == Pointee::Null);
  }

  std::optional<Code> code;
  auto isFaultForAll = [&](Evaluator &evaluator) {
    code.reset();
    for (auto [place, pointee] : llvm::zip(places, pointees)) {
      pointee.offset = place.bytesIn(evaluator);
      std::optional<Code> own = judge(pointee, touch);
      if (!own || code.value_or(*own) != own)
        return false;
      code = own;
    }
    return code.has_value();
  };
  std::optional<Witness> witness =
      Witness::find(memory, op, /*operands=*/{}, dependsOnIndex, isFaultForAll);
  if (!witness)
    return false;
  // No check of an index or for null averts the other faults.
  if ((code == Code::AccessOutOfBounds || code == Code::NullAccess) &&
      memory.safeguards.mayStop(op, operandsOf(access), *witness->evaluator))
    return false;
  UsedPlace used = {places.front(), access.pointer(), op};
  const Pointee &pointee = pointees.front();
  if (code == Code::AccessOutOfBounds && pointee.offset.fixed >= 0 &&
      isSurplusCopy(*witness, *used.place.object,
                    elementSizeOf(memory, access)))
    return true;
  if ((code == Code::NullAccess ||
       (code == Code::InvalidFree && pointee.kind != Pointee::Heap &&
        pointee.life == Pointee::Alive)) &&
      mayBeThreadedCopy(memory, used))
    return true;

  Finding &finding = check.add(describeFault(
      *code, pointee, touch, textOf(check, used, pointee),
      check.source.operandRange(op, access.operand->getOperandNumber()),
      witness->subject()));
  witness->noteLoops(check, finding);
  if (code == Code::AccessMisaligned && places.size() == 1 &&
      witness->iterations.empty())
    offerAlignments(check, finding, access, *used.place.object,
                    pointee.offset.fixed, alignmentAt(pointee, touch));
  return true;
}

void checkAccesses(BodyCheck &check, Operation *op) {
  Accesses accesses = check.memory.accessesOf(op);
  // One diagnostic for a pointer is enough.
  OpOperand *reported = nullptr;
  for (const Access &access : accesses)
    if (access.operand != reported && checkAccess(check, access))
      reported = access.operand;
    else if (access.frees())
      checkRepeatedFree(check, access);

  std::optional<Call> call = check.memory.callAt(op);
  if (!call)
    return;
  for (OpOperand &argument : call->arguments) {
    if (!isPointer(argument.get().getType()) ||
        std::ranges::count(accesses, &argument, &Access::operand))
      continue;
    if (call->callsDefinition())
      suspect(check, *call, argument);
    else if (!call->hasAttr(call->indexOf(argument), "llvm.readnone"))
      checkAccess(check, {&argument, {effect::kMayRead}});
  }
}

} // namespace llvmlsp
