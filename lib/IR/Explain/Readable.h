// LLVM IR in a form in which two states of a function differ only where the
// code does.
#pragma once

#include "Translate/Sources.h"

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace llvmlsp {

/// Names a value as it is written: `%sum` stays, and `%12` becomes `%v12`.
void setWrittenName(llvm::Value &value, StringRef written);

/// Gives values and blocks the names that they have in `text`, the source.
void nameAsWritten(llvm::Function &function, const Sources &sources,
                   StringRef text);

/// Gives stable names to the values and blocks that have none, so that no
/// number shifts.
void nameTheRest(llvm::Function &function, unsigned &count);

/// Prints the value without locations, and without the numbers of metadata and
/// attribute groups, which shift too.
std::string printWithoutNumbers(const llvm::Value &value);

/// Some functions, printed one after another as `printWithoutNumbers` does.
struct PrintedFunctions {
  explicit PrintedFunctions(ArrayRef<llvm::Function *> functions);

  std::string text;
  /// Lines count from 0.
  llvm::DenseMap<const llvm::Instruction *, uint32_t> lines;
};

} // namespace llvmlsp
