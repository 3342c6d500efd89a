#include "lib/Rules/Backend/Findings.h"
#include "server/Workspace/Engine.h"
#include "server/Workspace/Join.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// The text of a chunk's ops, if nothing that must stay outside a module is
/// among them. It runs on every keystroke, so it gives up on a long chunk.
std::optional<Range> rangeOfAllOps(const Node &member) {
  constexpr unsigned kMostSteps = 4000;
  unsigned steps = 0;
  const Scope *chunk = member.scope->chunk;
  const Node *node = &member;
  while (node->previous() && node->previous()->scope->chunk == chunk &&
         ++steps < kMostSteps)
    node = node->previous();

  std::optional<Range> range;
  bool isInterrupted = false;
  for (; node && node->scope->chunk == chunk; node = node->next()) {
    if (++steps > kMostSteps)
      return std::nullopt;
    Item::Kind kind = node->item.kind;
    if (kind != Item::Op && kind != Item::Open && kind != Item::Close) {
      isInterrupted = range.has_value();
      continue;
    }
    if (isInterrupted)
      return std::nullopt;
    Range code = node->item.code.shifted(node->offset());
    range = Range{range.value_or(code).begin, code.end};
  }
  return range;
}

/// One hint for each chunk, on the first asm that has no target.
class UncheckedAsm {
public:
  void add(const Result &result) {
    Chunk &chunk = chunks[chunkOf[&result] = result.node->scope->chunk];
    chunk.results.insert(&result);
    chunk.contenders.insert(&result);
  }

  void remove(const Result &result) {
    auto entry = chunkOf.find(&result);
    if (entry == chunkOf.end())
      return;
    Chunk &chunk = chunks[entry->second];
    chunk.results.erase(&result);
    chunk.contenders.erase(&result);
    if (chunk.first == &result) {
      chunk.first = nullptr;
      chunk.contenders = chunk.results;
    }
    if (chunk.results.empty())
      chunks.erase(entry->second);
    chunkOf.erase(entry);
  }

  void collect(std::vector<Finding> &findings) {
    for (auto &[scope, chunk] : chunks) {
      for (const Result *each : std::exchange(chunk.contenders, {}))
        if (!chunk.first || each->node->offset() < chunk.first->node->offset())
          chunk.first = each;

      const Result &result = *chunk.first;
      const Probe &probe =
          *llvm::find_if(result.report.probes, [](const Probe &each) {
            return each.uncheckedAsm.has_value();
          });
      std::optional<Finding> hint = result.place(
          uncheckedAsm(*probe.uncheckedAsm, probe.tripleSlot, std::nullopt));
      if (hint && probe.needsModule)
        hint = uncheckedAsm(hint->range, std::nullopt,
                            rangeOfAllOps(*result.node));
      if (hint)
        findings.push_back(std::move(*hint));
    }
  }

private:
  struct Chunk {
    std::set<const Result *> results;
    const Result *first = nullptr;
    /// Those that have not been compared with `first`.
    std::set<const Result *> contenders;
  };

  std::map<const Scope *, Chunk> chunks;
  std::map<const Result *, const Scope *> chunkOf;
};

class ProbeJoin : public Join {
public:
  ProbeJoin(Engine &engine, std::function<void()> changed)
      : engine(engine), changed(std::move(changed)) {}

  void add(const Result &result) override {
    for (const Probe &probe : result.report.probes) {
      if (probe.uncheckedAsm)
        unchecked.add(result);
      for (const ProbeQuery &query : probe.queries) {
        auto [entry, isNew] = questions.try_emplace(encodeRequest(query));
        if (isNew)
          ask(entry->second, query);
        entry->second.askers.insert(&result);
        asked[&result].push_back(entry);
        if (!entry->second.answer)
          awaited.insert(&entry->second);
        else if (isWorthTelling(*entry->second.answer))
          outdated.insert(&result);
      }
    }
  }

  void remove(const Result &result) override {
    unchecked.remove(result);
    if (auto entries = asked.extract(&result))
      for (Questions::iterator entry : entries.mapped())
        if (entry->second.askers.erase(&result) &&
            entry->second.askers.empty()) {
          awaited.erase(&entry->second);
          abandoned.insert(entry->first);
        }
    outdated.erase(&result);
    told.erase(&result);
  }

  bool isComplete() const override { return awaited.empty(); }

  void collect(std::vector<Finding> &findings) override {
    // Only now, since an edited function asks the same again, and should
    // neither wait nor flicker.
    for (const std::string &key : std::exchange(abandoned, {}))
      if (auto entry = questions.find(key); entry->second.askers.empty())
        questions.erase(entry);
    for (const Result *result : std::exchange(outdated, {}))
      told[result] = findingsFor(*result);

    for (const auto &[result, its] : told)
      for (const Finding &finding : its)
        if (std::optional<Finding> placed = result->place(finding))
          findings.push_back(std::move(*placed));
    unchecked.collect(findings);
  }

private:
  struct Question {
    std::set<const Result *> askers;
    Pool::Ticket ticket;
    std::optional<Outcome<ProbeAnswer>> answer;
  };
  /// By their encoding, so that equal ones are asked once.
  using Questions = std::map<std::string, Question>;

  static bool isWorthTelling(const Outcome<ProbeAnswer> &outcome) {
    const auto *answer = std::get_if<ProbeAnswer>(&outcome);
    return !answer || answer->verdict != ProbeAnswer::Accepted ||
           !answer->unknownClobbers.empty();
  }

  void ask(Question &question, const ProbeQuery &query) {
    question.ticket = engine.ask(
        query, Budget::forSlice(query.ir.size()), Priority::Background,
        [this, &question](Outcome<ProbeAnswer> outcome) {
          bool isNews = isWorthTelling(outcome);
          question.answer = std::move(outcome);
          awaited.erase(&question);
          if (isNews)
            outdated.insert(question.askers.begin(), question.askers.end());
          if (isNews || awaited.empty())
            changed();
        });
  }

  std::vector<Finding> findingsFor(const Result &result) {
    std::vector<Finding> findings;
    ArrayRef<Questions::iterator> entries = asked[&result];
    for (const Probe &probe : result.report.probes) {
      SmallVector<const ProbeAnswer *> answers;
      for (Questions::iterator entry : entries.take_front(probe.queries.size()))
        answers.push_back(entry->second.answer
                              ? std::get_if<ProbeAnswer>(&*entry->second.answer)
                              : nullptr);
      llvm::append_range(findings, findingsOf(probe, answers));

      for (const ProbedOp &op : probe.ops)
        if (const auto &outcome = entries[op.query]->second.answer;
            outcome && !answers[op.query])
          findings.push_back({Code::ToolchainCrash, op.range,
                              describe(std::get<Death>(*outcome))});
      entries = entries.drop_front(probe.queries.size());
    }
    return findings;
  }

  Engine &engine;
  std::function<void()> changed;
  UncheckedAsm unchecked;
  Questions questions;
  std::set<const Question *> awaited;
  std::set<std::string> abandoned;
  /// Each result's questions, in the order of its probes' queries.
  std::map<const Result *, std::vector<Questions::iterator>> asked;
  /// Findings in offsets into the slice, and the results for which they are
  /// stale.
  std::map<const Result *, std::vector<Finding>> told;
  std::set<const Result *> outdated;
};

} // namespace

std::unique_ptr<Join> createProbeJoin(Engine &engine,
                                      std::function<void()> changed) {
  return std::make_unique<ProbeJoin>(engine, std::move(changed));
}

} // namespace llvmlsp
