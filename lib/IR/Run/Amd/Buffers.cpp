// Accesses through buffer resources, and loads straight into shared memory.
//
// A resource has the hardware's bits. Its first cell has the base, with its
// provenance, and above that the stride. Its second has the size and the flags.

#include "Run/Amd/Amd.h"
#include "Run/Intrinsics/Lanes.h"
#include "Run/Values/Reinterpret.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr unsigned kBaseBits = 48, kResourceBits = 128;
constexpr uint64_t kDwordBytes = 4;

void makeResource(const BuiltinCall &call) {
  if (call.result.width() != kResourceBits)
    call.machine.unsupported(
        "only a buffer resource of 128 bits can be made: not a fat pointer, "
        "and not under a data layout that lacks 'p8:128'");
  if (TaintId taint = call.machine.taints.worstOf(call.arguments))
    return call.result.spoil(taint);
  Cell base = call.arguments[0].cell();
  base.bits = (base.bits & maskTrailingOnes<uint64_t>(kBaseBits)) |
              call.arguments[1].zeroExtended() << kBaseBits;
  call.result.cells()[0] = base;
  call.result.cells()[1] = {Make_64(call.arguments[3].zeroExtended(),
                                    Lo_32(call.arguments[2].zeroExtended()))};
}

/// The resource is the argument `first`, and the two offsets follow it.
BufferReach reachOfCall(const BuiltinCall &call, unsigned first, Datum value) {
  return reachInBuffer(call.machine, call.arguments[first],
                       call.arguments.slice(first + 1, 2),
                       value.shape->storeBytes);
}

/// Returns the lowest bytes of a wide integer.
Datum lowBytesOf(HeldDatum &whole, uint64_t bytes, Machine &machine) {
  return {&machine.integerShape(bytes * 8), whole.get().first};
}

void loadWithin(BufferReach reach, Datum result, Machine &machine) {
  if (reach.bytes == result.shape->storeBytes)
    return machine.memory.load(reach.pointer, result);
  if (!reach.bytes)
    return result.spoil(0);
  HeldDatum whole(machine.integerShape(result.width()));
  machine.memory.load(reach.pointer, lowBytesOf(whole, reach.bytes, machine));
  reinterpret(whole.get(), result, machine.taints, /*isBigEndian=*/false);
}

void storeWithin(BufferReach reach, Datum value, Machine &machine) {
  if (reach.bytes == value.shape->storeBytes)
    return machine.memory.store(reach.pointer, value);
  if (!reach.bytes)
    return;
  // A lane that is left out may be poison.
  Shape kept = *value.shape;
  if (kept.kind == Shape::Vector && kept.element->bits % 8 == 0 &&
      reach.bytes % kept.element->storeBytes == 0) {
    kept.count = reach.bytes / kept.element->storeBytes;
    kept.storeBytes = reach.bytes;
    return machine.memory.store(reach.pointer, {&kept, value.first});
  }
  HeldDatum whole(machine.integerShape(value.width()));
  reinterpret(value, whole.get(), machine.taints, /*isBigEndian=*/false);
  machine.memory.store(reach.pointer, lowBytesOf(whole, reach.bytes, machine));
}

/// The top bit of the last argument makes an access volatile.
void doByPolicy(const BuiltinCall &call, function_ref<void()> work) {
  if (call.arguments.back().signExtended() < 0)
    Grid::of(call.machine).relaxed(call, work);
  else
    work();
}

/// When `update` is called, the result is what the memory holds. The ordering
/// comes from separate fences.
void updateInBuffer(const BuiltinCall &call, unsigned first,
                    function_ref<void(Cell pointer)> update) {
  BufferReach reach = reachOfCall(call, first, call.result);
  Grid::of(call.machine).relaxed(call, [&] {
    if (reach.bytes < call.result.shape->storeBytes)
      return call.result.spoil(0);
    call.machine.memory.load(reach.pointer, call.result,
                             Align(bit_floor(reach.bytes)));
    update(reach.pointer);
  });
}

Builtin combineInBuffer(LaneFunction combine) {
  return [combine = std::move(combine)](const BuiltinCall &call) {
    updateInBuffer(call, 1, [&](Cell pointer) {
      HeldDatum updated(*call.result.shape);
      for (uint64_t index : call.result.laneIndices())
        applyToLane(combine,
                    {call.machine,
                     {call.result.lane(index), call.arguments[0].lane(index)},
                     updated.get().lane(index)});
      call.machine.memory.store(pointer, updated.get());
    });
  };
}

void swapInBuffer(const BuiltinCall &call) {
  updateInBuffer(call, 1, [&](Cell pointer) {
    call.machine.memory.store(pointer, call.arguments[0]);
  });
}

void compareAndSwapInBuffer(const BuiltinCall &call) {
  updateInBuffer(call, 2, [&](Cell pointer) {
    call.machine.requireDefined(
        call.machine.taints.worstOf({call.result, call.arguments[1]}),
        "a value that this compares");
    if (call.result.integer() == call.arguments[1].integer())
      call.machine.memory.store(pointer, call.arguments[0]);
  });
}

LaneFunction findIntegerUpdate(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_add:
    return lanesOfBinary(Instruction::Add);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_sub:
    return lanesOfBinary(Instruction::Sub);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_and:
    return lanesOfBinary(Instruction::And);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_or:
    return lanesOfBinary(Instruction::Or);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_xor:
    return lanesOfBinary(Instruction::Xor);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_smin:
    return findLanes(Intrinsic::smin);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_smax:
    return findLanes(Intrinsic::smax);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_umin:
    return findLanes(Intrinsic::umin);
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_umax:
    return findLanes(Intrinsic::umax);
  default:
    return nullptr;
  }
}

