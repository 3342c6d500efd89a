#pragma once

#include "Translate/Sources.h"

namespace llvm {
class DILocation;
class Module;
} // namespace llvm

namespace llvmlsp {

/// Carries sources through LLVM's passes and backends, which keep nothing of an
/// instruction but its debug location. A module without debug information gets
/// made-up locations for that time. This does not change the generated code.
class LineTable {
public:
  LineTable(llvm::Module &module, const Sources &sources);

  /// `place` may be null.
  std::optional<Range> sourceAt(const llvm::DILocation *place) const;
  /// Returns nothing if several ops share that place.
  std::optional<Range> sourceAt(unsigned line, unsigned column) const;
  /// Finds the source of each instruction anew, and removes what was made up.
  void restore(llvm::Module &module, Sources &sources) const;

private:
  void makeUpLocations(llvm::Module &module, const Sources &sources);

  llvm::DenseMap<std::pair<unsigned, unsigned>, std::optional<Range>> byPlace;
  /// Ops that share a place are told apart by a distinct copy of it.
  llvm::DenseMap<const llvm::DILocation *, Range> byCopy;
  bool isMadeUp = false;
};

} // namespace llvmlsp
