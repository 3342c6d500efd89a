#include "Analysis/Tracer.h"

#include "Analysis/MemoryModel.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

/// A breadth-first walk, so that each use gets the shortest path.
class Tracer::Walk {
public:
  explicit Walk(Tracer &tracer) : tracer(tracer), model(tracer.model) {}

  Trace run(Value value, ArrayRef<int64_t> path) && {
    pending.push_back({value, FieldPath(path), kNoIndex});
    for (size_t next = 0; next < pending.size();) {
      Holder holder = std::move(pending[next++]);
      for (OpOperand &operand : holder.value.getUses()) {
        if (!tracer.budget.spend(1))
          doubt(kUnknown, operand.getOwner());
        else if (model.order.isReachable(operand.getOwner()))
          visit(operand, holder);
      }
      copyPending();
    }
    return std::move(trace);
  }

private:
  /// A value that has the pointer at `path`.
  struct Holder {
    Value value;
    FieldPath path;
    uint32_t step;
  };

  /// A `memcpy` whose source has the pointer at `offset`.
  struct Copy {
    Operation *op;
    int64_t offset;
    uint32_t step;
  };

  uint32_t addStep(PointerStep::Kind kind, Operation *op, uint32_t previous) {
    trace.steps.push_back({kind, op, previous});
    return trace.steps.size() - 1;
  }

  void follow(Value value, ArrayRef<int64_t> path, PointerStep::Kind kind,
              Operation *op, uint32_t previous) {
    if (seen.insert({value.getAsOpaquePointer(), llvm::hash_value(path)})
            .second)
      pending.push_back({value, FieldPath(path), addStep(kind, op, previous)});
  }

  void doubt(Effects doubts, Operation *op) {
    trace.doubts |= doubts & kUnknown;
    if (doubts & kMayWrite)
      trace.leaks.push_back(op);
  }

  void use(Trace::Use use) { trace.uses.push_back(use); }

  void throwAt(Operation *op, const Holder &holder) {
    use({PointerUse::Throw, op, holder.step, kNoIndex, 0, owner::kProgram});
  }

  void visit(OpOperand &operand, const Holder &holder) {
    Operation *op = operand.getOwner();
    auto derived = [&](Value value, ArrayRef<int64_t> path) {
      follow(value, path,
             isa<BlockArgument>(value) ? PointerStep::Branch
                                       : PointerStep::Derive,
             op, holder.step);
    };
    if (isa<LLVM::LoadOp>(op) ||
        (isa<LLVM::StoreOp>(op) && operand.getOperandNumber() == 1))
      return access(operand, holder);
    if (Value destination = destinationOf(operand, model.intrinsics))
      return store(
          op, destination,
          isa<LLVM::StoreOp>(op)
              ? model.facts.layout.offsetOf(holder.value.getType(), holder.path)
              : std::nullopt,
          holder.step);
    if (op->hasTrait<OpTrait::ReturnLike>() &&
        op->getParentOp() == model.function)
      return use({PointerUse::Return, op, holder.step,
                  fieldNumber(op->getOperandTypes(), operand.getOperandNumber(),
                              holder.path)});
    if (isa<LLVM::ResumeOp>(op))
      return throwAt(op, holder);
    // Only the plainest arithmetic on the integer is followed.
    if (isa<LLVM::PtrToIntOp>(op))
      doubt(kUnknown, op);
    if (forEachDerived(operand, holder.path, derived))
      return;
    if (callsFunction(op))
      return pass(operand, holder);
    access(operand, holder);
  }

  void access(OpOperand &operand, const Holder &holder) {
    Operation *op = operand.getOwner();
    Effects effects = accessThrough(
        operand, model.intrinsics,
        [&](LLVM::InlineAsmOp assembly) { return model.readAsm(assembly); });
    doubt(effects, op);
    if (effects & kReads)
      use({.kind = PointerUse::Read,
           .op = op,
           .lastStep = holder.step,
           .pointer = holder.value});
    if (effects & kWrites)
      use({.kind = PointerUse::Write,
           .op = op,
           .lastStep = holder.step,
           .pointer = holder.value});
  }

  void pass(OpOperand &operand, const Holder &holder) {
    auto call = cast<CallOpInterface>(operand.getOwner());
    OperandRange arguments = call.getArgOperands();
    size_t index = arguments.empty() ? 0
                                     : size_t{operand.getOperandNumber()} -
                                           arguments.getBeginOperandIndex();
    if (index >= arguments.size())
      return doubt(kUnknown, call);

    ArrayAttr list = call.getArgAttrsAttr();
    auto attrs = list && index < list.size()
                     ? dyn_cast<DictionaryAttr>(list[index])
                     : DictionaryAttr();
    if (attrs && attrs.contains("llvm.byval"))
      return use({PointerUse::Read, call, holder.step});
    auto callee = dyn_cast_if_present<FlatSymbolRefAttr>(
        dyn_cast<SymbolRefAttr>(call.getCallableForCallee()));
    if (callee && callee.getValue() == "__cxa_throw" && index == 0)
      return throwAt(call, holder);
    uint32_t field = fieldNumber(arguments.getTypes(), index, holder.path);
    if (!callee || field == kNoIndex)
      return doubt(kUnknown & ~ruledOutBy(attrs), call);
    use({PointerUse::Pass, call, holder.step, field, ruledOutBy(attrs), 0,
         holder.path.empty() ? holder.value : Value()});
  }

