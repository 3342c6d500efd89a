#include "Run/Entry/Session.h"

#include "Arrays/Npy.h"
#include "Codegen/Child.h"
#include "Platform/Broker.h"
#include "Run/Counts/Counts.h"
#include "Run/Entry/Boundary.h"
#include "Run/Entry/Leaks.h"
#include "Run/Entry/Observer.h"
#include "Run/Entry/SourceLocator.h"
#include "Run/Gpu/Grid.h"
#include "Run/Library/Process.h"
#include "Translate/ReadyModule.h"

#include "llvm/Analysis/ValueTracking.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// What a run keeps track of only once an earlier one has shown the need.
struct RerunOptions {
  bool logsWrites = false;
  std::optional<uint64_t> watchedAddress = {};
  bool tracksAllNoalias = false;
  LateWrites lateWrites = {};
};

struct Attempted {
  RunReport report;
  /// If the run has to be repeated, the report does not count.
  std::optional<RerunOptions> again = {};
  /// An expectation cannot be compared with the outputs.
  std::string misuse = {};
  /// The run goes on, and the report has only its steps.
  bool isInterim = false;
};

/// One run, in its own process.
class Session final : public Host {
public:
  Session(const ReadyModule &ready, const Launch &launch,
          const RunOptions &options, RerunOptions hindsight, RunReport report,
          function_ref<void(const Attempted &)> send)
      : launch(launch), options(options), hindsight(hindsight), send(send),
        report(std::move(report)), locator(ready, *launch.entry.function),
        machine(ready.module, *this, options.vscale, options.mostSteps) {
    if (launch.watches)
      observer.emplace(*launch.watches, options.launch, machine);
  }

  void run();
  void end(const Ending &ending) override;
  void showProgress(uint64_t steps) override {
    send({.report = {.steps = steps}, .isInterim = true});
  }
  bool wantsToObserve(const Value &point) override {
    return observer && observer->wantsToObserve(point);
  }
  void observe(const Value &point, Datum value) override {
    observer->observe(point, value);
  }

private:
  [[noreturn]] void finish(std::optional<RerunOptions> again = {},
                           std::string misuse = {});
  void addFault(Code code, const Clue &what, ArrayRef<Clue> clues = {});
  /// Judges all that the program has left, once it has come to its end.
  [[noreturn]] void conclude(ArrayRef<Cell> held);
  const Produced *outputNamed(StringRef name) const;
  const Value *writerOf(const Produced &produced, uint64_t element);
  /// Returns `this`, with the thread if it is a kernel's op.
  std::string nameOfWriter() const {
    const std::string &thread = machine.memory.lastWritingThread;
    return thread.empty() ? "this" : "this op of " + thread;
  }
  void requireNumbers(const Produced &produced);
  void compare(const RunExpectation &expectation);

  const Launch &launch;
  const RunOptions &options;
  const RerunOptions hindsight;
  function_ref<void(const Attempted &)> send;
  RunReport report;
  SourceLocator locator;
  Machine machine;
  std::optional<Boundary> boundary;
  std::optional<Observer> observer;
  const Instruction *lastReturn = nullptr;
};

void Session::finish(std::optional<RerunOptions> again, std::string misuse) {
  if (LateWrites &late = machine.state<LateWriteLog>().found;
      !late.writes.empty() && report.ending != RunReport::Limit &&
      report.ending != RunReport::Unsupported &&
      (report.findings.empty() ||
       report.findings.front().code != Code::DataRace)) {
    again = hindsight;
    again->lateWrites = std::move(late);
  }
  Streams &streams = machine.state<Streams>();
  report.launch = machine.state<Launches>().first;
  report.steps = machine.steps();
  report.standardOutput = std::move(streams.output.text);
  report.standardError = std::move(streams.errors);
  report.printedParts = std::move(streams.output.parts);
  if (streams.printer)
    report.writer = locator.rangeOf(streams.printer);
  for (const auto &[code, what] : remarksOnAccesses(machine))
    report.remarks.push_back(locator.findingOf(code, what, {}));
  if (observer && !again)
    report.ops = observer->report();
  send({again ? RunReport() : std::move(report), again, std::move(misuse)});
  finishFork();
}

