#include "Analysis/Safeguards.h"

#include "Analysis/Conditions.h"
#include "Analysis/MemoryModel.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

using namespace mlir;

namespace {

using Values = llvm::SmallSetVector<Value, 8>;

/// Whether the op's result follows from its operands alone. An op without any,
/// such as a thread's index, reads the machine.
bool isComputation(Operation *op) {
  return op && op->getNumRegions() == 0 && op->getNumOperands() > 0 &&
         !isa<LLVM::AllocaOp>(op) && isMemoryEffectFree(op);
}

/// Returns null unless the call is of a function of the C library.
const CPrototype *libraryPrototypeOf(MemoryModel &model, const Call &call) {
  return call.callsDeclaration() ? model.facts.library.prototypeOf(
                                       LLVM::LLVMFuncOp(call.callee).getName())
                                 : nullptr;
}

bool mayExit(MemoryModel &model, Operation *op) {
  if (!callsFunction(op))
    return isa<LLVM::Trap, LLVM::UBSanTrap>(op) ||
           op->getName().getStringRef() == "cf.assert";
  std::optional<Call> call = model.callAt(op);
  if (!call || !call->callee)
    return true;
  LLVM::LLVMFuncOp callee = call->callee;
  if (libraryPrototypeOf(model, *call))
    return llvm::is_contained(
        {"exit", "_Exit", "abort", "_ZSt9terminatev", "__cxa_throw"},
        callee.getName());
  return !callee.getWillReturn() || !callee.getNoUnwind();
}

/// One op in one case, with the known values that cause its fault, which are
/// called the culprits.
class FaultCase {
public:
  FaultCase(MemoryModel &model, Operation *op, ArrayRef<Value> operands,
            Evaluator &evaluator)
      : model(model), op(op), evaluator(evaluator),
        unassuming(model, evaluator.iterations) {
    for (Value value : computedFrom(operands))
      if (evaluator.of(value) || evaluator.iterationOf(value) ||
          leavesItsObject(value))
        culprits.insert(value);
  }

  bool hasCulprits() const { return !culprits.empty(); }

  /// Whether the evaluator cannot work out the values, although they test a
  /// culprit or no input of the program can change them. `areOpaque` says that
  /// it cannot follow the op that uses them either.
  bool areInDoubt(ValueRange values, bool areOpaque) {
    Search search;
    for (Value value : values)
      add(search, value, areOpaque ? Opaque : Plain);
    search.hasOpaqueStep = areOpaque && !values.empty();
    // The set grows during the loop.
    for (size_t next = 0; next < search.values.size() && next < kMostOrigins;
         ++next) {
      auto [value, route] = search.values[next];
      bool isKnown = unassuming.of(value).has_value();
      if (route == Opaque &&
          (isKnown ? usesCulprit(value) : culprits.contains(value)))
        return true;
      if (!isKnown)
        addSources(search, value, route);
    }
    return search.hasOpaqueStep && !search.hasInput &&
           search.values.size() <= kMostOrigins;
  }

  /// Whether an op that may exit is there to check a culprit: it is passed one
  /// and has no result in use, or it is guarded by a test of one.
  bool isCheck(Operation *exit) {
    if (exit->use_empty() && usesCulprit(exit->getOperands()))
      return true;
    if (!ownGuards)
      ownGuards = guardsOf(op, model.order.dominance);
    return llvm::any_of(
        guardsOf(exit, model.order.dominance), [&](const Guard &guard) {
          if (std::ranges::count(*ownGuards, guard.branch, &Guard::branch))
            return false;
          // Comparing some input with the same constant is not a test of the
          // culprit.
          bool isDecided = evaluator.of(guard.condition).has_value();
          return areInDoubt(guard.condition, /*areOpaque=*/false) ||
                 llvm::any_of(computedFrom(guard.condition), [&](Value value) {
                   return culprits.contains(value) &&
                          (isDecided || !model.constants.of(value));
                 });
        });
  }

private:
  /// How a value reaches a condition: through ops that the evaluator follows,
  /// through some other, or from an earlier iteration, where it was not a
  /// culprit.
  enum Route : uint8_t { Plain, Opaque, Earlier };

