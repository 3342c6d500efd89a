#pragma once

#include "Log/History.h"
#include "Log/LogSnapshot.h"
#include "Lsp/Server.h"

namespace llvmlsp {

/// The logs that the client has asked about, each as it was last listed. The
/// client is told when one on disk changes.
class OpenLogs {
public:
  explicit OpenLogs(Server &server) : server(server) {}

  /// One state of a log. A copy may go to another thread.
  struct Reading {
    std::shared_ptr<const LogSnapshot> snapshot;
    /// The history is null until it is read.
    std::shared_ptr<const History> history = {};
    /// The previous state. If the log has only grown, reading resumes from
    /// there.
    std::shared_ptr<const Reading> earlier = {};
    /// A test's `RUN:` line has made it, so its first dump is the input.
    bool isOfTest = false;

    /// Sets `history`, which may take seconds.
    llvm::Error readHistory();
  };

  /// Returns the log as it is now: an open document, or else a file or folder.
  llvm::Expected<Reading> reopen(const std::string &uri);
  /// Has a log that a test has made stand for that test, until it is reopened.
  Reading openTestLog(const std::string &uri, std::string text);
  /// Returns the log as it was last listed, if it has been.
  llvm::Expected<Reading> find(const std::string &uri);
  /// Returns the text of an open document, or a log on disk as it was listed.
  llvm::Expected<Log> logToCheck(const std::string &uri);
  /// Keeps the history that has been read, unless the log was reopened since.
  void remember(StringRef uri, const Reading &reading);

private:
  struct Entry {
    std::string uri;
    /// The path is empty for an open document.
    std::string path = {};
    /// There is no stamp once the client has been told of a change.
    std::optional<uint64_t> stamp = {};
    /// The latest reading. Its snapshot is null if the log could not be opened.
    Reading latest = {};
    /// The last reading that has its history.
    std::shared_ptr<const Reading> listed = {};
  };

  Entry *entryOf(StringRef uri);
  Entry &replaceEntry(Entry fresh);
  void pollLater();

  Server &server;
  /// The log that was opened last comes first.
  std::list<Entry> entries;
  bool isPolling = false;
};

} // namespace llvmlsp
