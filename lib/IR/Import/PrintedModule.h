#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/AsmParser/LLToken.h"
#include "llvm/IR/Module.h"

namespace llvmlsp {

/// A token of LLVM's syntax. A keyword includes the parentheses that touch it,
/// as in `addrspace(1)`.
struct IrWord {
  std::string text;
  llvm::lltok::Kind kind;

  /// A word that is not a keyword is a type, a literal or the name of a global.
  bool isKeyword() const;
};

/// What LLVM prints for each global and instruction of a module.
class PrintedModule {
public:
  explicit PrintedModule(const llvm::Module &module);

  /// Returns the words of an instruction, a global or the header of a function.
  /// Punctuation is left out, and so is whatever depends on numbering: local
  /// names, and references to metadata and attribute groups.
  std::vector<IrWord> wordsOf(const llvm::Value &value) const;

private:
  std::string text;
  /// The offsets at which each value's text begins and ends.
  llvm::DenseMap<const llvm::Value *, std::pair<size_t, size_t>> extents;
};

} // namespace llvmlsp
