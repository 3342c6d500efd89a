#pragma once

#include "Analysis/Access.h"
#include "Analysis/Budget.h"
#include "Analysis/Places.h"
#include "Analysis/Span.h"

namespace llvmlsp {

/// All that a function does to one of its local objects.
struct Footprint {
  struct Entry {
    mlir::Operation *op;
    /// Nothing if it may touch any part, or none.
    std::optional<int64_t> begin = {};
    int64_t size = 0;
    /// As in `Access`.
    Access::Content content = Access::Opaque;
    mlir::Value source = {};

    bool mayOverlap(int64_t offset, int64_t bytes) const {
      return !begin || (*begin - offset < bytes && offset - *begin < size);
    }
  };

  SmallVector<Entry, 2> reads, writes;
  /// The ops that give its address away, so that any later op may change it.
  SmallVector<mlir::Operation *, 0> leaks;
  /// Where control can be after one of those. Nothing if there is none.
  std::optional<Span> leaked;
  /// The region of its definition.
  mlir::Region *home;

  bool mayHaveLeaked(mlir::Operation *op) const;
};

/// Sorts what the forward query finds of each local object into bytes.
class Footprints {
public:
  /// A load or a `memcpy` that reads some place, `offset` bytes into what it
  /// reads.
  using ReaderCallback = function_ref<void(mlir::Operation *, int64_t offset)>;

  explicit Footprints(MemoryModel &model) : model(model) {}

  /// Null if the object is not local, or if its footprint depends on itself.
  const Footprint *of(const Object &object);
  /// Counts the latter, so that what follows from it need not be remembered.
  size_t circularQuestions = 0;
  /// Whether nothing can have written the bytes when `op` first runs. Without
  /// a `size`, it speaks of the whole object.
  bool isUnset(const Place &place, std::optional<int64_t> size,
               mlir::Operation *op);
  /// Gives the ops that can read the pointer that `writer` puts at `offset`.
  /// Returns false if there may be others, out of sight.
  bool forEachReader(mlir::Operation *writer, const Object &object,
                     int64_t offset, ReaderCallback visit);

private:
  std::unique_ptr<Footprint> find(const Object &object);
  void add(Footprint &footprint, const Object &object, mlir::Operation *op,
           mlir::Value pointer, Effects effects);

  MemoryModel &model;
  llvm::DenseMap<const Object *, std::unique_ptr<Footprint>> known;
  StepBudget budget;
};

} // namespace llvmlsp