void Session::addFault(Code code, const Clue &what, ArrayRef<Clue> clues) {
  report.ending = RunReport::Fault;
  report.findings.push_back(locator.findingOf(code, what, clues));
}

void Session::end(const Ending &ending) {
  if (ending.kind == Ending::NeedsWriteLog ||
      ending.kind == Ending::NeedsNoaliasLog) {
    RerunOptions more = hindsight;
    (ending.kind == Ending::NeedsWriteLog ? more.logsWrites
                                          : more.tracksAllNoalias) = true;
    finish(more);
  }
  if (ending.kind == Ending::Exited) {
    report.ending = RunReport::Exited;
    report.exitStatus = ending.exitStatus;
    conclude({});
  }
  addFault(ending.code, ending.what, ending.clues);
  if (ending.kind != Ending::Fault)
    report.ending = ending.kind == Ending::Limit ? RunReport::Limit
                                                 : RunReport::Unsupported;
  finish();
}

const Produced *Session::outputNamed(StringRef name) const {
  auto found = find_if(boundary->outputs, [&](const Produced &each) {
    return each.output.name == name;
  });
  return found == boundary->outputs.end() ? nullptr : &*found;
}

/// Returns null if nothing has written it.
const Value *Session::writerOf(const Produced &produced, uint64_t element) {
  if (!produced.view) {
    Value *value =
        FindInsertedValue(lastReturn->getOperand(0), produced.indices);
    return isa_and_present<Instruction>(value) ? value : lastReturn;
  }
  uint64_t address = produced.view->addressOf(element).bits;
  if (!hindsight.watchedAddress) {
    RerunOptions more = hindsight;
    more.watchedAddress = address;
    finish(more);
  }
  return address == hindsight.watchedAddress ? machine.memory.lastWriter
                                             : nullptr;
}

/// A buffer need not be written in full, but what is written must be a number.
void Session::requireNumbers(const Produced &produced) {
  const Array &contents = produced.output.contents;
  for (auto [element, state] : enumerate(contents.states)) {
    if (state < Array::Unset)
      continue;
    TaintId taint = produced.view
                        ? produced.view->storedTaintOf(element, machine)
                        : produced.taints[element];
    if (!taint)
      continue;
    Origin origin = machine.taints.originOf(taint);
    const Value *writer = produced.view && !options.traced
                              ? writerOf(produced, element)
                              : nullptr;
    std::string index = contents.indexText(element);
    Ending fault = Ending::of(
        origin,
        Clue{writer ? writer : lastReturn,
             (index.empty() ? "" : "element " + index + " of ") +
                 produced.output.name +
                 (writer ? ", which " + nameOfWriter() + " writes," : "") +
                 origin.predicate()});
    return addFault(fault.code, fault.what, fault.clues);
  }
}

void Session::compare(const RunExpectation &expectation) {
  const Produced *produced = outputNamed(expectation.output);
  if (!produced)
    finish({}, "--expect names no buffer or result: " + expectation.output);
  Array actual = produced->output.contents, expected = expectation.contents;
  // A file may be flat, but one that is transposed holds other elements.
  if (actual.size() != expected.size() ||
      (actual.shape.size() == expected.shape.size() &&
       actual.shape != expected.shape) ||
      !standsFor(expected.type, actual.type))
    finish({}, expectation.output + " is " + actual.typeText() + ", but " +
                   expected.typeText() + " is expected of it");
  // A file's type may be only the nearest that NumPy has.
  expected.type = actual.type;
  std::optional<uint64_t> element =
      firstDifference(expected, actual, options.tolerance);
  if (!element)
    return;
  const Value *writer = writerOf(*produced, *element);
  std::string index = actual.indexText(*element);
  addFault(Code::WrongResult,
           {writer ? writer : lastReturn,
            formatv("{0}{1} is {2}, but {3} is expected; {4}",
                    index.empty() ? "" : "element " + index + " of ",
                    expectation.output, actual.textAt(*element),
                    expected.textAt(*element),
                    writer ? nameOfWriter() + " gives it its value"
                           : "nothing writes it")});
}