  /// `op` puts the pointer `offset` bytes after `destination`.
  void store(Operation *op, Value destination, std::optional<int64_t> offset,
             uint32_t step) {
    std::optional<Place> local = model.places.exactly(destination);
    if (!local || local->object->kind != Object::Slot) {
      // What is overwritten before the return does not outlive the call.
      if (Owners owners = tracer.ownersOf(destination);
          owners &&
          !model.order.mustAnyFollow(tracer.otherStoresTo(destination, op), op))
        return use({PointerUse::Store, op, step, kNoIndex, 0, owners});
      return doubt(kUnknown, op);
    }

    uint32_t spill = addStep(PointerStep::Spill, op, step);
    auto read = [&](Operation *reader, int64_t within) {
      auto load = dyn_cast<LLVM::LoadOp>(reader);
      if (!load)
        return copies.push_back({reader, within, spill});
      std::optional<FieldPath> path =
          model.facts.layout.fieldAt(load.getType(), within);
      if (path)
        follow(load, *path, PointerStep::Reload, load, spill);
      else
        doubt(kUnknown, load);
    };
    std::optional<int64_t> start = local->offset();
    if (!start || !offset || !llvm::isInt<48>(*start) ||
        !model.footprints.forEachReader(op, *local->object, *start + *offset,
                                        read))
      doubt(kUnknown, op);
  }

  void copyPending() {
    while (!copies.empty()) {
      Copy copy = copies.pop_back_val();
      // A copy within one slot can move the pointer along without end.
      if (!seen.insert({copy.op, 0}).second)
        doubt(kUnknown, copy.op);
      else
        store(copy.op, copy.op->getOperand(0), copy.offset, copy.step);
    }
  }

  Tracer &tracer;
  MemoryModel &model;
  Trace trace;
  SmallVector<Holder, 8> pending;
  SmallVector<Copy> copies;
  llvm::SmallDenseSet<std::pair<const void *, size_t>, 16> seen;
};

SmallVector<Operation *> Trace::writers() const {
  SmallVector<Operation *> all(leaks.begin(), leaks.end());
  for (const Use &use : uses)
    if (use.kind != PointerUse::Read)
      all.push_back(use.op);
  return all;
}

Trace Tracer::trace(Value value, ArrayRef<int64_t> path) {
  return Walk(*this).run(value, path);
}

/// Compares how the two are made, a few steps back.
static bool isSameAddress(Value one, Value other, unsigned depth = 3) {
  Operation *first = one.getDefiningOp(), *second = other.getDefiningOp();
  if (one == other || !first || !second || depth == 0 ||
      !isa<LLVM::AddressOfOp, LLVM::GEPOp, LLVM::ConstantOp, LLVM::LoadOp>(
          first))
    return one == other;
  return first->getName() == second->getName() &&
         first->hashProperties() == second->hashProperties() &&
         llvm::equal(
             first->getOperands(), second->getOperands(),
             [&](Value a, Value b) { return isSameAddress(a, b, depth - 1); });
}

SmallVector<Operation *> Tracer::otherStoresTo(Value address,
                                               Operation *writer) {
  if (!stores) {
    stores.emplace();
    model.function->walk([&](LLVM::StoreOp store) {
      if (isPointer(store.getValue().getType()))
        stores->push_back(store);
    });
  }
  if (!budget.spend(stores->size()))
    return {};
  return llvm::filter_to_vector(*stores, [&](Operation *store) {
    return store->getOperand(0) != writer->getOperand(0) &&
           isSameAddress(store->getOperand(1), address);
  });
}

Effects ruledOutBy(DictionaryAttr attrs) {
  auto has = [&](Promise::Kind kind) {
    return attrs && attrs.contains(attributeOf(kind));
  };
  // Without `nocapture`, the other promises say nothing of a copy that is kept
  // for later.
  if (!has(Promise::NoCapture))
    return 0;
  if (has(Promise::ReadNone))
    return kUnknown;
  return kMayCapture | (has(Promise::ReadOnly) ? kMayWrite : 0) |
         (has(Promise::WriteOnly) ? kMayRead : 0);
}

} // namespace llvmlsp
