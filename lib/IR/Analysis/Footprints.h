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
    /// There is no offset if the op may access any part of the object, or none.
    std::optional<int64_t> begin = {};
    int64_t size = 0;
    /// See `Access`.
    Access::Content content = Access::Opaque;
    mlir::Value source = {};

    bool mayOverlap(int64_t offset, int64_t bytes) const {
      return !begin || (*begin - offset < bytes && offset - *begin < size);
    }
  };

  SmallVector<Entry, 2> reads, writes;
  /// The ops at which the object's address escapes, so that any later op may
  /// change the object.
  SmallVector<mlir::Operation *, 0> leaks;
  /// Where control can be after the address has escaped. It is empty if the
  /// address never does.
  std::optional<Span> leaked;
  /// The region in which the object is defined.
  mlir::Region *home;

  bool mayHaveLeaked(mlir::Operation *op) const;
};

/// Turns the uses that `Tracer` finds for each local object into the byte
/// ranges that they access.
class Footprints {
public:
  /// The callback gets a load or a `memcpy` that reads the place, and the
  /// place's offset within what the op reads.
  using ReaderCallback = function_ref<void(mlir::Operation *, int64_t offset)>;

  explicit Footprints(MemoryModel &model) : model(model) {}

  /// Returns null if the object is not local, or if its footprint depends on
  /// itself.
  const Footprint *of(const Object &object);
  /// Counts the footprints that have depended on themselves, so that callers
  /// can avoid caching what follows from such an answer.
  size_t circularQuestions = 0;
  /// Whether nothing can have written the bytes when `op` first runs. Without a
  /// `size`, the question is about the whole object.
  bool isUnset(const Place &place, std::optional<int64_t> size,
               mlir::Operation *op);
  /// Visits the ops that can read the pointer that `writer` puts at `offset`.
  /// Returns false if there may be others that are not known.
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
