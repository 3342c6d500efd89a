#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace llvmlsp {

class ParsedSlice;
class Translation;

/// The text that each part of an LLVM module came from.
struct Sources {
  llvm::DenseMap<const llvm::Instruction *, Range> instructions;
  /// By name, which is what survives optimisation and reaches the assembly.
  llvm::StringMap<Range> globals;
};

/// An op with regions counts up to its first; a phi belongs to its block
/// argument.
Sources findSources(const ParsedSlice &parsed, const Translation &translation);

} // namespace llvmlsp
