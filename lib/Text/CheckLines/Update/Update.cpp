#include "CheckLines/Update/Update.h"

#include "CheckLines/Update/Disarming.h"
#include "CheckLines/Update/Layout.h"
#include "CheckLines/Update/Revision.h"
#include "CheckLines/Update/SourceNames.h"
#include "CheckLines/Update/Trial.h"
#include "Lit/RunLine.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

#include <deque>
#include <set>

namespace llvmlsp {
namespace {

/// The ways to write a subject's checks. Each is tried if the one before fails.
enum class Attempt : uint8_t {
  /// With the prefix that the most RUN lines have.
  SharedPrefix,
  /// With the prefix that the fewest have, but for the label.
  SharedLabel,
  OwnPrefix,
  LeaveAlone,
};

struct RunToUpdate {
  RunToUpdate(const CheckedRun &run, StringRef output,
              ArrayRef<CheckSubject> subjects)
      : run(run), printout(output), pairing(subjects, printout, run.command),
        attempts(subjects.size()) {}

  const CheckedRun &run;
  Printout printout;
  SubjectPairing pairing;
  StringRef sharedPrefix, ownPrefix;
  /// The subjects that get a check for each of their lines.
  std::vector<bool> isFilled;
  std::vector<Attempt> attempts;
  /// The lines of the original test whose checks agree with this output, and
  /// those that FileCheck does not find to hold.
  std::set<size_t> keptLines;
  std::map<size_t, std::string> unmetLines;
};

class Updater {
public:
  Updater(const TestQuery &query, ArrayRef<RunLineResult> lines,
          TestFollower follow)
      : query(query), lines(lines), follow(follow),
        start(StringRef(query.text).starts_with(kByteOrderMark)
                  ? kByteOrderMark.size()
                  : 0),
        original(StringRef(query.text).substr(start)), checked(query, lines),
        subjects(readSubjects(original.text())), isSelected(subjects.size()) {}

  CheckUpdate run() {
    if (subjects.empty())
      return {{}, checked.remarks};
    for (const CheckedRun &each : checked.runs)
      addRun(each);
    plan();
    // The locations cost another run of the tools.
    if (!revise().edits().empty())
      nameValues();
    for (;;) {
      faults.clear();
      EditedTest test = revise();
      if (faults.empty() && !test.edits().empty() && !verify(test))
        return {{}, checked.remarks};
      if (faults.empty() && !useEveryPrefix(test))
        return finish(test);
      for (const auto &[subject, fault] : faults)
        if (subject == kAbsent ||
            !retreat(subject, *fault.first, fault.second)) {
          checked.remarks.push_back({lines[fault.first->run.index].range,
                                     "no check is updated: " + fault.second});
          return {{}, checked.remarks};
        }
    }
  }

private:
  //===-- What is to be written -------------------------------------------===//

  void addRun(const CheckedRun &run) {
    RunToUpdate &added =
        runs.emplace_back(run, lines[run.index].output, subjects);
    auto users = [&](const std::string &prefix) {
      return llvm::count_if(checked.runs, [&](const CheckedRun &other) {
        return llvm::is_contained(other.options.prefixes, prefix);
      });
    };
    ArrayRef<std::string> prefixes = run.options.prefixes;
    added.sharedPrefix = *std::ranges::max_element(prefixes, {}, users);
    added.ownPrefix = *std::ranges::min_element(prefixes.rbegin(),
                                                prefixes.rend(), {}, users);
    added.unmetLines = findUnmetChecks(original, run, added.printout.text);
  }

  bool touchesSelection(Range range) const {
    return !query.selection || query.selection->touches(range.shifted(start));
  }

  /// Notes what the checks of one run say, and returns the subjects they check.
  std::vector<bool> surveyOriginal(RunToUpdate &each) {
    StringRef text = original.text();
    CheckSurvey survey(text, rangeOfCheckFile(text, each.run.part), subjects,
                       each.printout, each.pairing, each.run.options);
    for (auto [check, placement, owner] :
         llvm::zip(survey.checks, survey.placements, survey.owners)) {
      const CheckDirective &directive = check.directive;
      if (touchesSelection({lineStartAt(text, directive.prefix.begin),
                            directive.pattern.end}))
        isSelected[owner] = true;
      size_t line = original.lineAt(directive.prefix.begin);
      if (directive.kind == CheckDirective::Not
              ? !each.unmetLines.contains(line)
              : placement.kind == Placement::Kept &&
                    placement.count == directive.count)
        each.keptLines.insert(line);
      else if (placement.kind != Placement::Unplaced ||
               directive.kind == CheckDirective::Not)
        staleChecks.try_emplace(line, directive, owner);
    }
    // A label alone may be all that its author wants, unless it is asked for.
    for (uint32_t subject = 0; subject < subjects.size(); ++subject)
      each.isFilled.push_back(
          survey.checks.empty() ||
          (subjects[subject].hasBody && survey.hasOnlyHeaderLeft(subject) &&
           (query.selection || survey.hasDroppedCheck(subject))));
    return survey.findCheckedSubjects();
  }

