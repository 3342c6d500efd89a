// Barriers of a block and of a warp, and fences.

#include "Run/Gpu/Barriers.h"

#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin findNvidiaBarrier(StringRef name) {
  if (name == "bar.warp.sync")
    return warpWide({Attendance::Named, [](const WarpCall &) {}});
  if (name.starts_with("membar."))
    return [](const BuiltinCall &call) {
      Grid::of(call.machine).fence(AtomicOrdering::SequentiallyConsistent);
    };
  if (!name.consume_front("barrier.cta."))
    return nullptr;
  BarrierForm form = {.isAligned = name.contains(".aligned"),
                      .waits = !name.starts_with("arrive"),
                      .id = 0};
  if (name.ends_with(".count"))
    form.count = 1;
  if (name.consume_front("red.")) {
    form.predicate = form.count ? 2 : 1;
    form.reduction = name.starts_with("and")  ? BarrierForm::And
                     : name.starts_with("or") ? BarrierForm::Or
                                              : BarrierForm::Count;
  }
  return blockBarrier(form);
}

} // namespace llvmlsp::run
