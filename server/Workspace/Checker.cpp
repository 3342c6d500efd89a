#include "Workspace/Checker.h"

#include "Document/Links.h"
#include "Findings/Structure.h"
#include "Messages/Check.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace llvmlsp {
namespace {

/// More edited items than this are a paste or a new file, not typing.
constexpr size_t kMostTypedItems = 4;

/// In a larger item a syntax error is shown first, and the other findings
/// later.
constexpr size_t kMostBytesAtOnce = 4 << 10;

bool hasSyntaxError(const Report &report) {
  return llvm::any_of(report.items, [](const ItemReport &item) {
    return std::ranges::count(item.findings, Code::Syntax, &Finding::code) > 0;
  });
}

/// Whether an item of the context may have had a part in the failure. One that
/// breaks only the translator can still make a subject fail to verify, and the
/// result must not depend on whether another subject has had it quarantined.
bool mayInvolveContext(const Report &report) {
  auto isFromVerifier = [](const ItemReport &item) {
    return std::ranges::count(item.findings, Code::Verifier, &Finding::code) >
           0;
  };
  return report.verdict == Report::Unclear ||
         llvm::any_of(report.items, isFromVerifier);
}

Report reportOf(const Death &death, const SliceMap &map, const Node &subject) {
  Offset start = map.startOf(subject);
  Finding finding = {Code::ToolchainCrash, subject.item.head.shifted(start),
                     describe(death)};
  if (Range op = death.progress.op;
      !op.empty() && subject.item.code.shifted(start).contains(op))
    finding.range = op;
  ItemReport item;
  item.crashesTranslator = death.cause == Death::Crash &&
                           death.progress.stage == Progress::Translating;
  if (death.cause == Death::OutOfMemory)
    finding.code = Code::Limit;
  else if (item.crashesTranslator)
    finding.code = Code::Translation;

  item.offset = start;
  item.findings = {std::move(finding)};
  return {Report::Unclear, {std::move(item)}};
}

} // namespace

void Checker::apply(const Changes &changes) {
  for (const NodeRef &node : changes.gone) {
    results.erase(*node);
    stale.erase(node.get());
  }
  // The other stale nodes keep their old results for now, so that nothing
  // flickers.
  auto enqueue = [&](const NodeRef &node) {
    stale[node.get()] = false;
    (node->item.kind == Item::Alias ? aliases : ops)
        .push_back({node, node->revision});
  };
  if (ops.empty())
    queuedOpBytes = queuedAliasBytes = 0;
  for (const NodeRef &node : changes.stale)
    if (node->isLive) {
      enqueue(node);
      (node->item.kind == Item::Alias ? queuedAliasBytes : queuedOpBytes) +=
          node->item.text.size();
    }
  // A larger edit still goes before all that depends on it.
  if (changes.edited.size() > kMostTypedItems &&
      changes.edited.size() < stale.size())
    for (const NodeRef &node : llvm::reverse(changes.edited))
      if (node->item.kind != Item::Alias)
        ops.push_front({node, node->revision});

  if (!changes.edited.empty()) {
    lastEdits.clear();
    typedAt = changes.typedAt;
  }
  if (changes.edited.size() <= kMostTypedItems)
    for (const NodeRef &node : llvm::reverse(changes.edited)) {
      edits.push_front({node, node->revision});
      lastEdits.push_back(edits.front());
    }

  // A job that has lost a subject is stopped, and its other subjects are queued
  // again.
  jobs.remove_if([&](const Job &job) {
    if (llvm::all_of(job.subjects, std::mem_fn(&Version::isCurrent)))
      return false;
    if (job.priority == Priority::Interactive)
      superseded = job.ticket.watch();
    for (const Version &subject : job.subjects)
      if (subject.isCurrent() && stale.contains(subject.node.get()))
        enqueue(subject.node);
    return true;
  });
}

bool Checker::settleAll(Report report) {
  auto map = std::make_shared<SliceMap>();
  map->origins.reserve(stale.size());
  Offset offset = 0;
  for (Node *node = document.firstNode(); node; node = node->next()) {
    // The parser has accepted text that is past our limits, or has read it
    // differently from the cutter.
    if (node->item.kind != Item::Trivia &&
        (isUncheckable(*node) || node->isQuarantined || node->item.unclosed))
      return false;
    map->origins.push_back({node, node->revision, offset});
    offset += node->item.text.size();
  }
  auto nodeOf = [&](const ItemReport &item) -> const NodeRef & {
    return map->originAt(item.offset).node;
  };
  // The cutter may have left two ops in one item.
  if (std::ranges::adjacent_find(report.items, {}, nodeOf) !=
      report.items.end())
    return false;

  jobs.clear();
  stale.shrink_and_clear();
  edits = ops = aliases = {};
  halves.clear();
  for (ItemReport &item : report.items)
    results.set({nodeOf(item), map, std::move(item)});
  results.flush();
  changed();
  return true;
}

bool Checker::hasCheckedEdits() const {
  return llvm::none_of(lastEdits, [&](const Version &edit) {
    return stale.contains(edit.node.get());
  });
}

