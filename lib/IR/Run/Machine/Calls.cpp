// Calls and returns, with the promises that begin and end there.

#include "Base/Limits.h"
#include "Run/Machine/Machine.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::run {

using namespace llvm;

const Function &Machine::functionAt(Cell pointer) {
  requireDefined(pointer.taint, "the callee");
  if (pointer.bits == 0)
    fault(Code::NullAccess, "this calls a null pointer");
  const Object *object = memory.objects.of(pointer);
  if (!object || object->kind != Object::Instructions ||
      object->base != pointer.bits || !isa<Function>(object->birth))
    fault(Code::CallMismatch,
          "this calls an address that is not a function's" +
              (object ? ", in " + Memory::describe(*object) : ""));
  return *cast<Function>(object->birth);
}

CallPlan &Machine::planFor(const CallBase *call, const Function &callee,
                           ArrayRef<Datum> arguments) {
  return plans.try_emplace({call, &callee}, call, callee, arguments, *this)
      .first->second;
}

inline Frame &Machine::pushFrame(const CallPlan &plan) {
  if (frames.size() == limits::kRunDepth)
    limit(formatv("the calls are over {0:N} deep", limits::kRunDepth));
  Routine &routine = *plan.routine;
  Frame &frame = frames.emplace_back();
  frame.plan = &plan;
  if (routine.spareSlots.empty()) {
    frame.slots = std::make_unique_for_overwrite<Cell[]>(routine.fresh.size());
    llvm::copy(routine.fresh, frame.slots.get());
  } else {
    frame.slots = std::move(routine.spareSlots.back());
    routine.spareSlots.pop_back();
  }
  frame.start = memory.objects.nextSerial();
  frame.stackDepth = memory.objects.stackDepth();
  frame.borrowCount = borrows.size();
  return frame;
}

/// A small object is often shared among arguments, and is cheap to track.
static void watchForAliases(Borrow &borrow, const Memory &memory) {
  constexpr uint64_t kSmallBytes = 256, kMostTrustedDepth = 16;
  Object &object = *borrow.object;
  borrow.isTrusted = !memory.tracksAllNoalias && object.size > kSmallBytes &&
                     object.borrows.size() <= kMostTrustedDepth;
  borrow.trusted += borrow.isTrusted;
  object.trusted += borrow.isTrusted;
  if (borrow.isTrusted || object.watchers++ == 0)
    Objects::refresh(object);
}

void Machine::lend(Cell &pointer, const Argument &argument,
                   const ArgumentPromise &promise) {
  Provenance *from = memory.objects.find(pointer.provenance);
  if (!from || from->object->state == Object::Dead ||
      from->base != from->object->base)
    return;
  const Frame &frame = frames.back();
  ModRefInfo quick =
      promise.allowed & frame.plan->effects.getModRef(IRMemLocation::ArgMem);
  if (from->id & Objects::kIsBorrow)
    quick &= static_cast<Borrow *>(from)->quick;
  // A new serial would lift it above the floors of the calls around this one.
  if (from->serial < memory.readFloor)
    quick &= ModRefInfo::Mod;
  if (from->serial < memory.writeFloor)
    quick &= ModRefInfo::Ref;

  Borrow &borrow = memory.objects.borrow(*from);
  borrow.argument = &argument;
  borrow.depth = frames.size();
  borrow.start = frame.start;
  borrow.allowed = promise.allowed;
  borrow.quick = quick;
  borrow.isNocapture = promise.isNocapture;
  // Threads share their arguments, so none has a buffer to itself.
  borrow.isNoalias = promise.isNoalias && !concurrency;
  if (frame.plan->hasEffects)
    borrow.serial = memory.objects.nextSerial();
  Objects::refresh(borrow);
  if (borrow.isNoalias)
    watchForAliases(borrow, memory);
  borrows.push_back(&borrow);
  pointer.provenance = borrow.id;
}

/// The frame must have its arguments already.
void Machine::keepPromises(Frame &frame, bool hasTaint) {
  const CallPlan &plan = *frame.plan;
  for (unsigned index : hasTaint ? plan.allParameters : plan.busyParameters) {
    const ArgumentPromise &promise = plan.arguments[index];
    Datum value = plan.routine->parameters[index].in(frame.slots.get());
    if (promise.isDemanding || hasTaint)
      promise.value.enforce(value, "argument " + Twine(index), *this);
    if (promise.copied) {
      Cell original = value.cell();
      value.cell() =
          memory
              .allocate(Object::Stack, promise.copied->strideBytes,
                        promise.copyAlignment, plan.callee.getArg(index),
                        value.shape->type->getPointerAddressSpace())
              .pointer();
      memory.copy(value.cell(), original, promise.copied->strideBytes);
    } else if (promise.isBorrowed) {
      for (Cell &cell : value.cells())
        if (cell.provenance)
          lend(cell, *plan.callee.getArg(index), promise);
    }
  }
}

