// Barriers in shared memory, which count arrivals and the bytes of copies.
#pragma once

#include "Run/Gpu/Grid.h"

namespace llvmlsp::run {

/// One phase of an mbarrier.
struct MbarrierPhase {
  uint32_t number = 0;
  /// What has been released to this phase, and to the phases before it.
  Signal signal = {};
  bool isComplete = false;
};

class Mbarrier {
public:
  /// These are done by the thread that is running.
  static void initialise(Grid &grid, Cell pointer, uint64_t count);
  static void invalidate(Grid &grid, Cell pointer);
  /// Ends the run unless this thread can know that an mbarrier is there.
  static Mbarrier &at(Grid &grid, Cell pointer);

  /// Each may complete the phase. The caller must first release the accesses
  /// that the mbarrier is to order.
  void arrive(Grid &grid, uint64_t count);
  void expectBytes(Grid &grid, int64_t bytes);

  /// How many arrivals each later phase needs, and this one still does.
  uint64_t expected = 0, pending = 0;
  /// A waiter holds on to its phase.
  std::shared_ptr<MbarrierPhase> current, previous;

private:
  void completeIfDue(Grid &grid);

  int64_t pendingBytes = 0;
  /// The value that the mbarrier's memory holds for as long as it is valid.
  uint64_t mark = 0;
};

/// Ends the run unless `pointer` points into shared memory. `subject` is a
/// phrase such as "the mbarrier".
void requireShared(Grid &grid, Cell pointer, const Twine &subject);

/// Returns an argument on which the operation relies.
inline uint64_t definedNumber(const BuiltinCall &call, size_t index,
                              const Twine &subject) {
  call.machine.requireDefined(call.arguments[index].taint(), subject);
  return call.arguments[index].zeroExtended();
}

} // namespace llvmlsp::run
