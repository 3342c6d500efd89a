#pragma once

#include "Log/DumpText.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// A log's first dump. MLIR does not mark where one compilation ends, so the
/// next one is known by starting as the log did.
class Opening {
public:
  Opening(DumpHeader header, StringRef ir);

  /// Returns whether a dump with `other` is at the same point of a pipeline.
  bool isRepeatedBy(const DumpHeader &other) const;
  /// Returns whether `ir` is exactly the IR of the first dump.
  bool holds(StringRef ir) const;
  /// Returns whether the module `later`, at that point, is other input rather
  /// than what a pass has made of the module `earlier`.
  bool isNewInput(StringRef earlier, StringRef later) const;

private:
  DumpHeader header;
  llvm::hash_code hash;
  /// The ops that define the first dump's symbols, such as `tt.func`.
  llvm::StringSet<> definers;
};

} // namespace llvmlsp