/// From now on, what the call's memory effects rule out gets the full check.
static void raiseFloors(Frame &frame, Memory &memory) {
  const CallPlan &plan = *frame.plan;
  if (!plan.hasEffects)
    return;
  frame.outerReadFloor = memory.readFloor;
  frame.outerWriteFloor = memory.writeFloor;
  ModRefInfo others = plan.effects.getModRef(IRMemLocation::Other);
  if (!isRefSet(others))
    memory.readFloor = frame.start;
  if (!isModSet(others))
    memory.writeFloor = std::max(memory.writeFloor, frame.start);
}

/// Marks the stack slots of the frame at `depth`, which makes a `tail` call.
void Machine::setTailCall(size_t depth, const Value *call) {
  size_t begin = frames[depth].stackDepth;
  frames[depth].isInTailCall = call;
  size_t end = depth + 1 < frames.size() ? frames[depth + 1].stackDepth
                                         : memory.objects.stackDepth();
  for (Object *object :
       memory.objects.stackFrom(begin).take_front(end - begin)) {
    object->tailCall = call;
    Objects::refresh(*object);
  }
}

void Machine::callBuiltin(const CallPlan &plan, const CallBase *instruction,
                          ArrayRef<Datum> arguments, Datum result) {
  for (auto [index, promise] : enumerate(plan.arguments))
    if (promise.value.isNoundef &&
        (promise.isDemanding || arguments[index].taint()))
      promise.value.enforce(arguments[index], "argument " + Twine(index),
                            *this);
  (*plan.builtin)({*this, plan.callee, instruction, arguments, result});
  if (!diversion && (plan.isResultDemanding || result.taint()))
    plan.result.enforce(result, "the result", *this);
}

static SmallVector<Datum, 8> argumentsAt(const Site &site, Cell *slots) {
  SmallVector<Datum, 8> arguments = site.operandsIn(slots);
  arguments.pop_back();
  return arguments;
}

const CallPlan &Machine::planAt(const Site &site, Cell *slots) {
  const auto &instruction = *cast<CallBase>(site.instruction);
  const auto *callee = dyn_cast<Function>(instruction.getCalledOperand());
  site.isDirect = callee;
  if (!callee)
    callee = &functionAt(cellAt(slots, site.operands.back().slot));
  if (site.plan && &site.plan->callee == callee)
    return *site.plan;
  CallPlan &plan = planFor(&instruction, *callee, argumentsAt(site, slots));
  if (plan.routine && plan.passedCells.empty())
    for (auto [operand, parameter] :
         zip(site.operands, plan.routine->parameters))
      for (uint64_t cell : seq(parameter.shape->cells))
        plan.passedCells.emplace_back(slotAfter(operand.slot, cell),
                                      slotAfter(parameter.slot, cell));
  return *(site.plan = &plan);
}

const Step *Machine::enterBuiltin(const Step &call, Cell *slots) {
  const Site &site = *call.site;
  const CallPlan &plan = *site.plan;
  size_t depth = frames.size() - 1;
  if (plan.isTail && frames[depth].stackDepth < memory.objects.stackDepth())
    setTailCall(depth, site.instruction);
  callBuiltin(plan, cast<CallBase>(site.instruction), argumentsAt(site, slots),
              site.result.in(slots));
  if (depth < frames.size() && frames[depth].isInTailCall)
    setTailCall(depth, nullptr);
  return diversion ? std::exchange(diversion, nullptr) : &call + 1;
}

const Step *Machine::enter(const Step &call) {
  frames.back().step = &call;
  Cell *slots = frames.back().slots.get();
  const Site &site = *call.site;
  const CallPlan &plan = site.isDirect ? *site.plan : planAt(site, slots);
  if (plan.builtin)
    return enterBuiltin(call, slots);

  Frame &frame = pushFrame(plan);
  Cell *own = frame.slots.get();
  TaintId taints = 0;
  for (auto [from, to] : plan.passedCells) {
    taints |= cellAt(slots, from).taint;
    cellAt(own, to).take(cellAt(slots, from));
  }
  if (taints || !plan.busyParameters.empty())
    keepPromises(frame, taints);
  raiseFloors(frame, memory);
  if (plan.isTail && (&frame - 1)->stackDepth < frame.stackDepth)
    setTailCall(frames.size() - 2, site.instruction);
  return frame.step = plan.routine->steps.data();
}

