#pragma once

#include "Findings/Finding.h"
#include "Run/Machine/Machine.h"

namespace llvmlsp {
struct ReadyModule;
} // namespace llvmlsp

namespace llvmlsp::run {

/// Maps the parts of a running program back to the text.
class SourceLocator {
public:
  /// Whatever has no place of its own is reported at `entry`.
  SourceLocator(const ReadyModule &ready, const llvm::Function &entry)
      : ready(ready), entry(entry) {}

  /// Returns nothing for null, and for what comes from a linked file.
  std::optional<Range> rangeOf(const llvm::Value *place) const;
  /// Whether the place belongs to an op on tensors. If so, the lowering has
  /// allocated its memory, and the program is not responsible for it.
  bool isOnTensors(const llvm::Value *place) const;
  Finding findingOf(Code code, const Clue &what, ArrayRef<Clue> clues) const;

private:
  std::optional<Range> rangeOfArgument(const llvm::Argument &argument) const;

  const ReadyModule &ready;
  const llvm::Function &entry;
};

} // namespace llvmlsp::run
