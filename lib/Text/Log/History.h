#pragma once

#include "Log/Comparison.h"
#include "Log/LogReader.h"

namespace llvmlsp {

/// A log with its dumps, and what can be asked of them. Any thread may.
struct History {
  /// `known` are as for `listDumps`.
  static llvm::Expected<History> of(Log log, ArrayRef<Dump> known = {});

  Log log;
  std::vector<Dump> dumps;

  /// `last`, a number, or a pass, which stands for its last run.
  llvm::Expected<unsigned> numberOf(StringRef which) const;
  /// The module as that dump shows it, and as it was before.
  llvm::Expected<Comparison> changeAt(unsigned number) const;

  /// The numbers of two dumps, for them and all between them.
  struct Span {
    unsigned first, last;
  };
  /// As `numberOf`, but a pass that runs others includes the dumps of those.
  llvm::Expected<Span> spanOf(StringRef which) const;
  /// The span up to any later dump that is first seen, whose code would look as
  /// if a pass had added it.
  Span comparablePartOf(Span span) const;
  /// The module as the span has left it, and as it was before.
  llvm::Expected<Comparison> changeOver(Span span) const;

  /// An op: one of the `CodeLines` of the module as some dump has left it.
  struct Place {
    unsigned dump;
    uint32_t line;
  };
  /// Of a line of the log. Nothing if no op is there.
  llvm::Expected<std::optional<Place>> placeOf(uint32_t logLine) const;
  /// The same op, in the first dump that has it.
  llvm::Expected<Place> originOf(Place place) const;
};

} // namespace llvmlsp
