#include "Run/Machine/Machine.h"

#include "llvm/IR/Instruction.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp::run {

using namespace llvm;

Machine::Machine(const Module &module, Host &host, unsigned vscale,
                 uint64_t mostSteps)
    : module(module), layout(module.getDataLayout()), host(host),
      shapes(layout, vscale), memory(*this, layout), mostSteps(mostSteps) {}

std::string nameOf(const Value &value) {
  if (const auto *argument = dyn_cast<Argument>(&value))
    return "argument " + std::to_string(argument->getArgNo()) + " of " +
           nameOf(*argument->getParent());
  return "@" + value.getName().str();
}

const Shape &Machine::integerShape(unsigned bits) {
  return shapes.of(IntegerType::get(module.getContext(), bits));
}

const Shape &Machine::pointerShape() {
  return shapes.of(PointerType::getUnqual(module.getContext()));
}

static const Value *placeIn(const Frame &frame) {
  if (frame.step)
    return frame.step->site->instruction;
  return &frame.plan->callee;
}

const Value *Machine::place() const {
  if (decoding || frames.empty())
    return decoding;
  // A call's promises are checked before its first step.
  size_t top = frames.size() - 1;
  return placeIn(frames[top - (top > 0 && !frames[top].step)]);
}

Ending Ending::of(const Origin &origin, std::optional<Clue> use) {
  Ending ending = {
      Fault, 0, origin.code, {}, {origin.clues.begin(), origin.clues.end()}};
  if (origin.code != Code::DataRace) {
    ending.what = *use;
    return ending;
  }
  ending.what = ending.clues.front();
  ending.clues.erase(ending.clues.begin());
  if (use)
    ending.clues.push_back(*use);
  return ending;
}

void Machine::end(Ending ending) {
  constexpr size_t kInnerCalls = 12, kOuterCalls = 4;
  if (!ending.what.place)
    ending.what.place = place();
  size_t count = frames.size() - (!frames.empty() && !frames.back().step);
  for (size_t callee = count; callee-- > 1;) {
    Clue &call = ending.clues.emplace_back(placeIn(frames[callee - 1]),
                                           nameOf(frames[callee].plan->callee) +
                                               " is called here",
                                           /*isCall=*/true);
    if (count - callee == kInnerCalls && callee > kOuterCalls + 1) {
      call.message += formatv(", after {0:N} calls that are not shown",
                              callee - kOuterCalls - 1);
      callee = kOuterCalls + 1;
    }
  }
  if (concurrency)
    concurrency->willEnd(ending);
  host.end(ending);
  llvm_unreachable("the host ends the process");
}

void Machine::fault(Code code, const Twine &message, ArrayRef<Clue> clues) {
  end({Ending::Fault, 0, code, {nullptr, message.str()}, clues.vec()});
}

void Machine::unsupported(const Twine &message) {
  end({Ending::Unsupported, 0, Code::RunUnsupported, {nullptr, message.str()}});
}

void Machine::limit(const Twine &message) {
  end({Ending::Limit, 0, Code::Limit, {nullptr, message.str()}});
}

void Machine::failForTaint(TaintId taint, const Twine &subject) {
  const Origin &origin = taints.originOf(taint);
  end(Ending::of(origin, Clue{place(), (subject + origin.predicate() +
                                        (origin.code == Code::AccessOutOfBounds
                                             ? ", from going out of bounds"
                                             : ""))
                                           .str()}));
}

uint64_t Machine::steps() const {
  uint64_t count = fuelGiven - fuel;
  // A block is paid for at its end, which may also be a little past the limit.
  for (const Frame &frame : frames)
    if (const auto *current = dyn_cast<Instruction>(placeIn(frame));
        current && !current->isTerminator())
      count +=
          std::distance(current->getParent()->begin(), current->getIterator()) +
          1;
  return std::min(count, mostSteps);
}

void Machine::refuel() {
  constexpr uint64_t kPortion = 1 << 22;
  uint64_t done = fuelGiven - fuel;
  if (done > mostSteps)
    limit(formatv("the run has not ended after {0:N} steps", mostSteps));
  if (fuelGiven)
    host.showProgress(done);
  fuel = static_cast<int64_t>(std::min(kPortion, mostSteps - done));
  fuelGiven = done + fuel;
}

Routine &Machine::routineOf(const Function &definition) {
  std::unique_ptr<Routine> &routine = routines[&definition];
  if (!routine)
    routine = decode(definition, *this);
  return *routine;
}

const Builtin &Machine::builtinOf(const Function &declaration) {
  Builtin &builtin = builtins[&declaration];
  if (!builtin)
    builtin = findGpuOperation(declaration);
  if (!builtin)
    builtin = declaration.isIntrinsic() ? findIntrinsic(declaration)
                                        : findInLibrary(declaration);
  if (!builtin && declaration.isIntrinsic())
    unsupported("the intrinsic '" + declaration.getName() + "' cannot be run");
  if (!builtin)
    unsupported(nameOf(declaration) +
                " is only declared, and is not in the library of a run; "
                "--link can give its definition");
  return builtin;
}

} // namespace llvmlsp::run
