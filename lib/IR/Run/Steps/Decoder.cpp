// Turns a function into steps, when it is first called.

#include "Run/Steps/Handlers.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr uint64_t kMostSlots = 1 << 24;
/// A longer vector is not worth a step for each lane.
constexpr uint64_t kMostQuickLanes = 256;

class Decoder {
public:
  Decoder(Routine &routine, Machine &machine)
      : routine(routine), machine(machine) {}

  void decodeFunction();

private:
  /// A jump whose distance is known once its block has been decoded.
  struct PendingJump {
    size_t step;
    Slot Step::*distance;
    const BasicBlock *block;
  };

  Operand newSlots(const Shape &shape);
  Operand operandOf(const Value &value);
  void assignSlots();

  Step &emit(Step step);
  void emitMove(Slot to, Slot from, uint64_t cells);
  void emitObservation(const Instruction &instruction);
  void decodeInstruction(const Instruction &instruction);
  bool decodeAsMoves(const Instruction &instruction);
  bool decodeEmptyAsm(const CallInst &call);
  bool decodeShuffle(const ShuffleVectorInst &shuffle);
  void decodeAlloca(const AllocaInst &alloca);
  void decodeCall(const CallInst &call);
  bool decodeAccess(const Instruction &instruction);
  bool decodeAddress(const GetElementPtrInst &gep);
  bool decodeLanes(const Instruction &instruction);
  bool emitLanes(Step step, ArrayRef<Operand> from);
  void decodeTerminator(const Instruction &terminator);
  void emitEdge(const BasicBlock &from, const BasicBlock &to, uint64_t cost);

  Routine &routine;
  Machine &machine;
  DenseMap<const Value *, Operand> operands;
  DenseMap<const BasicBlock *, size_t> starts;
  std::vector<PendingJump> jumps;
  /// The site of the current instruction.
  Site *site = nullptr;
  /// How the last step makes an address, if an access can join it.
  Addressing lastAddressing = Addressing::Direct;
};

/// Returns the part of an aggregate that the indices name.
Operand partOf(Operand aggregate, ArrayRef<unsigned> indices) {
  for (unsigned index : indices) {
    Shape::Part part = aggregate.shape->part(index);
    aggregate = {part.shape, slotAfter(aggregate.slot, part.cell)};
  }
  return aggregate;
}

/// A scalar is each of its own lanes.
Slot laneOf(Operand operand, uint64_t index) {
  return operand.shape->kind == Shape::Vector ? partOf(operand, index).slot
                                              : operand.slot;
}

Operand Decoder::newSlots(const Shape &shape) {
  if (shape.cells > kMostSlots - routine.fresh.size())
    machine.limit("the values of " + nameOf(*routine.function) + " have over " +
                  Twine(kMostSlots) + " elements");
  Operand operand = {&shape, slotAfter(0, routine.fresh.size())};
  routine.fresh.resize(routine.fresh.size() + shape.cells);
  return operand;
}

Operand Decoder::operandOf(const Value &value) {
  if (auto known = operands.find(&value); known != operands.end())
    return known->second;
  Operand operand = newSlots(machine.shapes.of(value.getType()));
  Datum datum = operand.in(routine.fresh.data());
  if (const auto *constant = dyn_cast<Constant>(&value))
    machine.evaluate(*constant, datum);
  // A taint names the instruction that uses the constant.
  if (!datum.taint())
    operands[&value] = operand;
  return operand;
}

void Decoder::assignSlots() {
  for (const Argument &argument : routine.function->args())
    routine.parameters.push_back(operandOf(argument));
  for (const Instruction &instruction : instructions(*routine.function)) {
    machine.decoding = &instruction;
    // A chain of `insertvalue` builds its aggregate in one place.
    const auto *earlier =
        isa<InsertValueInst>(instruction)
            ? dyn_cast<InsertValueInst>(instruction.getOperand(0))
            : nullptr;
    bool isInPlace = earlier && earlier->hasOneUse() &&
                     earlier->getParent() == instruction.getParent();
    Operand own = operandOf(isInPlace ? *earlier : instruction);
    operands[&instruction] = own;
  }
}