/// Each lane has 4 or 16 bytes of shared memory, from the first lane's pointer
/// on. That pointer is argument 1, the size is argument 2, and the last but one
/// is an offset for both sides. `locate` gives a lane's source.
Builtin loadToShared(BufferReach (*locate)(Machine &machine, ArrayRef<Datum> in,
                                           uint64_t bytes, int32_t offset)) {
  return warpWide(
      {Participation::Active, [locate](const WarpCall &call) {
         Machine &machine = call.machine;
         ArrayRef<Datum> first = call.arguments(call.firstLane());
         uint64_t bytes = first[2].zeroExtended();
         auto offset =
             static_cast<int32_t>(first[first.size() - 2].signExtended());
         if (!is_contained({1U, 2U, 4U, 12U, 16U}, bytes))
           machine.unsupported("no instruction loads that many bytes");
         int64_t pitch = bytes > kDwordBytes ? 16 : 4;
         for (unsigned lane : call.lanes()) {
           call.actAs(lane);
           // A byte or a short is extended with zeros.
           HeldDatum value(
               machine.integerShape(std::max(bytes, kDwordBytes) * 8));
           loadWithin(locate(machine, call.arguments(lane), bytes, offset),
                      lowBytesOf(value, bytes, machine), machine);
           machine.memory.store(
               offsetBy(first[1].cell(), offset + lane * pitch), value.get());
         }
       }});
}

} // namespace

BufferReach reachInBuffer(Machine &machine, Datum resource,
                          ArrayRef<Datum> offsets, uint64_t bytes,
                          uint32_t immediate) {
  constexpr uint32_t kAddsThreadId = 1 << 23;
  // Only RDNA has a choice of checks.
  enum RangeCheck : uint8_t { OfIndex = 1, OnlyIfEmpty = 2 };
  if (resource.width() != kResourceBits)
    machine.unsupported(
        "the data layout does not make a buffer resource 128 bits wide");
  machine.requireDefined(resource.taint(), "the buffer resource");
  machine.requireDefined(machine.taints.worstOf(offsets), "the offset");
  Cell base = resource.cells()[0];
  uint64_t size = Lo_32(resource.cells()[1].bits);
  uint32_t flags = Hi_32(resource.cells()[1].bits), check = flags >> 28 & 3;
  if (base.bits >> 63 || flags & kAddsThreadId || check == OfIndex)
    machine.unsupported("a buffer resource that is swizzled, adds the thread's "
                        "id or checks an index cannot be run");
  uint64_t offset =
      Lo_32(offsets[0].zeroExtended() + immediate) + offsets[1].zeroExtended();
  base.bits &= maskTrailingOnes<uint64_t>(kBaseBits);
  base.bits += offset;
  if (offset + bytes <= size || (check == OnlyIfEmpty && size > 0))
    return {base, bytes};
  // Each dword is checked by itself.
  return {base, offset < size ? alignDown(size - offset, kDwordBytes) : 0};
}

Builtin findAmdBufferOperation(const Function &declaration) {
  bool isReal = declaration.getReturnType()->isFPOrFPVectorTy();
  switch (declaration.getIntrinsicID()) {
  case Intrinsic::amdgcn_make_buffer_rsrc:
    return makeResource;
  case Intrinsic::amdgcn_raw_ptr_buffer_load:
    // A struct asks for the status of the access too.
    if (declaration.getReturnType()->isAggregateType())
      return nullptr;
    return [](const BuiltinCall &call) {
      doByPolicy(call, [&] {
        loadWithin(reachOfCall(call, 0, call.result), call.result,
                   call.machine);
      });
    };
  case Intrinsic::amdgcn_raw_ptr_buffer_store:
    if (declaration.getArg(0)->getType()->isAggregateType())
      return nullptr;
    return [](const BuiltinCall &call) {
      doByPolicy(call, [&] {
        storeWithin(reachOfCall(call, 1, call.arguments[0]), call.arguments[0],
                    call.machine);
      });
    };
  case Intrinsic::amdgcn_raw_ptr_buffer_load_lds:
    return loadToShared([](Machine &machine, ArrayRef<Datum> in, uint64_t bytes,
                           int32_t offset) {
      return reachInBuffer(machine, in[0], in.slice(3, 2), bytes, offset);
    });
  case Intrinsic::amdgcn_global_load_lds:
  case Intrinsic::amdgcn_load_to_lds:
    return loadToShared(
        [](Machine &, ArrayRef<Datum> in, uint64_t bytes, int32_t offset) {
          return BufferReach{offsetBy(in[0].cell(), offset), bytes};
        });
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_swap:
    return swapInBuffer;
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_cmpswap:
    return compareAndSwapInBuffer;
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_fadd:
    return combineInBuffer(lanesOfBinary(Instruction::FAdd));
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_fmin:
    return combineInBuffer(findLanes(Intrinsic::minnum));
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_fmax:
    return combineInBuffer(findLanes(Intrinsic::maxnum));
  default:
    LaneFunction update = findIntegerUpdate(declaration.getIntrinsicID());
    return update && !isReal ? combineInBuffer(std::move(update)) : nullptr;
  }
}

} // namespace llvmlsp::run
