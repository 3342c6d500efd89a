#pragma once

#include "Analysis/Constants.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

/// Some memory that a function can tell from other memory.
struct Object {
  enum Kind : uint8_t { Slot, Global, Function, Argument, Other };
  Kind kind = Other;
  /// The first pointer to it that was met.
  mlir::Value pointer;
  /// The `alloca`, the global or the function.
  mlir::Operation *definition = nullptr;
  /// Only if all of it is defined here.
  std::optional<int64_t> size = {};
  /// Zero if it is not known.
  uint64_t alignment = 0;
  /// It is placed by its definition, so nothing else can have aligned it
  /// better.
  bool isPlacedHere = false;
  bool isConstant = false;
  /// An `alloca`, or an argument that is `byval`.
  bool isOnStack = false;
};

struct Place {
  const Object *object = nullptr;
  /// Nothing if it moves, as in a loop.
  std::optional<Displacement> displacement;

  std::optional<int64_t> offset() const {
    return displacement && displacement->terms.empty()
               ? std::optional(displacement->fixed)
               : std::nullopt;
  }
  bool operator==(const Place &) const = default;
};

/// Finds where a function's pointers point, by going back to what they are made
/// from.
class Places {
public:
  using List = SmallVector<Place, 1>;

  /// `translatorLayout` gives the alignments that are not written.
  Places(Slots &slots, Constants &constants, Layout &translatorLayout,
         mlir::SymbolTableCollection &symbols)
      : slots(slots), constants(constants), translatorLayout(translatorLayout),
        symbols(symbols) {}

  /// All where it can point, unless it is null or undefined. Where the way back
  /// is lost, that value is an object of its own.
  List of(const ValuePart &pointer);
  List of(mlir::Value pointer) { return of(ValuePart{pointer}); }
  /// The first place, if there is one and all are such that `test` holds.
  std::optional<Place> ifAll(const ValuePart &pointer,
                             function_ref<bool(const Place &)> test);

private:
  List find(const ValuePart &pointer);
  List merge(const ValuePart &pointer);
  std::optional<Displacement> displacementOf(mlir::Operation *op);
  const Object *objectAt(const ValuePart &pointer);
  void describe(Object &object, mlir::LLVM::AllocaOp slot);
  void describe(Object &object, mlir::LLVM::GlobalOp global);
  void describe(Object &object, mlir::BlockArgument argument);

  Slots &slots;
  Constants &constants;
  Layout &translatorLayout;
  mlir::SymbolTableCollection &symbols;
  llvm::DenseMap<mlir::Value, List> known;
  llvm::DenseMap<std::pair<const void *, size_t>, std::unique_ptr<Object>>
      objects;
  unsigned depth = 0;
};

} // namespace llvmlsp