void Session::conclude(ArrayRef<Cell> held) {
  boundary->takeBuffers();
  for (const Produced &produced : boundary->outputs)
    if (report.findings.empty())
      requireNumbers(produced);
  for (const RunExpectation &expectation : options.expectations)
    if (report.findings.empty())
      compare(expectation);
  if (const Produced *traced =
          options.traced ? outputNamed(options.traced->output) : nullptr;
      traced && options.traced->index < traced->output.contents.size())
    report.writer = locator.rangeOf(writerOf(*traced, options.traced->index));
  report.writingThread = machine.memory.lastWritingThread;
  if (options.findsLeaks)
    for (const Clue &leak : findLeaks(machine, held))
      if (!locator.isOnTensors(leak.place))
        addFault(Code::MemoryLeak, leak);
  for (Produced &produced : boundary->outputs)
    report.outputs.push_back(std::move(produced.output));
  finish();
}

void Session::run() {
  Memory &memory = machine.memory;
  memory.objects.watchedAddress = hindsight.watchedAddress;
  memory.tracksAllNoalias = hindsight.tracksAllNoalias;
  if (hindsight.logsWrites) {
    memory.writeLog.emplace();
    memory.writeFloor = ~uint64_t{0};
  }
  if (options.traced && options.traced->output.empty())
    machine.state<Streams>().tracedByte = options.traced->index;

  if (!hindsight.lateWrites.writes.empty())
    machine.state<LateWriteLog>().known = &hindsight.lateWrites;
  machine.state<Launches>().device = launch.device;

  const Function &function = *launch.entry.function;
  boundary.emplace(launch, machine);
  runConstructors(machine);
  HeldDatum result(machine.shapes.of(function.getReturnType()));
  if (launch.kernel)
    Grid::launch(machine, function, *launch.kernel, boundary->arguments(),
                 result.get());
  else
    result = machine.call(function, boundary->arguments());
  machine.decoding = lastReturn = machine.lastReturn;
  report.results = boundary->takeResults(result.get());
  machine.decoding = nullptr;
  if (function.getName() == "main")
    runExitHandlers(machine);
  machine.decoding = lastReturn;
  conclude(result.get().cells());
}

} // namespace

Error runToItsEnd(const ReadyModule &ready, const Launch &launch,
                  const RunOptions &options, RunReport &report) {
  for (RerunOptions hindsight;;) {
    Child<Attempted> child(
        [&](auto send) {
          Session(ready, launch, options, hindsight, report, send).run();
        },
        Patience::Endless);
    ChildOutcome<Attempted> outcome = child.wait([](const Attempted &news) {
      if (news.isInterim)
        reportSteps(news.report.steps);
    });
    if (outcome.ending == Forked::OverLimit) {
      report.ending = RunReport::Limit;
      report.findings = {
          SourceLocator(ready, *launch.entry.function)
              .findingOf(Code::Limit,
                         {nullptr, "the run has used up its memory"}, {})};
      return Error::success();
    }
    if (outcome.ending != Forked::Finished)
      return createStringError(
          "the interpreter crashes on this, which is a bug in mlir-llvm-lsp" +
          (outcome.reason.empty() ? "" : ": " + outcome.reason));
    Attempted &attempted = outcome.messages.back();
    if (!attempted.misuse.empty())
      return createStringError(attempted.misuse);
    if (!attempted.again) {
      report = std::move(attempted.report);
      return Error::success();
    }
    hindsight = *attempted.again;
  }
}

} // namespace llvmlsp::run
