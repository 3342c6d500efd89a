#include "Findings/CrossItem/BackendConfirmer.h"
#include "Findings/CrossItem/BackendFindings.h"
#include "Syntax/QuotedString.h"

#include <list>
#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// A child process has little time, so a joint query has at most this many
/// probes.
constexpr size_t kMostJoined = 1000;
/// Answers that no item needs are kept up to this many, since an undo would
/// need them again.
constexpr size_t kMostSpare = 10'000;

class BackendCheck : public CrossItemCheck {
public:
  BackendCheck(AskBackend askBackend, std::function<void()> changed)
      : askBackend(std::move(askBackend)), changed(std::move(changed)),
        confirmer(this->askBackend, [this](ArrayRef<const Result *> results) {
          outdated.insert(results.begin(), results.end());
          this->changed();
        }) {}

  void add(const Result &result) override {
    ++resultCount;
    for (const Probe &probe : result.report.probes) {
      for (const ProbeQuery &query : probe.queries) {
        auto [entry, isNew] = questions.try_emplace(query);
        if (isNew)
          unasked.push_back(query);
        entry->second.askers.insert(&result);
        asked[&result].push_back(entry);
        if (!entry->second.answer)
          awaited.insert(&entry->second);
        else if (isWorthTelling(*entry->second.answer))
          review(result);
      }
    }
    countDefinitions(result, 1);
  }

  void flush() override {
    askTheUnasked();
    confirmTheAnswered();
  }

  void remove(const Result &result) override {
    --resultCount;
    countDefinitions(result, -1);

    if (auto entries = asked.extract(&result))
      for (Questions::iterator entry : entries.mapped())
        if (entry->second.askers.erase(&result) &&
            entry->second.askers.empty()) {
          awaited.erase(&entry->second);
          abandoned.try_emplace(&entry->second, entry);
        }
    outdated.erase(&result);
    told.erase(&result);
    unconfirmed.erase(&result);
    dependOnNames.erase(&result);
    confirmer.remove(result);
  }

  bool isComplete() const override {
    return awaited.empty() && unconfirmed.empty() && confirmer.isComplete();
  }

  void collect(std::vector<Finding> &findings) override {
    if (resultCount == 0)
      forgetAll();
    forgetAbandoned();
    outdated.merge(std::exchange(dependOnNames, {}));
    for (const Result *result : std::exchange(outdated, {}))
      told[result] = findingsFor(*result);

    for (const auto &[result, its] : told)
      for (const Finding &finding : its)
        if (std::optional<Finding> placed = result->place(finding))
          findings.push_back(std::move(*placed));
  }

private:
  struct Question {
    std::set<const Result *> askers;
    std::shared_ptr<void> request;
    std::optional<ProbeAnswer> answer;
    /// The last real function that was compiled failed on this probe. That
    /// verdict stands in for an edited function until it is compiled, or errors
    /// would blink at every keystroke.
    bool wasConfirmed = false;
  };
  /// Equal queries are asked only once.
  using Questions = std::map<ProbeQuery, Question>;

  static bool isWorthTelling(const ProbeAnswer &answer) {
    return answer.verdict != ProbeAnswer::Accepted ||
           !answer.unknownClobbers.empty() || !answer.reading.empty();
  }

  void countDefinitions(const Result &result, int change) {
    for (const Probe &probe : result.report.probes) {
      for (const ProbedOp &op : probe.ops)
        for (const std::string &label : op.labels)
          labels[label] += change;
      for (const std::string &name : probe.asmDefinitions)
        definitions[name] += change;
      if (!probe.asmDefinitions.empty())
        for (const Result *other : llvm::make_first_range(told))
          outdated.insert(other);
    }
  }

  void review(const Result &result) {
    outdated.insert(&result);
    unconfirmed.insert(&result);
  }

  /// Calls `visit` with each of the result's probes, and with its questions.
  void forEachProbe(
      const Result &result,
      function_ref<void(const Probe &, ArrayRef<Questions::iterator>)> visit) {
    ArrayRef<Questions::iterator> entries = asked[&result];
    for (const Probe &probe : result.report.probes) {
      visit(probe, entries.take_front(probe.queries.size()));
      entries = entries.drop_front(probe.queries.size());
    }
  }

  static SmallVector<const ProbeAnswer *>
  answersTo(ArrayRef<Questions::iterator> entries) {
    SmallVector<const ProbeAnswer *> answers;
    for (Questions::iterator entry : entries)
      answers.push_back(entry->second.answer ? &*entry->second.answer
                                             : nullptr);
    return answers;
  }

  /// An item is compiled once, when all of its suspects are known.
  void confirmTheAnswered() {
    std::erase_if(unconfirmed, [&](const Result *result) {
      if (llvm::is_contained(answersTo(asked[result]), nullptr))
        return false;
      std::vector<SuspectDefinition> all;
      forEachProbe(*result, [&](const Probe &probe, auto entries) {
        if (std::optional<SuspectDefinition> own =
                suspectsOf(probe, answersTo(entries)))
          all.push_back(std::move(*own));
      });
      if (!all.empty())
        confirmer.add(*result, std::move(all));
      return true;
    });
    confirmer.flush();
  }

  void settle(Question &question, ProbeAnswer answer) {
    bool isNews = isWorthTelling(answer);
    question.answer = std::move(answer);
    awaited.erase(&question);
    if (isNews)
      for (const Result *asker : question.askers)
        review(*asker);
    if (isNews || awaited.empty())
      changed();
  }