  void plan() {
    std::vector<bool> isChecked(subjects.size());
    std::set<std::pair<uint32_t, StringRef>> checkedChunks;
    for (RunToUpdate &each : runs)
      for (auto [index, hasChecks] : llvm::enumerate(surveyOriginal(each)))
        if (hasChecks) {
          isChecked[index] = true;
          checkedChunks.emplace(subjects[index].chunk, subjects[index].part);
        }
    for (auto [index, subject] : llvm::enumerate(subjects)) {
      if (touchesSelection({lineStartAt(original.text(), subject.range.begin),
                            subject.range.end}))
        isSelected[index] = true;
      // A declaration among checked functions is only there for their sake.
      if (isChecked[index] ||
          (!subject.hasBody &&
           checkedChunks.contains({subject.chunk, subject.part})))
        continue;
      for (RunToUpdate &each : runs)
        each.isFilled[index] = true;
      if (subject.hasBody && isSelected[index] && firstNew == kAbsent)
        firstNew = index;
    }
  }

  /// FileCheck refuses a prefix that no check has. If `test` leaves one unused,
  /// this has a new function use each run's own, and returns true.
  bool useEveryPrefix(const EditedTest &test) {
    auto lacksOwnPrefix = [&](const RunToUpdate &each) {
      StringRef text = test.text();
      return !each.run.options.allowsUnusedPrefixes &&
             each.ownPrefix != each.sharedPrefix &&
             llvm::none_of(readChecksIn(text,
                                        rangeOfCheckFile(text, each.run.part),
                                        each.run.options),
                           [&](const CheckDirective &check) {
                             return check.prefix.in(text) == each.ownPrefix;
                           });
    };
    if (firstNew == kAbsent || llvm::none_of(runs, lacksOwnPrefix))
      return false;
    for (RunToUpdate &each : runs)
      each.attempts[firstNew] =
          std::max(each.attempts[firstNew], Attempt::SharedLabel);
    firstNew = kAbsent;
    return true;
  }

  void nameValues() {
    TestQuery origins = query;
    origins.purpose = TestQuery::Origins;
    std::vector<RunLineResult> located = follow(origins);
    for (RunToUpdate &each : runs) {
      size_t index = each.run.index;
      nameAfterSource(each.printout, original.text(), subjects, each.pairing,
                      lines[index].lowered == lines[index].output
                          ? StringRef(located[index].lowered)
                          : "");
    }
  }

  //===-- Writing ---------------------------------------------------------===//

  std::vector<SubjectOrders> ordersFor(const RunToUpdate &each) const {
    std::vector<SubjectOrders> orders;
    for (auto [index, attempt] : llvm::enumerate(each.attempts)) {
      bool isOpen = isSelected[index] && attempt != Attempt::LeaveAlone;
      bool isShared = attempt == Attempt::SharedPrefix;
      orders.push_back({.isOpen = isOpen,
                        .isFilled = isOpen && each.isFilled[index],
                        .labelPrefix = attempt < Attempt::OwnPrefix
                                           ? each.sharedPrefix
                                           : each.ownPrefix,
                        .prefix = isShared ? each.sharedPrefix : each.ownPrefix,
                        .followsNeighbours = isShared});
    }
    return orders;
  }

  /// Replaces each stale check whose runs have given up its prefix by a copy
  /// for each of their own.
  std::vector<LineChange> divideSharedChecks() const {
    StringRef text = original.text();
    std::vector<LineChange> changes;
    for (const auto &[check, subject] : llvm::make_second_range(staleChecks)) {
      StringRef shared = check.prefix.in(text);
      Attempt first = check.kind == CheckDirective::Label
                          ? Attempt::OwnPrefix
                          : Attempt::SharedLabel;
      llvm::SmallSetVector<StringRef, 2> prefixes;
      for (const RunToUpdate &each : runs)
        if (llvm::is_contained(each.run.options.prefixes, shared))
          prefixes.insert(each.attempts[subject] >= first &&
                                  each.attempts[subject] != Attempt::LeaveAlone
                              ? each.ownPrefix
                              : shared);
      LineChange removal = removeCheck(text, check, subject);
      if (!isSelected[subject] || prefixes.contains(shared) ||
          removal.cutsComment)
        continue;
      changes.push_back(std::move(removal));
      // A copy has no owner, since its run is still free to change it.
      for (StringRef prefix : prefixes)
        changes.push_back({LineChange::InsertAbove, check.prefix.begin, kAbsent,
                           CheckLayout::beside(text, check)
                                   .start((prefix + text.slice(check.prefix.end,
                                                               check.name.end))
                                              .str()) +
                               check.pattern.in(text).str()});
    }
    return changes;
  }