/// Returns the size of the next batch. It is a share of what is left, so that
/// the workers finish together, but enough to be worth parsing the context for.
/// Above `kMost`, ops fall out of the processor's cache between one walk and
/// the next.
size_t Checker::batchBytes(const std::deque<Version> &queue) const {
  constexpr size_t kLeast = 32 << 10, kMost = 512 << 10,
                   kLargeContext = 2 << 20;
  size_t shares = 6 * size_t{engine.pool.size()};
  // Debug information is one graph, which each batch would parse again.
  if (&queue == &ops && queuedAliasBytes > kLargeContext &&
      queuedAliasBytes > queuedOpBytes / 2)
    return std::min(queuedOpBytes / engine.pool.size() + 1, 8 * kLargeContext);
  size_t left = 0;
  for (auto next = queue.begin(); next != queue.end() && left < shares * kMost;
       ++next)
    left += next->node->item.text.size();
  return std::max(std::clamp(left / shares, kLeast, kMost),
                  std::min(contextBytes, 2 * kLargeContext));
}

/// Takes whole units from the front of `queue`. It takes at least one, and all
/// from one chunk.
std::vector<Node *> Checker::takeSubjects(std::deque<Version> &queue,
                                          size_t bytes) {
  std::vector<Node *> subjects;
  for (size_t taken = 0; !queue.empty() && taken < bytes; queue.pop_front()) {
    Node &node = *queue.front().node;
    auto state = stale.find(&node);
    if (!queue.front().isCurrent() || state == stale.end() || state->second)
      continue;
    if (isUncheckable(node)) {
      settleBlank(node);
      continue;
    }
    SmallVector<Node *, 2> unit = unitOf(node);
    if (llvm::any_of(unit, [](Node *member) { return isBlocked(*member); })) {
      for (Node *member : unit)
        settleBlank(*member);
      continue;
    }
    // Such an item is sure to fail, and would make a whole batch fail.
    bool goesAlone = node.item.unclosed || node.isQuarantined;
    if (!subjects.empty() &&
        (goesAlone || node.scope->chunk != subjects.front()->scope->chunk))
      break;
    for (Node *member : unit) {
      stale[member] = true;
      subjects.push_back(member);
      taken += goesAlone ? bytes : member->item.text.size();
    }
  }
  return subjects;
}

bool Checker::startRun() {
  std::optional<Offset> offset = std::exchange(typedAt, std::nullopt);
  if (!offset || edits.empty() || !edits.front().isCurrent())
    return false;
  Node &node = *edits.front().node;
  Run run = runToCheckAt(node.item, *offset);
  if (run.empty() || isBlocked(node) || isUncheckable(node) ||
      node.isQuarantined || !stale.contains(&node) || stale[&node])
    return false;
  return start(takeSubjects(edits, 1), Priority::Interactive, std::move(run));
}

bool Checker::startJob() {
  if (engine.pool.hasRoomFor(Priority::Interactive) && startRun())
    return true;
  // Wait for the superseded check. Otherwise a burst of edits would fill every
  // worker with checks that no one needs.
  if (!superseded.expired())
    return false;
  if (engine.pool.hasRoomFor(Priority::Interactive) &&
      start(takeSubjects(edits, 1), Priority::Interactive))
    return true;
  if (!engine.pool.hasRoomFor(Priority::Normal))
    return false;
  for (; !halves.empty(); halves.pop_back())
    if (start(takeSubjects(halves.back(), document.size()), Priority::Normal))
      return true;
  if (start(takeSubjects(ops, batchBytes(ops)), Priority::Normal))
    return true;
  // A batch of ops that is under way will settle most of the aliases.
  bool isWaiting = llvm::any_of(jobs, [](const Job &job) {
    return job.isBatch() && job.subjects.front().node->item.kind != Item::Alias;
  });
  return !isWaiting &&
         start(takeSubjects(aliases, batchBytes(aliases)), Priority::Normal);
}

bool Checker::start(ArrayRef<Node *> subjects, Priority priority, Run run) {
  if (subjects.empty())
    return false;
  auto [slice, map] = buildSlice(
      subjects, {.isExcerpt = configuration.isExcerpt, .run = std::move(run)});
  bool isBatch = subjects.size() > unitOf(*subjects.front()).size();

  if (isBatch) {
    contextBytes = 0;
    for (const Segment &segment : slice.segments)
      if (segment.role != Segment::Subject)
        contextBytes += segment.range.size();
  }

  auto job = jobs.emplace(jobs.end());
  for (Node *node : subjects)
    job->subjects.push_back({node, node->revision});
  job->map = std::make_shared<const SliceMap>(std::move(map));
  job->priority = priority;
  if (isBatch)
    job->detail = Plan::Verdict;
  else if (priority == Priority::Interactive &&
           subjects.front()->item.text.size() > kMostBytesAtOnce)
    job->detail = Plan::FirstSyntaxError;
  job->ticket = engine.ask(
      CheckQuery{
          std::move(slice), configuration.settings, {.detail = job->detail}},
      priority, [this, job](Outcome<Report> outcome) {
        const auto *death = std::get_if<Death>(&outcome);
        job->hasDied = death != nullptr;
        if (death)
          outcome = reportOf(*death, *job->map, *job->subjects.front().node);
        finish(job, std::move(std::get<Report>(outcome)));
      });
  return true;
}

