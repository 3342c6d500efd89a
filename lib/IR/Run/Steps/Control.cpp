// The steps that go somewhere else.

#include "Run/Steps/Handlers.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

LLVM_ATTRIBUTE_NOINLINE void refuelAt(const Step *step, Machine &machine) {
  machine.frames.back().step = step;
  machine.refuel();
}

void countBlock(const Step *step, Machine &machine) {
  machine.fuel -= static_cast<int64_t>(step->number);
  if (LLVM_UNLIKELY(machine.fuel < 0))
    refuelAt(step, machine);
}

LLVM_ATTRIBUTE_NOINLINE void requireCondition(const Step *step, Cell *slots,
                                              Machine &machine) {
  machine.frames.back().step = step;
  machine.requireDefined(step->site->operands.front().in(slots).taint(),
                         "the value that decides this branch");
}

const Step *edgeOf(const Step *step, uint32_t successor) {
  return step + step->site->edges[successor];
}

LLVM_ATTRIBUTE_NOINLINE uint32_t successorOfWide(const Site &site,
                                                 Cell *slots) {
  APInt value = site.operands.front().in(slots).integer();
  for (const auto &each : cast<SwitchInst>(site.instruction)->cases())
    if (each.getCaseValue()->getValue() == value)
      return each.getSuccessorIndex();
  return 0;
}

LLVM_ATTRIBUTE_NOINLINE uint32_t successorAt(const Step *step, Cell *slots,
                                             Machine &machine) {
  requireCondition(step, slots, machine);
  Cell address = cellAt(slots, step->a);
  const Instruction &branch = *step->site->instruction;
  if (const Object *label = machine.memory.objects.of(address);
      label && label->base == address.bits)
    for (unsigned index : seq(branch.getNumSuccessors()))
      if (branch.getSuccessor(index) == label->birth)
        return index;
  machine.fault(Code::UnreachableReached,
                "this jumps to an address that is none of its destinations");
}

/// Gets more fuel for a jump or a branch, and then has it try again.
LLVM_ATTRIBUTE_NOINLINE const Step *refuelStep(const Step *step, Cell *slots,
                                               Machine &machine) {
  countBlock(step, machine);
  machine.fuel += static_cast<int64_t>(step->number);
  GO_ON(step);
}

LLVM_ATTRIBUTE_NOINLINE const Step *taintedStep(const Step *step, Cell *slots,
                                                Machine &machine) {
  requireCondition(step, slots, machine);
  return nullptr;
}

template <size_t moves>
const Step *edgeStep(const Step *step, Cell *slots, Machine &machine) {
  for (size_t index = 0; index < moves; ++index, ++step)
    cellAt(slots, step->result).take(cellAt(slots, step->a));
  if (!countBlockQuickly(step, machine))
    HAND_TO(refuelStep);
  GO_ON(stepAt(step, step->b));
}

} // namespace

Handler edgeHandler(size_t moves) {
  return std::array{edgeStep<1>, edgeStep<2>, edgeStep<3>,
                    edgeStep<4>}[moves - 1];
}

const Step *jumpStep(const Step *step, Cell *slots, Machine &machine) {
  HAND_TO(edgeStep<0>);
}

const Step *branchStep(const Step *step, Cell *slots, Machine &machine) {
  const Cell &condition = cellAt(slots, step->a);
  if (LLVM_UNLIKELY(condition.taint))
    HAND_TO(taintedStep);
  if (!countBlockQuickly(step, machine))
    HAND_TO(refuelStep);
  if (condition.bits)
    GO_ON(stepAt(step, step->b));
  GO_ON(stepAt(step, step->c));
}

const Step *switchStep(const Step *step, Cell *slots, Machine &machine) {
  countBlock(step, machine);
  const Site &site = *step->site;
  const Cell &value = cellAt(slots, step->a);
  bool isWide = site.operands.front().shape->cells > 1;
  if (value.taint || isWide)
    requireCondition(step, slots, machine);
  if (isWide || site.cases.empty())
    GO_ON(edgeOf(step, successorOfWide(site, slots)));
  // Most switches have no holes.
  uint64_t index = value.bits - site.cases.front().first;
  if (index >= site.cases.size() || site.cases[index].first != value.bits)
    index =
        partition_point(site.cases,
                        [&](auto each) { return each.first < value.bits; }) -
        site.cases.begin();
  bool isFound =
      index < site.cases.size() && site.cases[index].first == value.bits;
  GO_ON(edgeOf(step, isFound ? site.cases[index].second : 0));
}

const Step *indirectBranchStep(const Step *step, Cell *slots,
                               Machine &machine) {
  countBlock(step, machine);
  GO_ON(edgeOf(step, successorAt(step, slots, machine)));
}

const Step *callStep(const Step *step, Cell *slots, Machine &machine) {
  const Step *next = machine.enter(*step);
  slots = machine.frames.back().slots.get();
  GO_ON(next);
}

const Step *returnStep(const Step *step, Cell *slots, Machine &machine) {
  countBlock(step, machine);
  const Step *next = machine.leave(*step);
  if (!next)
    return nullptr;
  slots = machine.frames.back().slots.get();
  GO_ON(next);
}

const Step *resumeStep(const Step *step, Cell *slots, Machine &machine) {
  countBlock(step, machine);
  machine.frames.back().step = step;
  resumeUnwinding(step->site->operands.front().in(slots), machine);
  return std::exchange(machine.diversion, nullptr);
}

const Step *observeStep(const Step *step, Cell *slots, Machine &machine) {
  const Site &site = *step->site;
  if (step->number) {
    const Routine &routine = *machine.frames.back().plan->routine;
    machine.host.observe(*routine.function->getArg(step->number - 1),
                         routine.parameters[step->number - 1].in(slots));
  } else if (step->a) {
    machine.host.observe(*site.instruction->getParent(), {});
  } else {
    machine.host.observe(*site.instruction, site.result.in(slots));
  }
  return step + 1;
}

} // namespace llvmlsp::run
