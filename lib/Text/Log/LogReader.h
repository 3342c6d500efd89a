#pragma once

#include "Log/DumpScanner.h"
#include "Log/DumpText.h"
#include "Log/ModuleState.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace llvmlsp {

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
  /// Maps offsets in `text` to those from the dump's `offset` in the log.
  const SavedText &savedText() const { return scanner.text(); }
  const ModuleState &state() const { return module; }

  const Log log;

private:
  void blame();

  DumpScanner scanner;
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
