#include "Lsp/Features/HoverTables.h"

namespace llvmlsp {

/// A request that waits for a table. Cancelling it does not stop the worker,
/// or a moving mouse would never get a hover in a huge function.
struct HoverTables::Waiter {
  std::shared_ptr<Kept> kept;
  Reply reply;
  Callback then;
  std::function<void()> release = {};
};

struct HoverTables::Kept {
  const File *file;
  NodeRef node;
  /// The table is made in the slice of this node, which holds `node`.
  NodeRef host;
  uint32_t hostRevision;
  Settings settings;

  std::optional<HoverTable> table = {};
  Pool::Ticket ticket = {};
  std::vector<std::weak_ptr<Waiter>> waiters = {};

  bool isOutdated() const {
    return !node->isLive || !host->isLive || host->revision != hostRevision ||
           (table && table->dependsOnTool);
  }
};

/// A type's size depends on the module, and an alias is outside of it. So an
/// alias is asked about in the slice of an op that uses it, if there is one.
static Node &hostOf(const File &file, Node &node) {
  StringRef head = node.item.head.in(node.item.text);
  if (node.item.kind == Item::Alias && head.starts_with("!") &&
      !node.isQuarantined)
    if (const Name *name = node.scope->chunk->find(head);
        name->definers.front() == &node)
      for (const Use &use : name->uses)
        if (use.user->item.kind == Item::Op && file.hasSlice(*use.user))
          return *use.user;
  return node;
}

void HoverTables::withTableOf(File &file, Node &node, Reply reply,
                              Callback then) {
  constexpr size_t kTablesKept = 8;
  Node &host = hostOf(file, node);
  Settings settings = file.settingsForLowering(host.offset());
  std::erase_if(tables, [](const auto &each) { return each->isOutdated(); });
  auto found = llvm::find_if(tables, [&](const auto &each) {
    return each->node == &node && each->host == &host &&
           each->settings == settings;
  });

  if (found != tables.end()) {
    std::rotate(found, found + 1, tables.end());
  } else {
    std::optional<MappedSlice> mapped = file.sliceOf(host);
    if (!mapped)
      return then({}, std::move(reply));
    if (tables.size() == kTablesKept)
      tables.erase(tables.begin());
    tables.push_back(std::make_shared<Kept>(
        Kept{&file, &node, &host, host.revision, settings}));
    ask(tables.back(),
        {std::move(mapped->slice), std::move(settings),
         mapped->map.startOf(node),
         file.crashesTranslator(node) ? "the translator crashes on this item"
                                      : ""});
  }

  std::shared_ptr<Kept> kept = tables.back();
  if (kept->table)
    return then(*kept->table, std::move(reply));
  auto waiter =
      std::make_shared<Waiter>(Waiter{kept, std::move(reply), std::move(then)});
  waiter->release = server.keep(waiter->reply, waiter);
  kept->waiters.push_back(waiter);
}

void HoverTables::ask(const std::shared_ptr<Kept> &kept, HoverQuery query) {
  auto sent = std::make_shared<HoverQuery>(std::move(query));
  auto done = [this, sent,
               weak = std::weak_ptr(kept)](Outcome<HoverTable> outcome) {
    std::shared_ptr<Kept> kept = weak.lock();
    assert(kept && "its ticket would have stopped the work");
    const auto *death = std::get_if<Death>(&outcome);
    if (!death) {
      kept->table = std::move(std::get<HoverTable>(outcome));
    } else if (death->cause != Death::Killed && sent->knownFailure.empty() &&
               (death->progress.stage == Progress::Lowering ||
                death->progress.stage == Progress::Translating)) {
      // The hovers that need no translation can still be had.
      sent->knownFailure = describe(*death);
      return ask(kept, std::move(*sent));
    } else {
      // The engine knows which deaths are worth another try.
      std::erase(tables, kept);
      kept->table.emplace();
    }
    for (const std::weak_ptr<Waiter> &each : std::exchange(kept->waiters, {}))
      if (std::shared_ptr<Waiter> waiter = each.lock()) {
        waiter->release();
        waiter->then(*kept->table, std::move(waiter->reply));
      }
    kept->ticket = {};
  };
  kept->ticket = server.workspace.engine.ask(*sent, Priority::Interactive,
                                             std::move(done));
}

void HoverTables::forget(const File &file) {
  std::erase_if(tables, [&](const auto &each) { return each->file == &file; });
}

} // namespace llvmlsp