  /// The document starts anew, perhaps with another `ptxas`, so neither a spare
  /// answer nor one that is on its way holds any longer.
  void forgetAll() {
    jointRequests.clear();
    unasked.clear();
    singles.clear();
    searches.clear();
    abandoned.clear();
    spare.clear();
    questions.clear();
  }

  /// Answers that no item needs are not forgotten at once, since an edited
  /// function asks the same again, and should neither wait nor flicker.
  void forgetAbandoned() {
    for (auto [question, entry] : std::exchange(abandoned, {}))
      if (question->askers.empty() && question->answer &&
          question->answer->verdict == ProbeAnswer::Accepted) {
        spare.try_emplace(question, entry);
      } else if (question->askers.empty()) {
        searches.erase(question);
        questions.erase(entry);
      }
    if (spare.size() > kMostSpare)
      for (auto [question, entry] : std::exchange(spare, {}))
        if (question->askers.empty())
          questions.erase(entry);
    askTheUnasked();
  }

  /// Queries that come up while a request is under way wait, and then go
  /// together.
  void askTheUnasked() {
    if (jointRequests.empty()) {
      std::vector<ProbeQuery> all = std::exchange(unasked, {});
      for (ArrayRef rest = all; !rest.empty();) {
        ArrayRef<ProbeQuery> some = rest.take_front(kMostJoined);
        rest = rest.drop_front(some.size());
        askJointly(some);
      }
    }
    askSingles();
  }

  void askSingles() {
    for (; !singles.empty(); singles.pop_back()) {
      auto entry = questions.find(singles.back());
      if (entry == questions.end() || entry->second.request)
        continue;
      ProbeQuery &query = singles.back();
      query.seeksRemedy = searches.size() < kMostVainSearches;
      // A search that is under way may still succeed, and then does not count
      // against the limit.
      if (!query.seeksRemedy &&
          llvm::any_of(searches,
                       [](const Question *each) { return !each->answer; })) {
        query.seeksRemedy = true;
        return;
      }
      Question &question = entry->second;
      if (query.seeksRemedy)
        searches.insert(&question);
      question.request =
          askBackend.alone(query, [this, &question](ProbeAnswer answer) {
            if (!answer.hasSearchedInVain)
              searches.erase(&question);
            settle(question, std::move(answer));
            askSingles();
            confirmTheAnswered();
          });
    }
  }

  /// If the worker dies, this asks about each half.
  void askJointly(std::vector<ProbeQuery> queries) {
    std::erase_if(queries, [&](const ProbeQuery &query) {
      return !questions.contains(query);
    });
    if (queries.size() == 1)
      singles.push_back(queries.front());
    if (queries.size() <= 1)
      return;
    auto request = jointRequests.emplace(jointRequests.end());
    *request = askBackend.jointly(
        {queries}, [this, request, queries](std::vector<ProbeAnswer> answers) {
          jointRequests.erase(request);
          auto middle = queries.begin() + std::ssize(queries) / 2;
          if (!answers.empty()) {
            for (auto [query, answer] : llvm::zip(queries, answers))
              if (answer.verdict == ProbeAnswer::Deferred)
                singles.push_back(query);
              else if (auto entry = questions.find(query);
                       entry != questions.end())
                settle(entry->second, std::move(answer));
          } else {
            askJointly({queries.begin(), middle});
            askJointly({middle, queries.end()});
          }
          flush();
        });
  }

  std::vector<Finding> findingsFor(const Result &result) {
    auto countLabels = [&](StringRef name) {
      dependOnNames.insert(&result);
      return labels.lookup(name);
    };
    auto isSymbol = [&](StringRef name) {
      dependOnNames.insert(&result);
      const Name *found =
          result.node->scope->find(canonicalName("@" + quote(name)));
      return found && !found->definers.empty();
    };
    std::vector<Finding> findings;
    const std::set<Offset> *cleared = confirmer.clearedIn(result);
    forEachProbe(result, [&](const Probe &probe, auto entries) {
      auto isConfirmed = [&](const ProbedOp &op) {
        bool &wasConfirmed = entries[op.query]->second.wasConfirmed;
        if (cleared)
          wasConfirmed = !cleared->contains(op.op.begin);
        return wasConfirmed;
      };
      llvm::append_range(findings, findingsOf(probe, answersTo(entries),
                                              {isConfirmed, definitions,
                                               countLabels, isSymbol}));
    });
    return findings;
  }

  AskBackend askBackend;
  std::function<void()> changed;

  size_t resultCount = 0;
  Questions questions;
  BackendConfirmer confirmer;
  AsmDefinitions definitions, labels;
  std::vector<ProbeQuery> unasked, singles;
  /// The questions whose search for a remedy is under way, or has found
  /// nothing.
  std::set<const Question *> searches;
  std::list<std::shared_ptr<void>> jointRequests;
  std::set<const Question *> awaited;
  std::map<const Question *, Questions::iterator> abandoned, spare;
  /// Each result's questions, in the order of its probes' queries.
  std::map<const Result *, std::vector<Questions::iterator>> asked;
  /// Findings in offsets into the slice, and the results for which they are
  /// stale.
  std::map<const Result *, std::vector<Finding>> told;
  std::set<const Result *> outdated;
  /// Results that may have suspects, and that the confirmer has not been given.
  std::set<const Result *> unconfirmed;
  /// Results whose findings depend on the names that other items define.
  std::set<const Result *> dependOnNames;
};

} // namespace

std::unique_ptr<CrossItemCheck>
createBackendCheck(AskBackend ask, std::function<void()> changed) {
  return std::make_unique<BackendCheck>(std::move(ask), std::move(changed));
}

} // namespace llvmlsp
