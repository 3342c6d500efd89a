#pragma once

#include "Log/Comparison.h"
#include "Log/LogReader.h"

namespace llvmlsp {

/// A log with its dumps, and what can be asked of them. Any thread may.
struct History {
  static llvm::Expected<History> of(Log log);

  Log log;
  std::vector<Dump> dumps;

  /// `last`, a number, or a pass, which stands for its last run.
  llvm::Expected<unsigned> numberOf(StringRef which) const;
  /// The module as that dump shows it, and as it was before.
  llvm::Expected<Comparison> changeAt(unsigned number) const;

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
