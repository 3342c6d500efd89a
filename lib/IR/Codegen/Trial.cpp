#include "Codegen/Trial.h"

#include "Asm/AsmShape.h"
#include "Asm/Assembler.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"
#include "Codegen/TrialModule.h"

#include "llvm/ADT/StringMap.h"

#include <deque>
#include <map>

namespace llvmlsp {
namespace {

/// The positions of trials that are compiled as one module. Those of one shape
/// are adjacent.
using TrialGroup = std::vector<size_t>;

/// What the child has told of one module.
struct ModuleRecord {
  explicit ModuleRecord(size_t size) : results(size), isPrinted(size) {}

  /// The errors so far of each trial in the group.
  std::vector<TrialResult> results;
  std::vector<bool> isPrinted;
  bool isSetUp = false;
  bool hasReachedText = false;
  bool hasErrors = false;
  /// The number of errors and deaths for which no trial is known to be to
  /// blame.
  size_t unexplained = 0;
};

/// Whether a statement's errors may be others than it would have alone, given
/// how often the statements of its module define each label.
bool dependsOnOthers(const AsmShape &shape,
                     const llvm::StringMap<unsigned> &definitions) {
  // `${:uid}` counts the statements before it.
  return StringRef(shape.text).contains("${:") ||
         shape.moduleAsm().contains(".macro") ||
         llvm::any_of(namedLabelsIn(shape.text), [&](StringRef label) {
           return definitions.lookup(label) > 1;
         });
}

class TrialRunner {
public:
  TrialRunner(ArrayRef<Trial> trials, AsmInspector inspect)
      : trials(trials), inspect(inspect), results(trials.size()) {
    shapes.reserve(trials.size());
    for (const Trial &trial : trials)
      shapes.push_back(AsmShape::of(trial.ir));
    formGroups();
  }

  std::vector<TrialResult> run() && {
    while (!waiting.empty())
      runOneChild();
    // What the file would have defined is unknown, so no error is certain.
    for (TrialResult &result : results)
      if (llvm::any_of(result.errors, [](const BackendError &error) {
            return upstream::isAboutMissingInclude(error.message);
          }))
        result = {};
    return std::move(results);
  }

private:
  std::pair<StringRef, StringRef> shapeOf(size_t trial) const {
    const std::optional<AsmShape> &shape = shapes[trial];
    return shape ? std::pair(shape->before, shape->after)
                 : std::pair(StringRef(), trials[trial].ir);
  }

  /// Whether the trial is asm that gets real registers, and an assembler.
  bool isAssembled(size_t trial) const {
    return shapes[trial] &&
           !StringRef(trials[trial].target->triple).starts_with("nvptx");
  }

  /// Asm must get the registers that `llc` gives it by default. Without any,
  /// the pipeline of -O0 is cheaper to build.
  unsigned optLevelFor(const TrialGroup &group) const {
    return llvm::all_of(group,
                        [&](size_t trial) {
                          return trials[trial].variation ==
                                     Variation::Unoptimised &&
                                 !isAssembled(trial);
                        })
               ? 0
               : 2;
  }

  void formGroups() {
    std::map<std::tuple<const Target &, Variation, StringRef, size_t>,
             TrialGroup>
        groups;
    for (auto [index, trial, shape] : llvm::enumerate(trials, shapes)) {
      // A directive may change what the statements after it mean, and a label
      // may be taken from one of them.
      bool isSolitary =
          !inspect && isAssembled(index) &&
          (hasDirective(shape->text) || usesForeignLabel(shape->text));
      groups[{*trial.target, trial.variation, shape ? shape->moduleAsm() : "",
              isSolitary ? index + 1 : 0}]
          .push_back(index);
    }
    for (TrialGroup &group : llvm::make_second_range(groups)) {
      std::ranges::stable_sort(group, {},
                               [&](size_t trial) { return shapeOf(trial); });
      waiting.push_back(std::move(group));
    }
  }

  /// The child goes through the waiting groups until it dies.
  void runOneChild() {
    auto compileAll = [&](function_ref<void(const TrialEvent &)> send) {
      std::optional<BackendDriver> driver;
      unsigned level = 0;
      for (const TrialGroup &group : waiting) {
        const Target &target = *trials[group.front()].target;
        unsigned previous = std::exchange(level, optLevelFor(group));
        if (!driver || driver->target() != target || level != previous)
          driver = llvm::cantFail(BackendDriver::create(
              target, {.optLevel = level, .parsesInlineAsm = !inspect}));
        compileAsOneModule(trials, group, *driver, inspect, send);
      }
    };
    ChildOutcome<TrialEvent> child = runInChild<TrialEvent>(compileAll);

    size_t finished = 0;
    ModuleRecord record(waiting.front().size());
    for (TrialEvent &event : child.messages) {
      note(event, waiting.front(), record);
      if (event.kind != TrialEvent::Finished)
        continue;
      ++finished;
      settleFirstGroup(record);
      record = ModuleRecord(waiting.empty() ? 0 : waiting.front().size());
    }
    // The groups before it may be the ones that used up the child's time.
    if (child.ending == Forked::Finished || waiting.empty() ||
        (child.ending == Forked::OverLimit && finished > 0))
      return;
    noteDeath(child, waiting.front(), record);
    settleFirstGroup(record);
  }

