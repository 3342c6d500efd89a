#pragma once

#include "Document/Document.h"
#include "Findings/CrossItem/Results.h"
#include "Workspace/Engine.h"

#include <list>

namespace llvmlsp {

/// Keeps the results of one document up to date with its text.
///
/// Stale items are checked in batches, and a batch that fails is halved until
/// one unit is left. If even then the fault may lie in the context, growing
/// parts of the context are tried alone, and the first item that breaks them is
/// quarantined.
class Checker {
public:
  Checker(Engine &engine, const Configuration &configuration,
          Document &document, Results &results, std::function<void()> changed)
      : engine(engine), configuration(configuration), document(document),
        results(results), changed(std::move(changed)) {}

  void apply(const Changes &changes);
  /// Starts one job, if there is one that the pool has room for.
  bool startJob();

  /// Takes the sound report of a `FirstPass` over the text as it is now.
  /// Returns false if that does not fit the items, which then stay stale.
  bool settleAll(Report report);

  bool isComplete() const { return stale.empty(); }
  bool isStale(const Node *node) const { return stale.contains(node); }
  /// Whether the items that were edited have their results.
  bool hasCheckedEdits() const;

private:
  struct Version {
    NodeRef node;
    uint32_t revision;

    bool isCurrent() const {
      return node->isLive && node->revision == revision;
    }
  };
  using Batch = std::vector<Version>;

  struct Job {
    Batch subjects;
    std::shared_ptr<const SliceMap> map;
    Priority priority = Priority::Normal;
    Plan::Detail detail = Plan::Everything;
    Pool::Ticket ticket;
    /// While looking for a culprit: the subject's own report, and what is known
    /// of the context. Its first `sound` nodes pass, and its first `broken` do
    /// not.
    Report report;
    bool hasDied = false;
    std::vector<Node *> context;
    size_t sound = 0;
    size_t broken = 0;

    /// The job holds more than one unit, so it is halved if it fails.
    bool isBatch() const { return detail == Plan::Verdict; }
  };
  using JobRef = std::list<Job>::iterator;

  size_t batchBytes(const std::deque<Version> &queue) const;
  std::vector<Node *> takeSubjects(std::deque<Version> &queue, size_t bytes);
  bool start(ArrayRef<Node *> subjects, Priority priority, Run run = {});
  /// Starts on the edited op alone, if that is in a huge function.
  bool startRun();
  void finish(JobRef job, Report report);
  void searchContext(JobRef job, size_t count);
  void settle(JobRef job, Report report);
  /// Shows the syntax error at which a job has stopped, and has its subjects
  /// checked again.
  void settleForNow(JobRef job, Report report);
  void requeue(JobRef job);
  void settleBlank(Node &node);

  Engine &engine;
  const Configuration &configuration;
  Document &document;
  Results &results;
  std::function<void()> changed;

  /// Every node without a current result, and whether a job has taken it.
  llvm::DenseMap<const Node *, bool> stale;
  /// The queues are in the order of urgency. An entry that is no longer current
  /// is skipped.
  std::deque<Version> edits;
  std::vector<std::deque<Version>> halves;
  std::deque<Version> ops;
  /// Aliases come last, since most of them get checked along with an op that
  /// uses them.
  std::deque<Version> aliases;
  Batch lastEdits;
  /// The offset of the last edit within its item, until that has been looked
  /// at.
  std::optional<Offset> typedAt;
  std::list<Job> jobs;
  /// The check of an edit that a later one has made useless, while it runs.
  std::weak_ptr<const void> superseded;
  /// How many bytes of the last batch were context.
  size_t contextBytes = 0;
  /// The bytes that were queued since `ops` was last empty.
  size_t queuedOpBytes = 0, queuedAliasBytes = 0;
};

} // namespace llvmlsp