  /// A RUN line must not cut a comment, nor change a check that another needs
  /// as it is.
  void findForbiddenChanges(const RunToUpdate &each, const EditedTest &test,
                            ArrayRef<LineChange> changes) {
    for (const LineChange &change : changes) {
      if (change.kind == LineChange::InsertAbove)
        continue;
      const EditedTest::Line &line = test.lines()[test.lineAt(change.offset)];
      if (change.cutsComment)
        faults.try_emplace(change.owner, &each,
                           "FileCheck takes the end of the comment on line " +
                               std::to_string(line.original + 1) +
                               " for a check, which fails; reword it, or give "
                               "the check its own line");
      auto keepsLine = [&](const RunToUpdate &other) {
        return other.keptLines.contains(line.original) &&
               other.printout.text != each.printout.text;
      };
      if (line.owner != kAbsent || llvm::any_of(runs, keepsLine))
        faults.try_emplace(change.owner, &each,
                           "the RUN line on line " +
                               std::to_string(each.run.line) +
                               " shares their prefix with another, whose "
                               "output differs");
    }
  }

  bool repeatsEarlierRun(const RunToUpdate &each) const {
    auto first = llvm::find_if(runs, [&](const RunToUpdate &other) {
      return other.run.options.prefixes == each.run.options.prefixes &&
             other.run.part == each.run.part &&
             other.printout.text == each.printout.text;
    });
    return &*first != &each;
  }

  EditedTest revise() {
    EditedTest test = original;
    test.apply(divideSharedChecks());
    weakenings.clear();
    for (const RunToUpdate &each : runs) {
      if (repeatsEarlierRun(each))
        continue;
      std::string text = test.text();
      std::vector<CheckSubject> moved = readSubjects(text);
      // Only a text that is not MLIR can be cut otherwise for its comments.
      if (moved.size() != subjects.size())
        break;
      CheckSurvey survey(text, rangeOfCheckFile(text, each.run.part), moved,
                         each.printout, each.pairing, each.run.options);
      PatternStyle style = {each.printout, each.run.options, checked.prefixes,
                            llvm::sys::path::filename(query.path)};
      CheckRevision revision = reviseChecks(survey, style, ordersFor(each));
      findForbiddenChanges(each, test, revision.changes);
      test.apply(revision.changes);
      llvm::append_range(weakenings, revision.remarks);
    }
    test.retargetExpectations();
    return test;
  }

  //===-- Verifying -------------------------------------------------------===//

  /// Returns the subject of the change that is nearest to a line.
  static uint32_t nearestOwner(const EditedTest &test, size_t line) {
    ArrayRef<EditedTest::Line> all = test.lines();
    for (size_t distance = 0; distance < all.size(); ++distance)
      for (size_t index : {line - distance, line + distance})
        if (index < all.size() && all[index].owner != kAbsent)
          return all[index].owner;
    return kAbsent;
  }

  /// Finds the faults of the edited test. Returns false if it has one that is
  /// no subject's.
  bool verify(const EditedTest &test) {
    TestQuery edited = query;
    edited.purpose = TestQuery::Verdict;
    edited.text = query.text.substr(0, start) + test.text();
    std::vector<RunLineResult> results = follow(edited);
    auto refuse = [&](const RunLineResult &line) {
      checked.remarks.push_back(
          {line.range, "no check is updated, since this RUN line would fail "
                       "with the new ones"});
      return false;
    };
    if (results.size() != lines.size())
      return refuse(lines.front());

    for (const RunToUpdate &each : runs) {
      const RunLineResult &result = results[each.run.index];
      for (auto [index, forbidding] :
           findDisarmingChecks(test, original, each.run, result, start))
        faults.try_emplace(test.lines()[index].owner, &each,
                           "a new one would require what the check on line " +
                               std::to_string(forbidding + 1) + " forbids");
      if (result.verdict == RunLineResult::Passed)
        continue;
      if (!result.fileCheck)
        return refuse(lines[each.run.index]);
      for (const auto &[index, message] :
           findUnmetChecks(test, each.run, result.output)) {
        const EditedTest::Line &line = test.lines()[index];
        if (line.owner != kAbsent || !each.unmetLines.contains(line.original))
          faults.try_emplace(nearestOwner(test, index), &each,
                             "new ones would fail the RUN line on line " +
                                 std::to_string(each.run.line) +
                                 (message.empty() ? "" : ": ") + message);
      }
    }
    for (auto [before, after] : llvm::zip(lines, results))
      if (faults.empty() && before.verdict == RunLineResult::Passed &&
          after.verdict != RunLineResult::Passed)
        return refuse(before);
    return true;
  }