  /// Whether all of the group's trials would have met what has just happened.
  bool isCommonToAll(const TrialGroup &group,
                     const ModuleRecord &record) const {
    return group.size() == 1 || !record.isSetUp ||
           (!record.hasReachedText &&
            shapeOf(group.front()) == shapeOf(group.back()));
  }

  void note(TrialEvent &event, const TrialGroup &group,
            ModuleRecord &record) const {
    auto blame = [&](TrialResult &result) {
      result.isTextAtFault = event.kind == TrialEvent::ErrorInText &&
                             (result.compiles() || result.isTextAtFault);
      result.errors.push_back(event.error);
    };
    switch (event.kind) {
    case TrialEvent::SetUp:
      record.isSetUp = true;
      return;
    case TrialEvent::ReachedText:
      record.hasReachedText = true;
      return;
    case TrialEvent::ErrorInText:
    case TrialEvent::OtherError:
      record.hasErrors = true;
      for (uint32_t position : event.trials)
        blame(record.results[position]);
      if (event.trials.empty() && isCommonToAll(group, record))
        llvm::for_each(record.results, blame);
      else if (event.trials.empty())
        ++record.unexplained;
      return;
    case TrialEvent::Finished:
      for (uint32_t position : event.trials)
        record.isPrinted[position] = true;
      for (auto [position, text] : llvm::zip(event.trials, event.inspections))
        record.results[position].inspection = std::move(text);
    }
  }

  void noteDeath(const ChildOutcome<TrialEvent> &child, const TrialGroup &group,
                 ModuleRecord &record) const {
    record.hasErrors = true;
    if (!isCommonToAll(group, record)) {
      ++record.unexplained;
      return;
    }
    // A death after an error is only its consequence.
    for (TrialResult &result : record.results)
      if (result.compiles())
        result = {child.ending, {{child.reason}}};
  }

  /// Takes the results that are certain, and has the other trials run again.
  void settleFirstGroup(ModuleRecord &record) {
    TrialGroup group = std::move(waiting.front()), rest;
    waiting.pop_front();
    if (group.size() == 1) {
      results[group.front()] = std::move(record.results.front());
      return;
    }
    llvm::StringMap<unsigned> definitions;
    for (size_t trial : group)
      if (record.hasErrors && shapes[trial])
        for (StringRef label : namedLabelsIn(shapes[trial]->text))
          ++definitions[label];

    for (auto [trial, result, isPrinted] :
         llvm::zip(group, record.results, record.isPrinted)) {
      bool isSkipped = shapes[trial] && !isPrinted &&
                       trials[trial].variation != Variation::WithoutSubject;
      // One trial's error can keep the backend from meeting another's, and an
      // unexplained error may be a further one of any statement.
      if (result.compiles() ? record.hasErrors || isSkipped
                            : result.isTextAtFault && record.unexplained > 0)
        rest.push_back(trial);
      else if (result.isTextAtFault &&
               dependsOnOthers(*shapes[trial], definitions))
        waiting.push_back({trial});
      else
        results[trial] = std::move(result);
    }
    if (!rest.empty())
      divide(rest, std::max<size_t>(record.unexplained + 1,
                                    rest.size() == group.size() ? 2 : 1));
  }

  /// Queues the trials in that many groups, or as near as they allow. Those of
  /// one shape are separated last, since most failures are common to them.
  void divide(const TrialGroup &group, size_t parts) {
    bool isOneShape = shapeOf(group.front()) == shapeOf(group.back());
    std::vector<size_t> starts;
    for (size_t at = 0; at < group.size(); ++at)
      if (at == 0 || isOneShape || shapeOf(group[at]) != shapeOf(group[at - 1]))
        starts.push_back(at);
    size_t count = starts.size();
    starts.push_back(group.size());
    parts = std::min(parts, count);
    for (size_t part = 0; part < parts; ++part) {
      size_t begin = starts[part * count / parts];
      size_t end = starts[(part + 1) * count / parts];
      waiting.push_back(ArrayRef(group).slice(begin, end - begin));
    }
  }

  ArrayRef<Trial> trials;
  AsmInspector inspect;
  /// There is one shape for each trial. It is empty unless the trial is asm.
  std::vector<std::optional<AsmShape>> shapes;
  std::vector<TrialResult> results;
  std::deque<TrialGroup> waiting;
};

} // namespace

std::vector<TrialResult> runTrials(ArrayRef<Trial> trials,
                                   AsmInspector inspect) {
  return TrialRunner(trials, inspect).run();
}

} // namespace llvmlsp
