#pragma once

#include "Base/Basics.h"

#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {

/// LLVM IR or bitcode as a module, with the map from its parts back to lines.
class IrFile {
public:
  /// `bytes` must outlive this object.
  IrFile(const std::string &bytes, llvm::LLVMContext &context);

  /// The module is null if it cannot be read. `error` then says why.
  std::unique_ptr<llvm::Module> module;
  llvm::SMDiagnostic error;

  /// Returns the line of an instruction or a global, counted from 1. In bitcode
  /// it is always 0.
  unsigned lineOf(const llvm::Value &value) const;
  /// Keeps only what is defined on these lines, and declarations of what that
  /// uses.
  void keepOnly(unsigned firstLine, unsigned lastLine);
  /// Returns the first instruction or global whose text holds `excerpt`, or
  /// null. Messages quote IR, and that is all that they say of the place.
  const llvm::Value *find(StringRef excerpt) const;

private:
  llvm::AsmParserContext places;
  llvm::StringMap<unsigned> definitions;
};

} // namespace llvmlsp
