// The special registers that say where a thread is.

#include "Run/Nvidia/Nvidia.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

using RegisterReader = std::function<uint64_t(const Grid &)>;

/// If the function does not ask for clusters, each block is a cluster of its
/// own.
bool asksForClusters(const Function &function) {
  return function.getFnAttribute("nvvm.cluster_dim")
             .getValueAsString()
             .find_first_not_of("1,") != StringRef::npos;
}

RegisterReader findCoordinate(StringRef name, Opcode &opcode) {
  using Place = Coordinates (*)(const Grid &);
  Place place =
      StringSwitch<Place>(name)
          .Case("tid", [](const Grid &grid) { return grid.threadPlace(); })
          .Case("ntid", [](const Grid &grid) { return grid.shape.block; })
          .Cases({"ctaid", "clusterid"},
                 [](const Grid &grid) { return grid.blockPlace(); })
          .Cases({"nctaid", "nclusterid"},
                 [](const Grid &grid) { return grid.shape.grid; })
          .Default(nullptr);
  if (!place)
    return nullptr;
  uint32_t Coordinates::*axis = opcode.take("x")   ? &Coordinates::x
                                : opcode.take("y") ? &Coordinates::y
                                : opcode.take("z") ? &Coordinates::z
                                                   : nullptr;
  if (!axis)
    return nullptr;
  return [place, axis](const Grid &grid) { return place(grid).*axis; };
}

RegisterReader findLaneMask(StringRef relation) {
  bool hasLower = relation.starts_with('l'),
       hasHigher = relation.starts_with('g'), hasOwn = relation.contains('e');
  return [=](const Grid &grid) {
    uint64_t own = uint64_t{1} << grid.lane();
    return (hasLower ? own - 1 : 0) | (hasOwn ? own : 0) |
           (hasHigher ? -(own << 1) : 0);
  };
}

RegisterReader findRegisterReader(Opcode &opcode) {
  if (opcode.takeFront("dynamic.smem.size"))
    return [](const Grid &grid) { return grid.shape.sharedBytes; };
  std::string name = opcode.takeWord();
  if (StringRef(name).contains("cluster") &&
      any_of(*opcode.declaration.getParent(), asksForClusters))
    return nullptr;
  if (name == "cluster") {
    bool isCount = opcode.takeWord().starts_with('n');
    opcode.ignore({"x", "y", "z"});
    return [isCount](const Grid &) { return isCount ? 1 : 0; };
  }
  if (name == "warpsize")
    return [](const Grid &grid) { return grid.device.warpSize; };
  if (name == "laneid")
    return [](const Grid &grid) { return grid.lane(); };
  if (name == "warpid")
    return [](const Grid &grid) {
      return grid.thread().index / grid.device.warpSize;
    };
  return name == "lanemask" ? findLaneMask(opcode.takeWord())
                            : findCoordinate(name, opcode);
}

} // namespace

Builtin findNvidiaRegister(Opcode &opcode) {
  RegisterReader read =
      opcode.takeFront("read.ptx.sreg") ? findRegisterReader(opcode) : nullptr;
  if (!read)
    return nullptr;
  return [read](const BuiltinCall &call) {
    call.result.set(read(Grid::of(call.machine)));
  };
}

} // namespace llvmlsp::run