Step &Decoder::emit(Step step) {
  step.site = site;
  lastAddressing = Addressing::Direct;
  return routine.steps.emplace_back(step);
}

void Decoder::emitMove(Slot to, Slot from, uint64_t cells) {
  if (to != from && cells > 0)
    emit({.run = moveHandler(cells), .result = to, .a = from, .number = cells});
}

void Decoder::emitObservation(const Instruction &instruction) {
  if (machine.host.wantsToObserve(instruction))
    emit({observeStep});
}

bool Decoder::decodeAsMoves(const Instruction &instruction) {
  Operand result = site->result;
  ArrayRef<Operand> from = site->operands;
  if (const auto *extract = dyn_cast<ExtractValueInst>(&instruction)) {
    emitMove(result.slot, partOf(from[0], extract->getIndices()).slot,
             result.shape->cells);
    return true;
  }
  if (const auto *insert = dyn_cast<InsertValueInst>(&instruction)) {
    emitMove(result.slot, from[0].slot, result.shape->cells);
    emitMove(partOf(result, insert->getIndices()).slot, from[1].slot,
             from[1].shape->cells);
    return true;
  }
  if (isa<BitCastInst, PtrToIntInst, IntToPtrInst, AddrSpaceCastInst>(
          instruction) &&
      from[0].shape->lane().bits == result.shape->lane().bits) {
    emitMove(result.slot, from[0].slot, result.shape->cells);
    return true;
  }
  if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction))
    return decodeShuffle(*shuffle);
  if (!isa<ExtractElementInst, InsertElementInst>(instruction))
    return isa<FenceInst, PHINode>(instruction);
  const auto *index =
      dyn_cast<ConstantInt>(instruction.getOperand(from.size() - 1));
  if (!index || index->uge(from[0].shape->count))
    return false;
  uint64_t lane = index->getZExtValue(), cells = from[0].shape->element->cells;
  if (isa<ExtractElementInst>(instruction)) {
    emitMove(result.slot, laneOf(from[0], lane), cells);
  } else {
    emitMove(result.slot, from[0].slot, result.shape->cells);
    emitMove(laneOf(result, lane), from[1].slot, cells);
  }
  return true;
}

bool Decoder::decodeShuffle(const ShuffleVectorInst &shuffle) {
  ArrayRef<int> mask = shuffle.getShuffleMask();
  const Shape &result = *site->result.shape;
  if (mask.size() != result.count || mask.size() > kMostQuickLanes ||
      is_contained(mask, PoisonMaskElem))
    return false;
  uint64_t count = site->operands[0].shape->count;
  for (auto [lane, source] : enumerate(mask))
    emitMove(laneOf(site->result, lane),
             laneOf(site->operands[source / count], source % count),
             result.element->cells);
  return true;
}

void Decoder::decodeAlloca(const AllocaInst &alloca) {
  bool hasLifetimeStart = any_of(alloca.users(), [](const User *user) {
    const auto *call = dyn_cast<CallInst>(user);
    return call && call->getIntrinsicID() == Intrinsic::lifetime_start;
  });
  emit({.run = allocaStep,
        .result = site->result.slot,
        .a = site->operands.front().slot,
        .b = hasLifetimeStart,
        .number = machine.shapes.of(alloca.getAllocatedType()).strideBytes});
}

void Decoder::decodeCall(const CallInst &call) {
  if (call.isLifetimeStartOrEnd())
    emit({.run = lifetimeStep,
          .a = site->operands.front().slot,
          .b = call.getIntrinsicID() == Intrinsic::lifetime_start});
  else if (!isa<IntrinsicInst>(call) ||
           !emitLanes(quickIntrinsicLane(call, site->result.shape->lane()),
                      ArrayRef(site->operands).drop_back()))
    emit({callStep});
}