  /// The values that a condition is made from.
  struct Search {
    llvm::SmallSetVector<std::pair<Value, Route>, 8> values;
    /// The evaluator cannot follow some op on the way.
    bool hasOpaqueStep = false;
    bool hasInput = false;
  };

  Value originOf(Value value) { return model.contents.originOf({value}).value; }

  void add(Search &search, Value value, Route route) {
    search.values.insert({originOf(value), route});
  }

  /// Returns the values, and all those that they are computed from.
  Values computedFrom(ValueRange values) {
    Values all;
    for (Value value : values)
      all.insert(originOf(value));
    // The set grows during the loop.
    for (size_t next = 0; next < all.size() && next < kMostOrigins; ++next)
      if (Operation *step = Value(all[next]).getDefiningOp();
          isComputation(step))
        for (Value operand : step->getOperands())
          // The address of an array's start has zeros that say nothing.
          if (!isa<LLVM::GEPOp>(step) || isPointer(operand.getType()) ||
              literalOf(operand) != 0)
            all.insert(originOf(operand));
    return all;
  }

  bool usesCulprit(ValueRange values) {
    return llvm::any_of(computedFrom(values),
                        [&](Value value) { return culprits.contains(value); });
  }

  bool leavesItsObject(Value value) {
    return isa<LLVM::LLVMPointerType>(value.getType()) &&
           model.places.ifAll({value}, [](const Place &place) {
             return place.offset() && place.object->size &&
                    (place.offset() < 0 ||
                     place.offset() >= place.object->size);
           });
  }

  void addSources(Search &search, Value value, Route route) {
    Operation *step = value.getDefiningOp();
    if (!step || step->getNumRegions() > 0)
      return addMerged(search, value, route);
    if (step->hasTrait<OpTrait::ConstantLike>() ||
        isa<LLVM::AllocaOp, LLVM::AddressOfOp>(step))
      return;
    std::optional<Call> call = model.callAt(step);
    const CPrototype *prototype =
        call ? libraryPrototypeOf(model, *call) : nullptr;
    bool givesPointer = isPointer(value.getType());
    auto load = dyn_cast<LLVM::LoadOp>(step);
    if (load || (call && !givesPointer && !call->arguments.empty() &&
                 (prototype || call->callsDefinition()))) {
      search.hasInput |= load && load.getVolatile_();
      for (Value operand : step->getOperands())
        if (isPointer(operand.getType()))
          addContents(search, operand, route);
    } else if (!isComputation(step)) {
      search.hasInput = true;
    }
    // The library's functions that allocate or write are not tests of a size.
    if (prototype &&
        (givesPointer ||
         llvm::any_of(model.accessesOf(step), std::mem_fn(&Access::writes)))) {
      search.hasInput = true;
      return;
    }
    bool isOpaque =
        !isEvaluated(step) && !isa<LLVM::SelectOp, LLVM::GEPOp>(step);
    search.hasOpaqueStep |= isOpaque;
    for (Value operand : step->getOperands())
      add(search, operand, std::max(route, isOpaque ? Opaque : Plain));
  }

  /// A merge depends on its values, and on the branches that choose among them.
  void addMerged(Search &search, Value value, Route route) {
    SmallVector<Incoming, 2> sources = model.contents.incomingOf({value});
    search.hasInput |= sources.empty() && !model.loops.inductionOf(value);
    if (sources.empty())
      return;
    for (const Incoming &source : sources)
      add(search, source.part.value, source.cycle ? Earlier : route);
    Block *block = model.contents.blockOf(value);
    DominanceInfo &dominance = model.order.dominance;
    Operation *chooser = value.getDefiningOp();
    if (!chooser && block->isEntryBlock())
      chooser = block->getParentOp();
    else if (!chooser && dominance.isReachableFromEntry(block))
      chooser = &dominance.getNode(block)->getIDom()->getBlock()->back();
    if (Value selector = chooser ? selectorOf(chooser) : Value())
      add(search, selector, route);
  }

