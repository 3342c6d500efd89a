#pragma once

#include "Analysis/Derive.h"
#include "Findings/MemoryFaults.h"
#include "Target/Heap.h"

namespace llvmlsp {

class Evaluator;
class MemoryModel;

/// An underlying object: some memory that a function can tell from other
/// memory.
struct Object {
  /// `Other` is whatever a pointer of unknown origin points to.
  enum Kind : uint8_t { Null, Slot, Heap, Global, Function, Argument, Other };
  Kind kind = Other;
  /// The first pointer to the object that the analysis has met.
  mlir::Value pointer;
  /// The `alloca`, the allocation, the global or the function.
  mlir::Operation *definition = nullptr;
  /// The size is known only if the whole object is defined here.
  std::optional<int64_t> size = {};
  /// The alignment is zero if it is not known.
  uint64_t alignment = 0;
  /// See `Pointee::allocator`.
  uint64_t allocator = 0;
  /// The object is defined here, so it cannot be more aligned than `alignment`
  /// says.
  bool isPlacedHere = false;
  bool isConstant = false;
  /// The object is an `alloca`, or a `byval` argument.
  bool isOnStack = false;
  Filling filling = Filling::Unknown;

  /// Whether the function creates the object, so that at first nothing else has
  /// its address.
  bool isLocal() const { return kind == Slot || kind == Heap; }
};

struct Place {
  const Object *object = nullptr;
  /// There is no displacement if it is not known. A term whose index is a
  /// pointer counts the iterations of that pointer's loop.
  std::optional<Displacement> displacement;
  /// The object is the one that its op made in an earlier iteration.
  bool isEarlier = false;

  std::optional<int64_t> offset() const {
    return displacement && displacement->terms.empty()
               ? std::optional(displacement->fixed)
               : std::nullopt;
  }
  std::optional<int64_t> offsetIn(Evaluator &evaluator) const;
  /// Returns the offset, as far as `evaluator` knows the terms.
  ByteOffset bytesIn(Evaluator &evaluator) const;
  bool operator==(const Place &) const = default;
};

/// The backward query: which objects, and which offsets, can an address be?
class Places {
public:
  using List = SmallVector<Place, 1>;

  explicit Places(MemoryModel &model) : model(model) {}

  /// Returns every place that the pointer can point to, unless it is undefined.
  /// A value whose origin cannot be followed counts as an object of its own.
  List withNull(const ValuePart &pointer);
  List withNull(mlir::Value pointer) { return withNull(ValuePart{pointer}); }
  /// Like `withNull`, but leaves out null, which can be neither read nor
  /// written.
  List of(const ValuePart &pointer);
  List of(mlir::Value pointer) { return of(ValuePart{pointer}); }
  /// Returns the pointer's place, if it has the same one, from the current
  /// iteration, whenever it is used.
  std::optional<Place> exactly(mlir::Value pointer);
  /// Like `exactly`, but for a pointer that an access shows not to be null.
  std::optional<Place> accessed(mlir::Value pointer);
  /// Like `exactly`, but a merge of several places is an object of its own.
  /// What is done to that merged pointer holds whichever of them it is.
  Place behindSteps(mlir::Value pointer);
  /// Returns the first place, if there is one and `test` holds for all.
  std::optional<Place> ifAll(const ValuePart &pointer,
                             function_ref<bool(const Place &)> test);
  /// Returns the GEPs that lead from `object` to `pointer`, in their order.
  SmallVector<mlir::Operation *> stepsTo(mlir::Value pointer,
                                         const Object &object);

private:
  List find(const ValuePart &pointer);
  List merge(const ValuePart &pointer);
  std::optional<Displacement> displacementOf(mlir::Operation *op);
  const Object *objectAt(const ValuePart &pointer);

  MemoryModel &model;
  llvm::DenseMap<mlir::Value, List> known;
  llvm::DenseMap<std::pair<const void *, size_t>, Object *> objects;
  llvm::SpecificBumpPtrAllocator<Object> storage;
};

/// Fills in a new object from its definition.
void describeObject(Object &object, MemoryModel &model);

} // namespace llvmlsp