/// A pointer that is returned is the caller's own again, unless it was promised
/// not to be captured.
void Machine::takeBack(Cell &result) {
  auto *borrow = static_cast<Borrow *>(memory.objects.find(result.provenance));
  if (!borrow || borrow->hasEnded || borrow->depth != frames.size())
    return;
  if (borrow->isNocapture) {
    borrow->isReturned = true;
    borrow->escape = place();
  } else {
    result.provenance = borrow->lender;
  }
}

inline void Machine::popFrame() {
  Frame &frame = frames.back();
  const CallPlan &plan = *frame.plan;
  for (; borrows.size() > frame.borrowCount; borrows.pop_back())
    memory.objects.endBorrow(*borrows.back());
  if (plan.hasEffects) {
    memory.readFloor = frame.outerReadFloor;
    memory.writeFloor = frame.outerWriteFloor;
  }
  memory.objects.popStack(frame.stackDepth, frame.step->site->instruction);
  plan.routine->spareSlots.push_back(std::move(frame.slots));
  frames.pop_back();
  if (plan.isTail && frames.back().isInTailCall)
    setTailCall(frames.size() - 1, nullptr);
}

void Machine::abandonFrame() {
  if (frames.back().hostResult)
    unsupported("this leaves " + nameOf(frames.back().plan->callee) +
                ", which the library has called, without a return");
  popFrame();
}

const Step *Machine::leave(const Step &ret) {
  Frame &frame = frames.back();
  frame.step = &ret;
  const CallPlan &plan = *frame.plan;
  if (plan.isNoreturn)
    fault(Code::PromiseBroken,
          nameOf(plan.callee) + " returns, though it is 'noreturn'");
  const Frame *caller = frame.hostResult ? nullptr : &frame - 1;
  const Step *next = caller ? caller->step + 1 : nullptr;
  if (!caller)
    lastReturn = ret.site->instruction;
  if (!ret.site->operands.empty()) {
    Datum result = caller ? caller->step->site->result.in(caller->slots.get())
                          : *frame.hostResult;
    const Cell *own = &cellAt(frame.slots.get(), ret.a);
    TaintId taints = 0;
    for (Cell &cell : result.cells()) {
      taints |= own->taint;
      cell.take(*own++);
      if (cell.provenance & Objects::kIsBorrow)
        takeBack(cell);
    }
    if (plan.isResultDemanding || taints)
      plan.result.enforce(result, "the result", *this);
  }
  popFrame();
  return next;
}

HeldDatum Machine::call(const Function &function, ArrayRef<Datum> arguments) {
  // Each of these takes some of our own stack.
  constexpr unsigned kMostHostCalls = 200;
  SaveAndRestore nested(hostCalls, hostCalls + 1);
  if (hostCalls > kMostHostCalls)
    limit("the library's calls into the program are over " +
          Twine(kMostHostCalls) + " deep");

  HeldDatum result(shapes.of(function.getReturnType()));
  if (!function.isDeclaration())
    proceed(begin(function, arguments, result.get()));
  else
    callBuiltin(planFor(nullptr, function, arguments), nullptr, arguments,
                result.get());
  return result;
}

const Step *Machine::begin(const Function &function, ArrayRef<Datum> arguments,
                           Datum result) {
  const CallPlan &plan = planFor(nullptr, function, arguments);
  Frame &frame = pushFrame(plan);
  frame.hostResult = result;
  for (auto [argument, parameter] : zip(arguments, plan.routine->parameters))
    parameter.in(frame.slots.get()).copyFrom(argument);
  keepPromises(frame, /*hasTaint=*/true);
  raiseFloors(frame, memory);
  return frame.step = plan.routine->steps.data();
}

void Machine::proceed(const Step *step) {
  while (step)
    step = step->run(step, frames.back().slots.get(), *this);
}

void Machine::pause() {
  static const Step stop = {
      [](const Step *, Cell *, Machine &) -> const Step * { return nullptr; }};
  diversion = &stop;
}

void Machine::swapStack(CallStack &other) {
  frames.swap(other.frames);
  borrows.swap(other.borrows);
  memory.objects.swapStack(other.objects);
  std::swap(memory.readFloor, other.readFloor);
  std::swap(memory.writeFloor, other.writeFloor);
}

} // namespace llvmlsp::run
