// Instructions in all their cases, at some cost in speed.

#include "Run/Machine/Compute.h"
#include "Run/Steps/Handlers.h"

#include "llvm/IR/IntrinsicInst.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

void refuseDevice(Cell pointer, Machine &machine) {
  if (!pointer.marks() && pointer.bits >= kNullPageBytes &&
      !machine.memory.objects.of(pointer))
    machine.unsupported("a volatile access to a device's memory cannot be run");
}

void combine(AtomicRMWInst::BinOp operation, Datum old, Datum given,
             Datum result, Machine &machine) {
  auto integer = [&](unsigned opcode) {
    computeInteger(opcode, nullptr, old, given, result, machine);
  };
  auto choose = [&](bool keepsOld) { result.copyFrom(keepsOld ? old : given); };
  if (operation == AtomicRMWInst::Xchg)
    return result.copyFrom(given);
  if (TaintId taint = machine.taints.worstOf({old, given});
      taint && operation != AtomicRMWInst::And &&
      operation != AtomicRMWInst::Or)
    return result.spoil(taint);
  APInt left = old.integer(), right = given.integer();
  switch (operation) {
  case AtomicRMWInst::Add:
    return integer(Instruction::Add);
  case AtomicRMWInst::Sub:
    return integer(Instruction::Sub);
  case AtomicRMWInst::And:
    return integer(Instruction::And);
  case AtomicRMWInst::Or:
    return integer(Instruction::Or);
  case AtomicRMWInst::Xor:
    return integer(Instruction::Xor);
  case AtomicRMWInst::Nand:
    return result.set(~(left & right));
  case AtomicRMWInst::Max:
    return choose(left.sgt(right));
  case AtomicRMWInst::Min:
    return choose(left.slt(right));
  case AtomicRMWInst::UMax:
    return choose(left.ugt(right));
  case AtomicRMWInst::UMin:
    return choose(left.ult(right));
  case AtomicRMWInst::UIncWrap:
    return left.uge(right) ? result.set(0) : result.set(left + 1);
  case AtomicRMWInst::UDecWrap:
    return result.set(left.isZero() || left.ugt(right) ? right : left - 1);
  case AtomicRMWInst::USubCond:
    return result.set(left.uge(right) ? left - right : left);
  case AtomicRMWInst::USubSat:
    return result.set(left.usub_sat(right));
  case AtomicRMWInst::FAdd:
    return computeFloat(Instruction::FAdd, old, given, result, machine);
  case AtomicRMWInst::FSub:
    return computeFloat(Instruction::FSub, old, given, result, machine);
  case AtomicRMWInst::FMax:
    return result.set(maxnum(old.real(), given.real()));
  case AtomicRMWInst::FMin:
    return result.set(minnum(old.real(), given.real()));
  case AtomicRMWInst::FMaximum:
    return result.set(maximum(old.real(), given.real()));
  case AtomicRMWInst::FMinimum:
    return result.set(minimum(old.real(), given.real()));
  default:
    machine.unsupported("this atomic operation cannot be run");
  }
}

void update(const AtomicRMWInst &instruction, ArrayRef<Datum> operands,
            Datum old, Machine &machine) {
  machine.memory.load(operands[0].cell(), old, instruction.getAlign());
  HeldDatum updated(*old.shape);
  for (uint64_t index : old.laneIndices())
    combine(instruction.getOperation(), old.lane(index),
            operands[1].lane(index), updated.get().lane(index), machine);
  machine.memory.store(operands[0].cell(), updated.get());
}

void exchange(const AtomicCmpXchgInst &instruction, ArrayRef<Datum> operands,
              Datum result, Machine &machine) {
  Datum old = result.part(0);
  machine.memory.load(operands[0].cell(), old, instruction.getAlign());
  machine.requireDefined(machine.taints.worstOf({old, operands[1]}),
                         "a value that this compares");
  bool isEqual = old.integer() == operands[1].integer();
  result.part(1).set(isEqual);
  if (isEqual)
    machine.memory.store(operands[0].cell(), operands[2]);
}

LLVM_ATTRIBUTE_NOINLINE void execute(const Site &site, Cell *slots,
                                     Machine &machine) {
  const Instruction &instruction = *site.instruction;
  SmallVector<Datum, 8> operands = site.operandsIn(slots);
  Datum result = site.result.in(slots);
  if (isa<LoadInst, StoreInst>(instruction) && instruction.isVolatile())
    refuseDevice(operands.back().cell(), machine);
  switch (instruction.getOpcode()) {
  case Instruction::Load: {
    const auto &load = cast<LoadInst>(instruction);
    machine.memory.load(operands[0].cell(), result, load.getAlign());
    if (load.hasMetadataOtherThanDebugLoc())
      ValuePromise::of(load).enforce(result, "the loaded value", machine);
    return;
  }
  case Instruction::Store:
    return machine.memory.store(operands[1].cell(), operands[0],
                                cast<StoreInst>(instruction).getAlign());
  case Instruction::AtomicRMW:
    return update(cast<AtomicRMWInst>(instruction), operands, result, machine);
  case Instruction::AtomicCmpXchg:
    return exchange(cast<AtomicCmpXchgInst>(instruction), operands, result,
                    machine);
  case Instruction::VAArg:
    return takeVariadicArgument(operands[0].cell(), result, machine);
  case Instruction::LandingPad:
    for (auto [cell, landed] : zip(result.cells(), machine.landing))
      cell = landed;
    return;
  case Instruction::Unreachable:
    machine.fault(Code::UnreachableReached, "the run reaches 'unreachable'");
  case Instruction::Call:
  case Instruction::Invoke:
  case Instruction::CallBr:
    machine.unsupported("inline asm cannot be run, unless it is empty");
  default:
    if (instruction.isTerminator() || instruction.isEHPad())
      machine.unsupported(Twine("'") + instruction.getOpcodeName() +
                          "' cannot be run");
    compute(instruction, operands, result, machine);
  }
}

} // namespace

const Step *generalStep(const Step *step, Cell *slots, Machine &machine) {
  machine.frames.back().step = step;
  const Site *site = step->site;
  if (isa<IntrinsicInst>(site->instruction))
    machine.enter(*step);
  else
    execute(*site, slots, machine);
  // That has done the work of the instruction's other quick steps too.
  while (step[1].site == site && step[1].run != observeStep)
    ++step;
  GO_ON(step + 1);
}

} // namespace llvmlsp::run
