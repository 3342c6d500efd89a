// The special registers that say where a thread is.

#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin findNvidiaRegister(StringRef name) {
  if (!name.consume_front("read.ptx.sreg."))
    return nullptr;
  auto [base, axis] = name.split('.');
  using Place = Coordinates (*)(const Grid &);
  using Number = uint64_t (*)(const Grid &);
  // A block is a cluster of its own.
  Place place =
      StringSwitch<Place>(base)
          .Case("tid", [](const Grid &grid) { return grid.threadPlace(); })
          .Case("ntid", [](const Grid &grid) { return grid.shape.block; })
          .Cases({"ctaid", "clusterid"},
                 [](const Grid &grid) { return grid.blockPlace(); })
          .Cases({"nctaid", "nclusterid"},
                 [](const Grid &grid) { return grid.shape.grid; })
          .Default(nullptr);
  uint32_t Coordinates::*field = StringSwitch<uint32_t Coordinates::*>(axis)
                                     .Case("x", &Coordinates::x)
                                     .Case("y", &Coordinates::y)
                                     .Case("z", &Coordinates::z)
                                     .Default(nullptr);
  if (place && field)
    return [place, field](const BuiltinCall &call) {
      call.result.set(place(Grid::of(call.machine)).*field);
    };
  Number number =
      StringSwitch<Number>(name)
          .Case(
              "warpsize",
              [](const Grid &grid) -> uint64_t { return grid.device.warpSize; })
          .Case("laneid",
                [](const Grid &grid) -> uint64_t { return grid.lane(); })
          .Case("warpid",
                [](const Grid &grid) -> uint64_t {
                  return grid.thread().index / grid.device.warpSize;
                })
          .Case("lanemask.eq",
                [](const Grid &grid) { return uint64_t{1} << grid.lane(); })
          .Case("lanemask.lt",
                [](const Grid &grid) {
                  return maskTrailingOnes<uint64_t>(grid.lane());
                })
          .Case("lanemask.le",
                [](const Grid &grid) {
                  return maskTrailingOnes<uint64_t>(grid.lane() + 1);
                })
          .Case("lanemask.ge",
                [](const Grid &grid) {
                  return maskTrailingZeros<uint64_t>(grid.lane());
                })
          .Case("lanemask.gt",
                [](const Grid &grid) {
                  return maskTrailingZeros<uint64_t>(grid.lane() + 1);
                })
          .Case("dynamic_smem_size",
                [](const Grid &grid) -> uint64_t {
                  return grid.shape.sharedBytes;
                })
          .Default(nullptr);
  if (!number)
    return nullptr;
  return [number](const BuiltinCall &call) {
    call.result.set(number(Grid::of(call.machine)));
  };
}

} // namespace llvmlsp::run
