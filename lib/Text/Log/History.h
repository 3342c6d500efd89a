#pragma once

#include "Log/Comparison.h"
#include "Log/LogReader.h"

namespace llvmlsp {

/// A log with its dumps, and the questions that can be asked of them. Any
/// thread may use it.
struct History {
  /// `known` are as for `listDumps`.
  static llvm::Expected<History> of(Log log, ArrayRef<Dump> known = {});

  Log log;
  std::vector<Dump> dumps;

  /// Returns the number of the dump that `which` names: `last`, a number, or a
  /// pass, which stands for its last run.
  llvm::Expected<unsigned> numberOf(StringRef which) const;
  /// Compares the module as that dump shows it with the module as it was
  /// before.
  llvm::Expected<Comparison> changeAt(unsigned number) const;

  /// The numbers of the first and the last of some consecutive dumps.
  struct Span {
    unsigned first, last;
  };
  /// Like `numberOf`, but a pass that runs others includes the dumps of those.
  llvm::Expected<Span> spanOf(StringRef which) const;
  /// Returns the span up to any later dump that is first seen, whose code would
  /// look as if a pass had added it.
  Span comparablePartOf(Span span) const;
  /// Compares the module as it is after the span with the module as it was
  /// before.
  llvm::Expected<Comparison> changeOver(Span span) const;

  /// An op: one of the `CodeLines` of the module as some dump has left it.
  struct Place {
    unsigned dump;
    uint32_t line;
  };
  /// Returns the op at a line of the log, or nothing if no op is there.
  llvm::Expected<std::optional<Place>> placeOf(uint32_t logLine) const;
  /// Returns the same op, in the first dump that has it.
  llvm::Expected<Place> originOf(Place place) const;
};

} // namespace llvmlsp