/// Such asm only hides values from the optimiser: each output is the input that
/// is tied to it.
bool Decoder::decodeEmptyAsm(const CallInst &call) {
  const auto &statement = *cast<InlineAsm>(call.getCalledOperand());
  if (!statement.getAsmString().trim().empty())
    return false;
  InlineAsm::ConstraintInfoVector constraints = statement.ParseConstraints();
  SmallVector<std::pair<Operand, Operand>> ties;
  for (const InlineAsm::ConstraintInfo &output : constraints) {
    if (output.Type != InlineAsm::isOutput || output.isIndirect)
      continue;
    if (!output.hasMatchingInput())
      return false;
    size_t argument =
        count_if(ArrayRef(constraints).take_front(output.MatchingInput),
                 std::mem_fn(&InlineAsm::ConstraintInfo::hasArg));
    Operand result = call.getType()->isStructTy()
                         ? partOf(site->result, ties.size())
                         : site->result;
    if (result.shape != site->operands[argument].shape)
      return false;
    ties.emplace_back(result, site->operands[argument]);
  }
  for (auto [result, input] : ties)
    emitMove(result.slot, input.slot, result.shape->cells);
  return true;
}

bool Decoder::decodeAccess(const Instruction &instruction) {
  const Shape &shape =
      *(isa<LoadInst>(instruction) ? site->result : site->operands.front())
           .shape;
  Handler handler =
      accessHandler(instruction, shape, Addressing::Direct, machine);
  if (!handler)
    return false;
  if (lastAddressing != Addressing::Direct &&
      routine.steps.back().site->instruction ==
          getLoadStorePointerOperand(&instruction))
    routine.steps.back().run =
        accessHandler(instruction, shape, lastAddressing, machine);
  emit({.run = handler,
        .result = site->result.slot,
        .a = site->operands.back().slot,
        .b = site->operands.front().slot,
        .c = static_cast<Slot>(shape.lanes()),
        .number = getLoadStoreAlignment(&instruction).value() - 1});
  return true;
}

bool Decoder::decodeAddress(const GetElementPtrInst &gep) {
  uint64_t width = site->result.shape->bits;
  if (gep.getType()->isVectorTy() || (width != 64 && width != 32) ||
      machine.layout.getIndexTypeSizeInBits(gep.getType()) != width)
    return false;
  SmallVector<std::pair<Step, Addressing>> steps;
  auto type = gep_type_begin(gep);
  for (Operand index : ArrayRef(site->operands).drop_front()) {
    const auto *constant = dyn_cast<ConstantInt>(type.getOperand());
    StructType *record = type.getStructTypeOrNull();
    uint64_t stride =
        record ? 0
               : machine.shapes.valueOf(
                     type.getSequentialElementStride(machine.layout));
    ++type;
    if (index.shape->cells > 1)
      return false;
    if (constant && constant->isZero())
      continue;
    Step step = {.number = stride};
    Addressing addressing = Addressing::Offset;
    if (record) {
      step.number =
          machine.shapes.of(record).part(constant->getZExtValue()).byte;
    } else if (constant && isInt<32>(constant->getSExtValue()) &&
               isInt<32>(stride)) {
      step.number *= constant->getSExtValue();
    } else {
      addressing = Addressing::Index;
      step.b = index.slot;
      step.c = static_cast<Slot>(64 - index.shape->bits);
    }
    step.run = addressHandler(gep, addressing, width);
    // An access joins only a step that goes forward by a full-sized index.
    bool canJoin = addressing == Addressing::Index
                       ? index.shape->bits >= 32
                       : static_cast<int64_t>(step.number) >= 0;
    steps.emplace_back(step, canJoin ? addressing : Addressing::Direct);
  }
  Slot address = site->operands.front().slot;
  for (auto &[step, addressing] : steps) {
    step.a = std::exchange(address, site->result.slot);
    step.result = address;
    emit(step);
    lastAddressing = addressing;
  }
  emitMove(site->result.slot, address, 1);
  return true;
}

