#pragma once

#include "Findings/Finding.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp {
struct ReadyModule;
} // namespace llvmlsp

namespace llvmlsp::run {

/// Leads from the parts of a running program back to the text.
class Whereabouts {
public:
  /// It stands at `entry` what has no place of its own.
  Whereabouts(const ReadyModule &ready, const llvm::Function &entry)
      : ready(ready), entry(entry) {}

  /// Returns nothing for null, and for what comes from a linked file.
  std::optional<Range> rangeOf(const llvm::Value *place) const;
  /// If so, its memory is the lowering's, and no concern of the program's.
  bool isOnTensors(const llvm::Value *place) const;
  Finding findingOf(Code code, const Clue &what, ArrayRef<Clue> clues) const;

private:
  std::optional<Range> rangeOfArgument(const llvm::Argument &argument) const;

  const ReadyModule &ready;
  const llvm::Function &entry;
};

} // namespace llvmlsp::run
