#pragma once

#include "Log/DumpScanner.h"
#include "Log/DumpText.h"
#include "Log/ModuleState.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace llvmlsp {

struct Dump {
  DumpHeader header = {};
  ModuleState::Update update = {};
  /// Dumps are numbered from 1.
  unsigned number = 0;
  /// Where the dump's header is. Lines count from 0.
  size_t part = 0;
  Offset offset = 0;
  uint32_t line = 0;
  /// In a tree of dumps, this is greater for an op that lies within another.
  /// Otherwise it is 0.
  size_t folderDepth = 0;
  /// The dump's locations are in a form that MLIR cannot parse.
  bool hasPrettyLocations = false;
  /// This is the log's first dump over again. Either passes have undone all
  /// their work, or the same input is compiled anew.
  bool repeatsOpening = false;
  /// All dumps of a log share this, so that reading can resume at any of them.
  std::shared_ptr<const Opening> opening = {};

  // Only `listDumps` fills in the remaining fields, which may depend on later
  // dumps. `suspects` are the passes that may have changed the dump. There are
  // none if its code is first seen.
  std::vector<std::string> suspects = {};
  /// The same passes, as in "canonicalize or inline".
  std::string changedBy = {};
  /// The numbers of other dumps that may show what this dump's pass did.
  std::vector<unsigned> shownIn = {};
};

inline bool isBefore(const Dump &dump) {
  return dump.header.when == DumpHeader::Before;
}

/// Goes through a log dump by dump, and holds only the current one.
class LogReader {
public:
  explicit LogReader(Log log) : log(std::move(log)) {}
  /// The reader's next dump is `first`, which an earlier reader has found.
  LogReader(Log log, const Dump &first);

  /// Reads the next dump. Returns false at the end.
  llvm::Expected<bool> next();
  /// Goes on to a dump that the log is known to have.
  llvm::Error readUpTo(unsigned number);

  const Dump &dump() const { return current; }
  /// Returns the dump's header and IR, which are valid until `next`.
  StringRef text() const { return currentText; }
  /// Where the IR starts in `text`.
  Offset irBegin() const { return text().split('\n').first.size() + 1; }
  /// Maps offsets in `text` to those from the dump's `offset` in the log.
  const SavedText &savedText() const { return scanner.text(); }
  /// The dump's IR, with spaces in place of any pretty locations.
  StringRef ir() const {
    return current.hasPrettyLocations ? withoutLocations
                                      : text().substr(irBegin());
  }
  const ModuleState &state() const { return module; }

  const Log log;

private:
  DumpScanner scanner;
  Dump current;
  StringRef currentText;
  ModuleState module;
  std::string withoutLocations;
};

/// `known` are the dumps that the log had before it grew, if it has.
llvm::Expected<std::vector<Dump>> listDumps(const Log &log,
                                            ArrayRef<Dump> known = {});

/// Returns a reader that has just read the dump of that number, one of `dumps`.
llvm::Expected<std::unique_ptr<LogReader>>
readerAt(const Log &log, ArrayRef<Dump> dumps, unsigned number);

} // namespace llvmlsp
