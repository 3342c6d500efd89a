#include "Run/Counts/Counts.h"

#include "Run/Amd/Amd.h"
#include "Run/Counts/MemoryModel.h"
#include "Run/Gpu/Preparation.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr StringRef kCount = "llvm.run.gpu.count";
constexpr unsigned kWidestAccess = 16, kAllLanes = 64;

/// The arguments of a call that counts. The place is a pointer, or a buffer
/// resource and its two offsets.
enum CountArgument : uint8_t { BytesAt, WidthAt, IsWriteAt, LanesAt, PlaceAt };

/// What an instruction reads or writes.
struct CountedAccess {
  SmallVector<Value *, 3> place;
  uint64_t bytes = 0;
  bool isWrite = false;
  /// The backend splits an access that is wider than this.
  Align alignment = Align(kWidestAccess);
  /// The lanes after these give no address.
  unsigned lanes = kAllLanes;
  /// If there is a limit, it says how many of the bytes are read.
  Value *limit = nullptr;
};

/// Returns the accesses of NVIDIA's intrinsic or PTX instruction `name`.
SmallVector<CountedAccess, 2> accessesOfNvidia(CallBase &call, StringRef name) {
  if (call.arg_empty() || !call.getArgOperand(0)->getType()->isPointerTy())
    return {};
  Value *first = call.getArgOperand(0);
  // Each of the first lanes names one row.
  if ((name.starts_with("ldmatrix.") || name.starts_with("stmatrix.")) &&
      name.contains(".m8n8."))
    return {{.place = {first},
             .bytes = 16,
             .isWrite = name.starts_with("st"),
             .lanes = name.contains(".x4")   ? 32U
                      : name.contains(".x2") ? 16U
                                             : 8U}};
  if ((!name.starts_with("cp.async.ca.") &&
       !name.starts_with("cp.async.cg.")) ||
      call.arg_size() < 2)
    return {};
  // An intrinsic has the size in its name, and an instruction as an operand.
  uint64_t bytes = 0;
  unsigned next = 2;
  if (call.getIntrinsicID())
    name.split(".global.").second.consumeInteger(10, bytes);
  else if (call.arg_size() > next && isa<ConstantInt>(call.getArgOperand(next)))
    bytes = cast<ConstantInt>(call.getArgOperand(next++))->getLimitedValue();
  Value *limit = next < call.arg_size() ? call.getArgOperand(next) : nullptr;
  if (limit && limit->getType()->isIntegerTy(1))
    limit = IRBuilder<>(&call).CreateSelect(
        limit, ConstantInt::get(Type::getInt64Ty(call.getContext()), 0),
        ConstantInt::get(Type::getInt64Ty(call.getContext()), bytes));
  // An operand of 64 bits is a policy for the cache.
  else if (limit && !limit->getType()->isIntegerTy(32))
    limit = nullptr;
  return {{.place = {first}, .bytes = bytes, .isWrite = true},
          {.place = {call.getArgOperand(1)}, .bytes = bytes, .limit = limit}};
}

SmallVector<CountedAccess, 2> accessesOfInstruction(Instruction &instruction,
                                                    const Device &device) {
  auto sizeOf = [&](const Value *value) {
    return instruction.getDataLayout()
        .getTypeStoreSize(value->getType())
        .getKnownMinValue();
  };
  if (Value *pointer = getLoadStorePointerOperand(&instruction)) {
    if (isa<AllocaInst>(getUnderlyingObject(pointer)))
      return {};
    bool isWrite = isa<StoreInst>(instruction);
    CountedAccess access = {
        {pointer},
        sizeOf(isWrite ? instruction.getOperand(0) : &instruction),
        isWrite};
    // AMD's global memory takes any alignment.
    if (!device.isAmd || getLoadStoreAddressSpace(&instruction) == kSharedSpace)
      access.alignment = getLoadStoreAlignment(&instruction);
    return {access};
  }
  auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || !call->getCalledFunction())
    return {};
  auto bufferAt = [&](unsigned first) {
    return SmallVector<Value *, 3>(call->arg_begin() + first,
                                   call->arg_begin() + first + 3);
  };
  if (call->getIntrinsicID() == Intrinsic::amdgcn_raw_ptr_buffer_load)
    return {{bufferAt(0), sizeOf(call)}};
  if (call->getIntrinsicID() == Intrinsic::amdgcn_raw_ptr_buffer_store)
    return {{bufferAt(1), sizeOf(call->getArgOperand(0)), /*isWrite=*/true}};
  StringRef name = call->getCalledFunction()->getName();
  if (name.consume_front("llvm.nvvm.") || name.consume_front("llvm.run.ptx."))
    return accessesOfNvidia(*call, name);
  return {};
}

/// The accesses of one instruction to one kind of memory.
struct AccessTally {
  uint64_t accesses = 0;
  AccessCost total, worst;

  void add(AccessCost cost) {
    if (!cost.actual)
      return;
    ++accesses;
    total.actual += cost.actual;
    total.least += cost.least;
    total.ways = std::max(total.ways, cost.ways);
    if (cost.actual - cost.least > worst.actual - worst.least)
      worst = cost;
  }
};

struct AccessTallies {
  MemoryModel model;
  /// The key is the call that counts. The two tallies are for shared and for
  /// global memory.
  MapVector<const Instruction *, std::array<AccessTally, 2>> byPoint;
};

