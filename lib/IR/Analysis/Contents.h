#pragma once

#include "Analysis/Footprints.h"

namespace llvmlsp {

/// One of the values that a phi or another merge can take.
struct Incoming {
  ValuePart part;
  /// If the value comes over a loop's back edge, that loop's header.
  mlir::Block *cycle = nullptr;
};

struct StringLength {
  /// This many characters are known not to be NUL.
  int64_t least = 0;
  /// The character after those is known to be NUL.
  bool isExact = false;
};

/// A function in SSA form, as if its local objects had been promoted to values.
/// That is done on demand, for the bytes that some load asks for, and changes
/// no op: a phi is an argument of a block outside the function.
class Contents {
public:
  explicit Contents(MemoryModel &model) : model(model) {}

  /// Returns the value that `part` is a copy of, looking through aggregate
  /// fields and local objects.
  ValuePart originOf(ValuePart part);
  /// For an origin that is a phi, a block argument, a `select` or a region's
  /// result, returns the values that can reach it. Returns none for any other,
  /// or if some are not known.
  SmallVector<Incoming, 2> incomingOf(const ValuePart &origin);
  /// Returns where a value is defined, even if it is one of our phis.
  mlir::Block *blockOf(mlir::Value value) const;
  /// Returns what is known of the string at `pointer` when control reaches
  /// `op`.
  StringLength lengthOfString(mlir::Value pointer, mlir::Operation *op);

private:
  /// The bytes of one scalar in one object, as a variable.
  struct Variable {
    Variable(const Object &object, int64_t offset, mlir::Type type)
        : object(object), offset(offset), type(type) {}

    const Object &object;
    int64_t offset;
    mlir::Type type;
    /// Each block's writes, in order. An op with a write in its regions counts
    /// as an opaque write.
    llvm::SmallDenseMap<mlir::Block *, SmallVector<Footprint::Entry, 1>, 2>
        writes;
    /// The blocks that need a phi. Each phi is null until it is asked for.
    llvm::SmallDenseMap<mlir::Block *, mlir::Value, 2> phis;
  };
  struct Phi {
    Variable *variable;
    mlir::Block *block;
  };

  // Each of these returns a part without a value if it cannot tell.
  ValuePart valueLoadedBy(mlir::LLVM::LoadOp load, ArrayRef<int64_t> path);
  ValuePart valueAt(const Object &object, int64_t offset, mlir::Type type,
                    mlir::Operation *op);
  /// `before` is null for the end of the block.
  ValuePart valueOf(Variable &variable, mlir::Block *block,
                    mlir::Operation *before);
  ValuePart valueWrittenBy(const Footprint::Entry &write, const Object &object,
                           int64_t offset, mlir::Type type);
  /// Returns a constant whose every byte is `byte`, or else is undefined.
  ValuePart filledWith(std::optional<uint8_t> byte, mlir::Type type);

  Variable &variableAt(const Object &object, const Footprint &footprint,
                       int64_t offset, mlir::Type type);
  SmallVector<Incoming, 2> incomingOnEdges(
      mlir::Block *block,
      function_ref<ValuePart(mlir::Block::pred_iterator)> partOnEdge);

  MemoryModel &model;
  /// Owns the phis and the constants that we make up.
  mlir::Block scratch;
  /// There is one phi for each argument of `scratch`.
  std::vector<Phi> phis;
  llvm::DenseMap<std::pair<mlir::Type, int>, mlir::Value> fillings;
  llvm::DenseMap<std::tuple<const Object *, int64_t, mlir::Type>,
                 std::unique_ptr<Variable>>
      variables;
  llvm::DenseMap<mlir::Operation *, ValuePart> loads;
  StepBudget budget;
};

/// Returns the op whose string is the value of a constant global, or null.
mlir::Operation *holderOfText(const Object &object);
/// Returns the bytes of such a string from a place to the end of the global.
std::optional<StringRef> textAt(const Place &place);

} // namespace llvmlsp