bool Decoder::decodeLanes(const Instruction &instruction) {
  if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst>(
          instruction))
    return false;
  ArrayRef<Operand> from = site->operands;
  return emitLanes(
      quickLane(instruction, from[0].shape->lane(), site->result.shape->lane()),
      from);
}

/// Emits `step` for each lane of the result, if it has a handler.
bool Decoder::emitLanes(Step step, ArrayRef<Operand> from) {
  uint64_t lanes = site->result.shape->lanes();
  if (!step.run || lanes > kMostQuickLanes)
    return false;
  bool isCall = isa<CallInst>(site->instruction);
  for (uint64_t lane : seq(lanes)) {
    step.result = laneOf(site->result, lane);
    // An intrinsic's step looks at three operands, however many it has.
    if (isCall)
      step.b = step.c = laneOf(from[0], lane);
    for (auto [field, operand] :
         zip(std::array{&Step::a, &Step::b, &Step::c}, from))
      step.*field = laneOf(operand, lane);
    emit(step);
  }
  return true;
}

/// Sets the phis of `to`, all at once, and goes there.
void Decoder::emitEdge(const BasicBlock &from, const BasicBlock &to,
                       uint64_t cost) {
  constexpr size_t kMostJoinedMoves = 4;
  size_t first = routine.steps.size();
  SmallVector<std::pair<Operand, Slot>> moves;
  for (const PHINode &phi : to.phis()) {
    SaveAndRestore<const Value *> decoding(machine.decoding,
                                           from.getTerminator());
    const Value &incoming = *phi.getIncomingValueForBlock(&from);
    Operand source = operandOf(incoming);
    if (const auto *other = dyn_cast<PHINode>(&incoming);
        other && other->getParent() == &to && other->comesBefore(&phi)) {
      Operand saved = newSlots(*source.shape);
      emitMove(saved.slot, source.slot, source.shape->cells);
      source = saved;
    }
    moves.emplace_back(operandOf(phi), source.slot);
  }
  for (auto [phi, source] : moves)
    emitMove(phi.slot, source, phi.shape->cells);
  size_t end = routine.steps.size(), joined = 0;
  while (joined < std::min(end - first, kMostJoinedMoves) &&
         routine.steps[end - joined - 1].number == 1)
    ++joined;
  if (joined)
    routine.steps[end - joined].run = edgeHandler(joined);
  jumps.push_back({end, &Step::b, &to});
  emit({.run = jumpStep, .number = cost});
}

void Decoder::decodeTerminator(const Instruction &terminator) {
  const BasicBlock &block = *terminator.getParent();
  uint64_t cost = block.size();
  const auto *branch = dyn_cast<BranchInst>(&terminator);
  const auto *invoke = dyn_cast<InvokeInst>(&terminator);
  if (branch && branch->isUnconditional())
    return emitEdge(block, *branch->getSuccessor(0), cost);

  size_t own = routine.steps.size();
  if (const auto *comparison =
          branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
      comparison && comparison->getParent() == &block && own > 0)
    if (Step &last = routine.steps.back();
        last.site->instruction == comparison && last.run != generalStep &&
        last.run != observeStep)
      last.run = branchingHandler(*comparison);
  emit({.run = branch                             ? branchStep
               : invoke && !invoke->isInlineAsm() ? callStep
               : isa<SwitchInst>(terminator)      ? switchStep
               : isa<IndirectBrInst>(terminator)  ? indirectBranchStep
               : isa<ReturnInst>(terminator)      ? returnStep
               : isa<ResumeInst>(terminator)      ? resumeStep
                                                  : generalStep,
        .a = site->operands.empty() ? 0 : site->operands.front().slot,
        .number = cost});
  if (const auto *choice = dyn_cast<SwitchInst>(&terminator)) {
    for (const auto &each : choice->cases())
      site->cases.emplace_back(each.getCaseValue()->getLimitedValue(),
                               each.getSuccessorIndex());
    llvm::sort(site->cases);
  }

  // The first edge follows at once, which is where a call returns to.
  for (unsigned index : seq(terminator.getNumSuccessors())) {
    const BasicBlock &successor = *terminator.getSuccessor(index);
    Slot Step::*distance = index == 0 ? &Step::b : &Step::c;
    if (branch && successor.phis().empty()) {
      jumps.push_back({own, distance, &successor});
      continue;
    }
    site->edges.push_back(routine.steps.size() - own);
    if (branch)
      routine.steps[own].*distance = site->edges.back() * sizeof(Step);
    if (invoke && index == 0)
      emitObservation(terminator);
    emitEdge(block, successor, invoke ? cost : 0);
  }
}

