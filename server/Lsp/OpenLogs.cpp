#include "Lsp/OpenLogs.h"

#include "Platform/LogFiles.h"

namespace llvmlsp {

constexpr size_t kMostLogs = 16;
constexpr std::chrono::milliseconds kPollInterval(500);

llvm::Error OpenLogs::Reading::readHistory() {
  if (history)
    return llvm::Error::success();
  ArrayRef<Dump> known;
  if (earlier && snapshot->continues(*earlier->snapshot))
    known = earlier->history->dumps;
  llvm::Expected<History> read = History::of(snapshot->log(), known);
  earlier.reset();
  if (read)
    history = std::make_shared<const History>(std::move(*read));
  return read.takeError();
}

OpenLogs::Entry *OpenLogs::entryOf(StringRef uri) {
  auto found = std::ranges::find(entries, uri.str(), &Entry::uri);
  return found == entries.end() ? nullptr : &*found;
}

OpenLogs::Entry &OpenLogs::replaceEntry(Entry fresh) {
  // The history of an open document holds all of its text, so one is enough.
  entries.remove_if([&](const Entry &each) {
    return each.uri == fresh.uri || (fresh.path.empty() && each.path.empty());
  });
  if (entries.size() == kMostLogs)
    entries.pop_back();
  return entries.emplace_front(std::move(fresh));
}

OpenLogs::Reading OpenLogs::openTestLog(const std::string &uri,
                                        std::string text) {
  auto snapshot =
      std::make_shared<LogSnapshot>(logOfText(uri, std::move(text)));
  return replaceEntry(
             {.uri = uri, .latest = {.snapshot = snapshot, .isOfTest = true}})
      .latest;
}

llvm::Expected<OpenLogs::Reading> OpenLogs::reopen(const std::string &uri) {
  const File *file = server.workspace.find(uri);
  std::optional<std::string> path = file ? "" : pathOf(uri);
  if (!path)
    return llvm::createStringError("it is neither open nor a file: " + uri);

  Entry *old = entryOf(uri);
  Entry &entry = replaceEntry(
      {.uri = uri, .path = *path, .listed = old ? old->listed : nullptr});
  // The stamp comes first, so that no write goes unnoticed. A log that cannot
  // be opened is followed too, since it may be about to be written again.
  if (!file) {
    entry.stamp = stampOfLog(*path);
    pollLater();
  }
  llvm::Expected<Log> log =
      file ? logOfText(uri, file->document().text()) : openLog(*path);
  if (!log)
    return log.takeError();
  entry.latest = {.snapshot = std::make_shared<LogSnapshot>(*log),
                  .earlier = entry.listed};
  return entry.latest;
}

llvm::Expected<OpenLogs::Reading> OpenLogs::find(const std::string &uri) {
  const Entry *entry = entryOf(uri);
  if (entry && entry->listed)
    return *entry->listed;
  if (entry && entry->stamp && entry->latest.snapshot)
    return entry->latest;
  return reopen(uri);
}

llvm::Expected<Log> OpenLogs::logToCheck(const std::string &uri) {
  const Entry *entry = entryOf(uri);
  if (entry && entry->latest.isOfTest)
    return entry->latest.snapshot->log();
  if (const File *file = server.workspace.find(uri))
    return logOfText(uri, file->document().text());
  if (entry && !entry->path.empty() && entry->listed && entry->latest.snapshot)
    return entry->latest.snapshot->log();
  llvm::Expected<Reading> reading =
      entry && entry->listed ? reopen(uri) : find(uri);
  if (!reading)
    return reading.takeError();
  return reading->snapshot->log();
}

void OpenLogs::remember(StringRef uri, const Reading &reading) {
  Entry *entry = entryOf(uri);
  if (!entry || !reading.history || entry->latest.snapshot != reading.snapshot)
    return;
  entry->latest = reading;
  entry->listed = std::make_shared<const Reading>(reading);
}

void OpenLogs::pollLater() {
  if (std::exchange(isPolling, true))
    return;
  server.workspace.engine.loop.postAfter(kPollInterval, [this] {
    isPolling = false;
    for (Entry &entry : entries) {
      if (entry.stamp && *entry.stamp != stampOfLog(entry.path)) {
        entry.stamp.reset();
        server.connection.notify("mlirLlvm/logChanged",
                                 json::Object{{"uri", entry.uri}});
      }
      if (entry.stamp)
        pollLater();
    }
  });
}

} // namespace llvmlsp