  /// Adds what a load through `pointer` may get.
  void addContents(Search &search, Value pointer, Route route) {
    // Another module decides the value of a constant that is only declared.
    auto isConstant = [](const Place &place) {
      return place.object->isConstant && place.object->isPlacedHere;
    };
    for (const Place &place : model.places.of(pointer)) {
      const Footprint *footprint = model.footprints.of(*place.object);
      if (!footprint || !footprint->leaks.empty() ||
          footprint->writes.size() > kMostOrigins) {
        search.hasInput |= !isConstant(place);
        continue;
      }
      for (const Footprint::Entry &write : footprint->writes)
        if (write.content == Access::Stored || write.content == Access::Filled)
          add(search, write.source, route == Earlier ? Earlier : Plain);
        else
          search.hasInput |= write.content != Access::Copied ||
                             !model.places.ifAll({write.source}, isConstant);
    }
  }

  MemoryModel &model;
  Operation *op;
  Evaluator &evaluator;
  /// This evaluator knows the iterations, but does not assume the conditions.
  Evaluator unassuming;
  Values culprits;
  std::optional<SmallVector<Guard>> ownGuards;
};

/// Whether it is in doubt that an op with regions enters the one at fault.
bool mayBeSkipped(Operation *owner, FaultCase &fault) {
  auto loop = dyn_cast<LoopLikeOpInterface>(owner);
  auto lower = loop ? loop.getLoopLowerBounds() : std::nullopt,
       upper = loop ? loop.getLoopUpperBounds() : std::nullopt;
  SmallVector<Value> deciders;
  if (lower && upper) {
    for (OpFoldResult bound : llvm::concat<OpFoldResult>(*lower, *upper))
      if (auto value = dyn_cast<Value>(bound))
        deciders.push_back(value);
  } else if (owner->getName().getDialectNamespace() == "affine") {
    return fault.areInDoubt(owner->getOperands(), /*areOpaque=*/true);
  } else if (Value selector = selectorOf(owner)) {
    deciders = {selector};
  }
  return fault.areInDoubt(deciders, /*areOpaque=*/false);
}

} // namespace

ArrayRef<Operation *> Safeguards::exits() {
  if (!foundExits)
    foundExits = llvm::filter_to_vector<0>(
        model.ops, [&](Operation *op) { return mayExit(model, op); });
  return *foundExits;
}

bool Safeguards::mayCutShort(Block *header) {
  auto [entry, isNew] = loopsWithExits.try_emplace(header);
  if (isNew)
    entry->second = llvm::any_of(exits(), [&](Operation *exit) {
      return model.loops.contains(header, exit->getBlock());
    });
  return entry->second;
}

bool Safeguards::mayStop(Operation *op, ArrayRef<Value> operands,
                         Evaluator &evaluator) {
  FaultCase fault(model, op, operands, evaluator);
  Operation *outer = op;
  while (outer->getParentOp() != model.function)
    if (outer = outer->getParentOp(); mayBeSkipped(outer, fault))
      return true;
  if (model.order.hangsOn(outer->getBlock(), [&](Operation *branch) {
        Value selector = selectorOf(branch);
        return selector && fault.areInDoubt(selector, /*areOpaque=*/false);
      }))
    return true;
  if (!fault.hasCulprits())
    return false;
  auto mayComeFirst = [&](Operation *exit) {
    return llvm::any_of(evaluator.iterations,
                        [&](Iteration iteration) {
                          return iteration.number > 0 &&
                                 model.loops.contains(iteration.header,
                                                      exit->getBlock());
                        }) ||
           model.order.canAnyPrecede(exit, op);
  };
  return !budget.spend(exits().size()) ||
         llvm::any_of(exits(), [&](Operation *exit) {
           return exit != op && fault.isCheck(exit) && mayComeFirst(exit);
         });
}

} // namespace llvmlsp
