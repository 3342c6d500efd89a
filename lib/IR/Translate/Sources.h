#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace mlir {
class Operation;
} // namespace mlir

namespace llvmlsp {

class ParsedSlice;
class Translation;

/// The text that each part of an LLVM module came from.
struct Sources {
  llvm::DenseMap<const llvm::Instruction *, Range> instructions;
  /// Globals are keyed by name, which is what survives optimisation and reaches
  /// the assembly.
  llvm::StringMap<Range> globals;

  /// A function that was made of an op's region, such as `omp.parallel`'s.
  struct Outlined {
    /// The name of the function in which the op is written.
    std::string from;
    Range op;
  };
  llvm::StringMap<Outlined> outlined;
  /// The ops for which `isUntraced` holds.
  std::vector<Range> untraced;
};

/// Whether `OpenMPIRBuilder` makes most of what the op becomes, whose
/// instructions the translator does not report.
bool isUntraced(mlir::Operation *op);

/// The source of an op with regions ends at its first region. A phi's source is
/// its block argument.
Sources findSources(const ParsedSlice &parsed, const Translation &translation);

} // namespace llvmlsp
