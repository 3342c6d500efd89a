// A callee must not free an allocation that its caller goes on to use.
#include "Rules/Witness.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// An argument that gives the start of an allocation to a function with a body.
struct Handover {
  Call call;
  OpOperand *argument;
};

/// Whether control can reach `op` only after the call has returned. A callee
/// that throws may have done so before it freed anything.
bool runsAfterReturn(Order &order, Operation *call, Operation *op) {
  auto invoke = dyn_cast<LLVM::InvokeOp>(call);
  if (!invoke)
    return order.dominance.properlyDominates(call, op);
  Block *returned = invoke.getNormalDest();
  return returned->getSinglePredecessor() &&
         order.dominance.dominates(returned, op->getBlock());
}

bool canRunWithObject(MemoryModel &memory, const Object &object,
                      Operation *op) {
  return !memory.zeroTests.showingZero(object.pointer, op) &&
         Witness::find(memory, op, /*operands=*/{}, /*triesLoops=*/false,
                       [](Evaluator &) { return true; });
}

} // namespace

void checkFreedByCallee(BodyCheck &check) {
  MemoryModel &memory = check.memory;
  // These are the handovers of each allocation that no use has followed yet.
  llvm::SmallDenseMap<const Object *, SmallVector<Handover, 1>> open;
  auto noteUse = [&](const Access &access) {
    bool isCertain = access.touch.size > 0 || access.frees();
    std::optional<Place> place =
        isCertain ? memory.places.exactly(access.pointer()) : std::nullopt;
    auto entry = place ? open.find(place->object) : open.end();
    if (entry == open.end())
      return;
    const Object &object = *place->object;
    Operation *op = access.op();
    llvm::erase_if(entry->second, [&](const Handover &handover) {
      if (!runsAfterReturn(memory.order, handover.call.op, op) ||
          !canRunWithObject(memory, object, op))
        return false;
      check.suspect(handover.call, *handover.argument,
                    {.text = {check.nameOf(object), check.source.nameRange(op)},
                     .forbidden = effect::kFrees});
      return true;
    });
  };

  for (Operation *op : memory.ops) {
    if (!open.empty())
      llvm::for_each(memory.accessesOf(op), noteUse);
    std::optional<Call> call = memory.callAt(op);
    if (!call || !call->callsDefinition())
      continue;
    for (OpOperand &argument : call->arguments)
      if (std::optional<Place> place =
              isPointer(argument.get().getType())
                  ? memory.places.exactly(argument.get())
                  : std::nullopt;
          place && place->object->kind == Object::Heap && place->offset() == 0)
        open[place->object].push_back({*call, &argument});
  }
}

} // namespace llvmlsp
