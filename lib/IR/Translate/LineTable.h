#pragma once

#include "Translate/Sources.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvmlsp {

/// Carries sources through LLVM's passes and backends, which keep nothing of an
/// instruction but its debug location. A module without debug information gets
/// made-up locations for the journey.
class LineTable {
public:
  LineTable(llvm::Module &module, const Sources &sources);

  bool isMadeUp() const { return madeUp; }
  std::optional<Range> sourceAt(unsigned line, unsigned column) const;
  /// Finds the source of each instruction anew, and removes what was made up.
  void restore(llvm::Module &module, Sources &sources) const;

private:
  void makeUpLocations(llvm::Module &module, const Sources &sources);

  llvm::DenseMap<std::pair<unsigned, unsigned>, Range> sourcesByPlace;
  bool madeUp = false;
};

} // namespace llvmlsp
