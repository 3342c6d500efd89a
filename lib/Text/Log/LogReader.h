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
  /// From 1.
  unsigned number = 0;
  /// Where its header is. Lines count from 0.
  size_t part = 0;
  Offset offset = 0;
  uint32_t line = 0;
  /// In a tree of dumps, this is greater for an op that lies within another.
  /// Otherwise it is 0.
  size_t folderDepth = 0;
  /// Its locations are in a form that MLIR cannot parse.
  bool hasPrettyLocations = false;
  /// It is the log's first dump over again. Either passes have undone all their
  /// work, or the same input is compiled anew.
  bool repeatsOpening = false;
  /// All dumps of a log share this, so that reading can go on from any.
  std::shared_ptr<const Opening> opening = {};

  // Only `listDumps` gives the rest, which may depend on later dumps.
  /// The passes that may have changed it. There are none if it is first seen.
  std::vector<std::string> suspects = {};
  /// The same passes, as in "canonicalize or inline".
  std::string changedBy = {};
  /// The numbers of other dumps that may show what its pass did.
  std::vector<unsigned> shownIn = {};
};

inline bool isBefore(const Dump &dump) {
  return dump.header.when == DumpHeader::Before;
}

/// Goes through a log dump by dump, and holds only the current one.
class LogReader {
public:
  explicit LogReader(Log log) : log(std::move(log)) {}
  /// Its next dump is `first`, which an earlier reader has found.
  LogReader(Log log, const Dump &first);

  /// False at the end.
  llvm::Expected<bool> next();
  /// Goes on to a dump that the log is known to have.
  llvm::Error readUpTo(unsigned number);

  const Dump &dump() const { return current; }
  /// The dump's header and IR, valid until `next`.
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

/// A reader that has just read the dump of that number, one of `dumps`.
llvm::Expected<std::unique_ptr<LogReader>>
readerAt(const Log &log, ArrayRef<Dump> dumps, unsigned number);

} // namespace llvmlsp