/// Returns no bytes for an address that the access itself will fault on.
BufferReach reachOfLane(ArrayRef<Datum> arguments, Machine &machine) {
  if (any_of(arguments, std::mem_fn(&Datum::taint)))
    return {};
  uint64_t bytes = arguments[BytesAt].zeroExtended();
  ArrayRef<Datum> place = arguments.drop_front(PlaceAt);
  return place.size() == 1
             ? BufferReach{place[0].cell(), bytes}
             : reachInBuffer(machine, place[0], place.drop_front(), bytes);
}

void countAccess(const WarpCall &call, const MemoryModel &model) {
  ArrayRef<Datum> first = call.arguments(call.firstLane());
  uint64_t width = first[WidthAt].zeroExtended(), longest = 0;
  // A generic pointer may lead its lanes to both kinds of memory.
  std::array<SmallVector<LaneAccess, kAllLanes>, 2> whole;
  for (unsigned lane : call.lanes()) {
    BufferReach reach = reachOfLane(call.arguments(lane), call.machine);
    const Object *object = call.machine.memory.objects.of(reach.pointer);
    if (lane >= first[LanesAt].zeroExtended() || !object ||
        object->kind == Object::Stack || object->kind == Object::Internal)
      continue;
    whole[object->kind != Object::BlockVariable].push_back(
        {lane, reach.pointer.bits, std::min(reach.bytes, object->size)});
    longest = std::max(longest, std::min(reach.bytes, object->size));
  }
  auto &tallies = call.machine.state<AccessTallies>();
  tallies.model = model;
  auto &own = tallies.byPoint[call.warp[call.firstLane()].instruction()];
  for (uint64_t offset = 0; offset < longest; offset += width) {
    for (auto [isGlobal, lanes] : enumerate(whole)) {
      SmallVector<LaneAccess, kAllLanes> piece;
      for (const LaneAccess &each : lanes)
        if (offset < each.bytes)
          piece.push_back({each.lane, each.address + offset,
                           std::min(width, each.bytes - offset)});
      if (!piece.empty())
        own[isGlobal].add(
            isGlobal ? model.costInGlobal(piece)
                     : model.costInShared(piece, width,
                                          first[IsWriteAt].zeroExtended()));
    }
  }
}

/// Returns the instruction whose access a call counts.
const Instruction *countedBy(const Instruction *point) {
  const Value *counter = cast<CallBase>(point)->getCalledOperand();
  while (isa<CallBase>(point) &&
         cast<CallBase>(point)->getCalledOperand() == counter)
    point = point->getNextNode();
  return point;
}

} // namespace

void addCountingPoints(Function &function, const Device &device) {
  addRoundPoints(function);
  for (Instruction *instruction :
       to_vector(make_pointer_range(instructions(function)))) {
    IRBuilder<> builder(instruction);
    SmallVector<SmallVector<Value *>, 2> calls;
    for (const CountedAccess &access :
         accessesOfInstruction(*instruction, device)) {
      if (!access.bytes)
        continue;
      Value *bytes = builder.getInt64(access.bytes);
      if (access.limit)
        bytes = builder.CreateBinaryIntrinsic(
            Intrinsic::umin, bytes,
            builder.CreateZExt(access.limit, bytes->getType()));
      uint64_t width =
          std::min({bit_floor(access.bytes), access.alignment.value(),
                    uint64_t{kWidestAccess}});
      calls.push_back({bytes, builder.getInt64(width),
                       builder.getInt1(access.isWrite),
                       builder.getInt32(access.lanes)});
      append_range(calls.back(), access.place);
    }
    for (ArrayRef<Value *> arguments : calls)
      builder.CreateCall(function.getParent()->getOrInsertFunction(
                             kCount, FunctionType::get(builder.getVoidTy(),
                                                       /*isVarArg=*/true)),
                         arguments);
  }
}

Builtin findCountingPoint(const Function &declaration) {
  if (declaration.getName() != kCount)
    return nullptr;
  MemoryModel amd = MemoryModel::ofAmd(chipCalling(declaration));
  return onlyInKernel(warpWide(
      {.participation = Participation::Active,
       .work =
           [amd](const WarpCall &call) {
             countAccess(
                 call, call.grid.device.isAmd ? amd : MemoryModel::ofNvidia());
           },
       .ordersAccesses = false}));
}

std::vector<std::pair<Code, Clue>> remarksOnAccesses(Machine &machine) {
  const auto &[model, byPoint] = machine.state<AccessTallies>();
  StringRef warp = model.isAmd ? "wave" : "warp";
  auto inAll = [](const AccessTally &tally, const Twine &units) {
    return formatv("; in all, {0:N} {1} {2:N} {3}, where {4:N} would do",
                   tally.accesses,
                   tally.accesses == 1 ? "access takes" : "accesses take",
                   tally.total.actual, units.str(), tally.total.least)
        .str();
  };
  std::vector<std::pair<Code, Clue>> remarks;
  for (const auto &[point, tallies] : byPoint) {
    const auto &[shared, global] = tallies;
    if (shared.total.actual > shared.total.least)
      remarks.emplace_back(
          Code::BankConflict,
          Clue{countedBy(point),
               formatv("a {0} has a bank conflict of {1} ways here", warp,
                       shared.total.ways)
                       .str() +
                   inAll(shared, "passes")});
    if (global.total.actual > global.total.least)
      remarks.emplace_back(
          Code::AccessUncoalesced,
          Clue{countedBy(point),
               formatv("a {0} touches {1} {2}s of {3} bytes here, where {4} "
                       "would do",
                       warp, global.worst.actual, model.unitName,
                       model.unitBytes, global.worst.least)
                       .str() +
                   inAll(global, model.unitName + "s")});
  }
  return remarks;
}

} // namespace llvmlsp::run
