// Where a thread is, and how large its launch is.

#include "Run/Amd/Amd.h"
#include "Run/Intrinsics/Lanes.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kAxisCount = 3;

using AxisQuery = uint64_t (*)(const Grid &grid, uint64_t axis);

uint64_t along(Coordinates place, uint64_t axis, uint32_t beyond) {
  return std::array{place.x, place.y, place.z,
                    beyond}[std::min<uint64_t>(axis, kAxisCount)];
}

uint64_t localId(const Grid &grid, uint64_t axis) {
  return along(grid.threadPlace(), axis, 0);
}
uint64_t groupId(const Grid &grid, uint64_t axis) {
  return along(grid.blockPlace(), axis, 0);
}
uint64_t localSize(const Grid &grid, uint64_t axis) {
  return along(grid.shape.block, axis, 1);
}
uint64_t groupCount(const Grid &grid, uint64_t axis) {
  return along(grid.shape.grid, axis, 1);
}
uint64_t globalId(const Grid &grid, uint64_t axis) {
  return groupId(grid, axis) * localSize(grid, axis) + localId(grid, axis);
}
uint64_t globalSize(const Grid &grid, uint64_t axis) {
  return groupCount(grid, axis) * localSize(grid, axis);
}

Builtin onAxis(AxisQuery query, unsigned axis) {
  return [=](const BuiltinCall &call) {
    call.result.set(query(Grid::of(call.machine), axis));
  };
}

Builtin findOcklQuery(const Function &declaration) {
  AxisQuery query = StringSwitch<AxisQuery>(declaration.getName())
                        .Case("__ockl_get_local_id", localId)
                        .Case("__ockl_get_group_id", groupId)
                        .Case("__ockl_get_global_id", globalId)
                        .Case("__ockl_get_local_size", localSize)
                        .Case("__ockl_get_num_groups", groupCount)
                        .Case("__ockl_get_global_size", globalSize)
                        .Default(nullptr);
  if (!query || declaration.arg_size() != 1 ||
      !all_of(declaration.getFunctionType()->subtypes(), IsaPred<IntegerType>))
    return nullptr;
  return laneWise([query](const Lanes &lanes) {
    lanes.give(query(Grid::of(lanes.machine), lanes.in[0].zeroExtended()));
  });
}

/// The fields that describe the launch. All others are unset.
using FieldWriter =
    function_ref<void(uint64_t offset, unsigned bits, uint64_t value)>;

/// The layout is that of `hsa_kernel_dispatch_packet_t`.
struct DispatchPacket {
  static constexpr uint64_t kBytes = 64;
  static void fill(const Grid &grid, unsigned axis, FieldWriter write) {
    write(4 + 2 * axis, 16, localSize(grid, axis));
    write(12 + 4 * axis, 32, globalSize(grid, axis));
  }
};

/// The layout is that of version 5 of the code object.
struct ImplicitArguments {
  static constexpr uint64_t kBytes = 256;
  static void fill(const Grid &grid, unsigned axis, FieldWriter write) {
    write(4 * uint64_t{axis}, 32, groupCount(grid, axis));
    write(12 + 2 * axis, 16, localSize(grid, axis));
    // The last block is whole, and the grid has no offset.
    write(18 + 2 * axis, 16, 0);
    write(40 + 8 * axis, 64, 0);
  }
};

template <typename Layout>
struct LaunchRecord {
  Object *object = nullptr;
  uint32_t launch = 0;
};

template <typename Layout>
void pointToRecord(const BuiltinCall &call) {
  Machine &machine = call.machine;
  const Grid &grid = Grid::of(machine);
  auto &record = machine.state<LaunchRecord<Layout>>();
  if (!record.object) {
    record.object = &machine.memory.allocate(
        Object::Internal, Layout::kBytes, Align(64), call.instruction,
        call.result.shape->type->getPointerAddressSpace());
    record.object->isConstant = true;
    Objects::refresh(*record.object);
  }
  if (uint32_t launch = machine.state<Launches>().count;
      std::exchange(record.launch, launch) != launch)
    for (unsigned axis : seq(kAxisCount))
      Layout::fill(
          grid, axis, [&](uint64_t offset, unsigned bits, uint64_t value) {
            Cell cell = {value};
            machine.memory.write({*record.object, offset},
                                 Datum{&machine.integerShape(bits), &cell});
          });
  call.result.cell() = record.object->pointer();
}

/// Adds the bits of the mask that stand for lanes below this one. The mask is
/// for the 32 lanes from `first` on.
Builtin countLowerLanes(unsigned first) {
  return laneWise([first](const Lanes &lanes) {
    uint64_t lower = maskTrailingOnes<uint64_t>(Grid::of(lanes.machine).lane());
    lanes.give(lanes.in[1].zeroExtended() +
               popcount(lanes.in[0].zeroExtended() & lower >> first));
  });
}

} // namespace

Builtin findAmdPosition(const Function &declaration) {
  switch (declaration.getIntrinsicID()) {
  case Intrinsic::amdgcn_workitem_id_x:
    return onAxis(localId, 0);
  case Intrinsic::amdgcn_workitem_id_y:
    return onAxis(localId, 1);
  case Intrinsic::amdgcn_workitem_id_z:
    return onAxis(localId, 2);
  case Intrinsic::amdgcn_workgroup_id_x:
    return onAxis(groupId, 0);
  case Intrinsic::amdgcn_workgroup_id_y:
    return onAxis(groupId, 1);
  case Intrinsic::amdgcn_workgroup_id_z:
    return onAxis(groupId, 2);
  case Intrinsic::amdgcn_wavefrontsize:
    return [](const BuiltinCall &call) {
      call.result.set(Grid::of(call.machine).device.warpSize);
    };
  case Intrinsic::amdgcn_wave_id:
    return [](const BuiltinCall &call) {
      const Grid &grid = Grid::of(call.machine);
      call.result.set(grid.thread().index / grid.device.warpSize);
    };
  case Intrinsic::amdgcn_mbcnt_lo:
    return countLowerLanes(0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return countLowerLanes(32);
  case Intrinsic::amdgcn_dispatch_ptr:
    return pointToRecord<DispatchPacket>;
  case Intrinsic::amdgcn_implicitarg_ptr:
    return pointToRecord<ImplicitArguments>;
  default:
    return findOcklQuery(declaration);
  }
}

} // namespace llvmlsp::run
