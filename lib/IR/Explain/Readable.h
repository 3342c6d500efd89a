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

/// `%sum` stays, and `%12` becomes `%v12`.
void setWrittenName(llvm::Value &value, StringRef written);

/// Gives values and blocks the names that they have in `text`, the source.
void nameAsWritten(llvm::Function &function, const Sources &sources,
                   StringRef text);

/// Gives lasting names to those that have none, so that no number shifts.
void nameTheRest(llvm::Function &function, unsigned &count);

/// Without locations, and without the numbers of metadata and attribute groups,
/// which shift too.
std::string printWithoutNumbers(const llvm::Value &value);

/// Some functions, printed one after another in that way.
struct PrintedFunctions {
  explicit PrintedFunctions(ArrayRef<llvm::Function *> functions);

  std::string text;
  /// Lines count from 0.
  llvm::DenseMap<const llvm::Instruction *, uint32_t> lines;
};

} // namespace llvmlsp