void Checker::finish(JobRef job, Report report) {
  // A run can show a syntax error, but not that there is none.
  if (job->map->partial)
    return hasSyntaxError(report) && report.verdict == Report::Faulty
               ? settleForNow(job, std::move(report))
               : requeue(job);
  if (report.verdict == Report::Sound)
    return settle(job, std::move(report));

  const Batch &subjects = job->subjects;
  if (job->isBatch()) {
    // The first node of a unit brings the others with it.
    Batch units;
    for (size_t i = 0; i < subjects.size();
         i += unitOf(*subjects[i].node).size())
      units.push_back(subjects[i]);
    auto middle = units.begin() + std::ssize(units) / 2;
    halves.emplace_back(middle, units.end());
    halves.emplace_back(units.begin(), middle);
    for (const Version &subject : subjects)
      stale[subject.node.get()] = false;
    jobs.erase(job);
    return;
  }

  if (job->detail == Plan::FirstSyntaxError && hasSyntaxError(report))
    return settleForNow(job, std::move(report));

  if (mayInvolveContext(report))
    job->context = contextOf(llvm::map_to_vector(
        subjects, [](const Version &subject) { return subject.node.get(); }));
  if (job->context.empty())
    return settle(job, std::move(report));
  job->report = std::move(report);
  searchContext(job, job->context.size());
}

/// Tries the first `count` nodes of the context alone.
void Checker::searchContext(JobRef job, size_t count) {
  Slice slice = buildContextSlice(job->context, count).slice;
  job->ticket = engine.ask(
      CheckQuery{
          std::move(slice), configuration.settings, {.detail = Plan::Verdict}},
      job->priority, [this, job, count](const Outcome<Report> &outcome) {
        const auto *report = std::get_if<Report>(&outcome);
        // If the subject's worker died, only a context that also kills a worker
        // can be the cause.
        bool passes =
            report && (job->hasDied || report->verdict == Report::Sound);
        (passes ? job->sound : job->broken) = count;
        if (job->broken > job->sound + 1)
          return searchContext(job, (job->sound + job->broken) / 2);
        Node *culprit = job->broken ? job->context[job->broken - 1] : nullptr;
        if (!culprit || culprit->isQuarantined)
          return settle(job, std::move(job->report));
        // This makes the subject stale again, which ends the job.
        apply(document.quarantine(*culprit));
      });
}

void Checker::settle(JobRef job, Report report) {
  Job done = std::move(*job);
  jobs.erase(job);
  for (const Version &subject : done.subjects)
    stale.erase(subject.node.get());

  // An alias that a sound slice held needs no slice of its own.
  llvm::DenseSet<const Node *> settled;
  for (const Version &subject : done.subjects)
    settled.insert(subject.node.get());
  for (const SliceMap::Origin &origin : done.map->origins)
    if (report.verdict == Report::Sound && origin.node &&
        origin.node->item.kind == Item::Alias &&
        Version{origin.node, origin.revision}.isCurrent() &&
        stale.erase(origin.node.get()))
      settled.insert(origin.node.get());

  for (ItemReport &item : report.items)
    if (const NodeRef &node = done.map->originAt(item.offset).node;
        settled.erase(node.get()))
      results.set({node, done.map, std::move(item)});
  for (const Node *silent : settled)
    results.erase(*silent);
  results.flush();
  changed();

  // A broken alias is quarantined at once. Its users would only fail too, and
  // one by one.
  Node &subject = *done.subjects.front().node;
  if (report.verdict != Report::Sound && subject.item.kind == Item::Alias &&
      !subject.isQuarantined)
    apply(document.quarantine(subject));
}

void Checker::settleForNow(JobRef job, Report report) {
  for (ItemReport &item : report.items)
    if (const NodeRef &node = job->map->originAt(item.offset).node;
        report.verdict == Report::Faulty && node->item.kind == Item::Op) {
      results.set({node, job->map, std::move(item)});
      llvm::erase_if(lastEdits,
                     [&](const Version &edit) { return edit.node == node; });
    }
  results.flush();
  changed();
  // The full check starts once the error is published or, if it will take long,
  // once typing pauses.
  using namespace std::chrono_literals;
  job->priority = Priority::Normal;
  job->ticket = engine.pool.defer([this, job] { requeue(job); },
                                  job->map->partial ? 100ms : 0ms);
}

void Checker::requeue(JobRef job) {
  for (const Version &subject : job->subjects)
    stale[subject.node.get()] = false;
  if (job->priority == Priority::Interactive)
    edits.push_front(job->subjects.front());
  else
    halves.push_back({job->subjects.front()});
  jobs.erase(job);
}

void Checker::settleBlank(Node &node) {
  stale.erase(&node);
  results.erase(node);
  changed();
}

} // namespace llvmlsp