  /// Returns the runs whose prefixes link them with `first`, and that one.
  SmallVector<RunToUpdate *> runsLinkedWith(const RunToUpdate &first) {
    SmallVector<RunToUpdate *> linked;
    std::vector<std::string> prefixes = first.run.options.prefixes;
    for (size_t next = 0; next < prefixes.size(); ++next)
      for (RunToUpdate &each : runs)
        if (llvm::is_contained(each.run.options.prefixes, prefixes[next]) &&
            !llvm::is_contained(linked, &each)) {
          linked.push_back(&each);
          llvm::append_range(prefixes, each.run.options.prefixes);
        }
    return linked;
  }

  /// Goes on to the subject's next attempt. Returns false if there is none.
  bool retreat(uint32_t subject, const RunToUpdate &failing,
               const std::string &reason) {
    // Lines that are added for one prefix can move what another's checks match.
    if (failing.attempts[subject] == Attempt::LeaveAlone) {
      bool wasOpen = false;
      for (RunToUpdate &each : runs)
        wasOpen |= std::exchange(each.attempts[subject], Attempt::LeaveAlone) !=
                   Attempt::LeaveAlone;
      return wasOpen;
    }
    SmallVector<RunToUpdate *> linked = runsLinkedWith(failing);
    bool hasOtherPrefix = llvm::any_of(linked, [](const RunToUpdate *each) {
      return each->ownPrefix != each->sharedPrefix;
    });
    Attempt next = hasOtherPrefix
                       ? static_cast<Attempt>(
                             llvm::to_underlying(failing.attempts[subject]) + 1)
                       : Attempt::LeaveAlone;
    for (RunToUpdate *each : linked)
      each->attempts[subject] = next;
    if (next != Attempt::LeaveAlone)
      return true;
    const std::string &name = subjects[subject].name;
    remark(subject, "the checks of " +
                        (name.empty() ? "this code" : "'@" + name + "'") +
                        " are not updated: " + reason);
    return true;
  }

  void remark(uint32_t subject, std::string message) {
    checked.remarks.push_back(
        {subjects[subject].symbol.shifted(start), std::move(message)});
  }

  CheckUpdate finish(const EditedTest &test) {
    for (auto &[subject, message] : weakenings)
      remark(subject, std::move(message));
    CheckUpdate update = {test.edits(), std::move(checked.remarks)};
    for (TextEdit &edit : update.edits)
      edit.range = edit.range.shifted(start);
    llvm::stable_sort(update.remarks, [](const Note &a, const Note &b) {
      return a.range < b.range;
    });
    return update;
  }

  const TestQuery &query;
  ArrayRef<RunLineResult> lines;
  TestFollower follow;
  /// The size of the byte-order mark, which all other offsets leave out.
  Offset start;
  EditedTest original;
  CheckedRuns checked;
  std::vector<CheckSubject> subjects;
  std::deque<RunToUpdate> runs;
  std::vector<bool> isSelected;
  /// The first function that has no checks and is to get them.
  uint32_t firstNew = kAbsent;
  /// By their lines: the checks that do not hold for some run, with their
  /// subjects.
  std::map<size_t, std::pair<CheckDirective, uint32_t>> staleChecks;
  /// For each subject whose attempt fails: the run for which it does, and why.
  std::map<uint32_t, std::pair<const RunToUpdate *, std::string>> faults;
  std::vector<std::pair<uint32_t, std::string>> weakenings;
};

} // namespace

CheckUpdate updateChecks(const TestQuery &query, ArrayRef<RunLineResult> lines,
                         TestFollower follow) {
  if (!lines.empty() && readConditions(query.text).mustFail)
    return {{},
            {{lines.front().range,
              "no check is updated, since the test says 'XFAIL: *'"}}};
  return Updater(query, lines, follow).run();
}

} // namespace llvmlsp
