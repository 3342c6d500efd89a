#pragma once

#include "Log/DumpText.h"
#include "Log/ModuleState.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>

namespace llvmlsp {

/// One file of a log.
struct LogPart {
  std::string name;
  /// Fills as much of the buffer as there is from that offset on. Any thread
  /// may call it.
  std::function<llvm::Expected<size_t>(uint64_t, llvm::MutableArrayRef<char>)>
      read;
};
using Log = std::vector<LogPart>;

Log logOfText(std::string name, std::string text);

struct Dump {
  DumpHeader header = {};
  ModuleState::Update update = {};
  /// From 1.
  unsigned number = 0;
  /// Where its header is. Lines count from 0.
  size_t part = 0;
  Offset offset = 0;
  uint32_t line = 0;
  /// If it is changed: the pass that did it, or empty if that is not known.
  std::string changedBy = {};
};

/// Goes through a log dump by dump, and holds only the current one.
class LogReader {
public:
  explicit LogReader(Log log) : log(std::move(log)) {}
  /// Its next dump is `first`, which an earlier reader has found.
  LogReader(Log log, const Dump &first);

  /// False at the end.
  llvm::Expected<bool> next();

  const Dump &dump() const { return current; }
  /// The dump's header and IR, valid until `next`.
  StringRef text() const { return currentText; }
  /// Where the IR starts in `text`.
  Offset irBegin() const { return text().split('\n').first.size() + 1; }
  const ModuleState &state() const { return module; }

  const Log log;

private:
  /// Moves `cursor` to the next header, if there is one, or else to the end of
  /// the part. Gives what lay between.
  llvm::Expected<StringRef> readToHeader(bool skipsFirstLine);
  void blame();

  size_t part = 0;
  /// What has been read of it, from `bufferOffset` on.
  std::string buffer;
  uint64_t bufferOffset = 0;
  size_t cursor = 0;
  uint32_t line = 0;

  Dump current;
  StringRef currentText;
  ModuleState module;
  /// The last passes that were announced by a `Before`.
  std::string lastPass;
  llvm::StringMap<std::string> lastPassOn;
};

llvm::Expected<std::vector<Dump>> listDumps(const Log &log);

/// A reader that has just read the dump of that number, one of `dumps`.
llvm::Expected<std::unique_ptr<LogReader>>
readerAt(const Log &log, ArrayRef<Dump> dumps, unsigned number);

} // namespace llvmlsp