void Decoder::decodeInstruction(const Instruction &instruction) {
  machine.decoding = &instruction;
  site =
      &routine.sites.emplace_back(Site{&instruction, operandOf(instruction)});
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (call) {
    for (const Value *argument :
         isa<AssumeInst>(call) ? call->data_ops() : call->args())
      site->operands.push_back(operandOf(*argument));
    // The callee's address is needed only if the call is indirect.
    site->operands.push_back(isa<Function, InlineAsm>(call->getCalledOperand())
                                 ? site->result
                                 : operandOf(*call->getCalledOperand()));
  } else if (isa<SwitchInst>(instruction)) {
    site->operands.push_back(operandOf(*instruction.getOperand(0)));
  } else if (!isa<PHINode, LandingPadInst>(instruction)) {
    for (const Value *operand : instruction.operand_values())
      if (!isa<BasicBlock>(operand))
        site->operands.push_back(operandOf(*operand));
  }

  if (instruction.getIterator() == routine.function->front().begin())
    for (const Argument &argument : routine.function->args())
      if (machine.host.wantsToObserve(argument))
        emit({.run = observeStep, .number = argument.getArgNo() + 1U});
  if (!instruction.getPrevNode() &&
      machine.host.wantsToObserve(*instruction.getParent()))
    emit({.run = observeStep, .a = /*isOfBlock=*/true});
  if (instruction.isTerminator()) {
    if (!call)
      emitObservation(instruction);
    return decodeTerminator(instruction);
  }

  const auto *gep = dyn_cast<GetElementPtrInst>(&instruction);
  if (call && !call->isInlineAsm())
    decodeCall(cast<CallInst>(*call));
  else if (const auto *alloca = dyn_cast<AllocaInst>(&instruction))
    decodeAlloca(*alloca);
  else if (!(call  ? decodeEmptyAsm(cast<CallInst>(*call))
             : gep ? decodeAddress(*gep)
             : isa<LoadInst, StoreInst>(instruction)
                 ? decodeAccess(instruction)
                 : decodeAsMoves(instruction) || decodeLanes(instruction)))
    emit({generalStep});
  emitObservation(instruction);
}

void Decoder::decodeFunction() {
  SaveAndRestore<const Value *> decoding(machine.decoding, routine.function);
  unsigned vscale = machine.shapes.vscale;
  if (Attribute range =
          routine.function->getFnAttribute(Attribute::VScaleRange);
      range.isValid() && (vscale < range.getVScaleRangeMin() ||
                          vscale > range.getVScaleRangeMax().value_or(vscale)))
    machine.unsupported(
        formatv("the 'vscale_range' of {0} rules out this run's vscale of {1}; "
                "--vscale={2} is within it",
                nameOf(*routine.function), vscale, range.getVScaleRangeMin()));
  assignSlots();
  for (const BasicBlock &block : *routine.function) {
    starts[&block] = routine.steps.size();
    for (const Instruction &instruction : block)
      decodeInstruction(instruction);
  }
  if (!isInt<32>(routine.steps.size() * sizeof(Step)))
    machine.limit(nameOf(*routine.function) + " is too long to be run");
  for (auto [step, distance, block] : jumps)
    routine.steps[step].*distance = (starts[block] - step) * sizeof(Step);
}

} // namespace

std::unique_ptr<Routine> decode(const Function &function, Machine &machine) {
  auto routine = std::make_unique<Routine>(&function);
  Decoder(*routine, machine).decodeFunction();
  return routine;
}

} // namespace llvmlsp::run
