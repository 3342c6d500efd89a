// Barriers of a block and of a warp, and fences.

#include "Run/Gpu/Barriers.h"

#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

static Builtin fenceWith(AtomicOrdering ordering) {
  return [ordering](const BuiltinCall &call) {
    Grid::of(call.machine).fence(ordering);
  };
}

Builtin findNvidiaBarrier(Opcode &opcode) {
  if (opcode.takeFront("bar.warp.sync"))
    return warpWide({Participation::Named, [](const WarpCall &) {}});
  if (opcode.takeFront("membar") || opcode.takeFront("fence.sc")) {
    opcode.ignore({"cta", "cluster", "gl", "sys"});
    return fenceWith(AtomicOrdering::SequentiallyConsistent);
  }
  if (opcode.takeFront(
          "fence.acquire.sync.restrict.space.cluster.scope.cluster"))
    return fenceWith(AtomicOrdering::Acquire);
  if (opcode.takeFront("fence.release.sync.restrict.space.cta.scope.cluster"))
    return fenceWith(AtomicOrdering::Release);
  if (!opcode.takeFront("barrier.cta"))
    return nullptr;
  BarrierForm form = {.isAligned = opcode.take("aligned"),
                      .waits = !opcode.take("arrive"),
                      .reduction = opcode.take("red.and")  ? BarrierForm::And
                                   : opcode.take("red.or") ? BarrierForm::Or
                                   : opcode.take("red.popc")
                                       ? BarrierForm::Count
                                       : BarrierForm::None,
                      .id = 0};
  if (opcode.take("count"))
    form.count = 1;
  if (form.reduction != BarrierForm::None)
    form.predicate = form.count ? 2 : 1;
  opcode.ignore({"sync", "all"});
  return blockBarrier(form);
}

} // namespace llvmlsp::run
