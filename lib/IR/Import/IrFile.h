#pragma once

#include "Base/Basics.h"

#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {

/// LLVM IR or bitcode as a module, and the way from its parts back to lines.
class IrFile {
public:
  /// `bytes` must outlive this.
  IrFile(const std::string &bytes, llvm::LLVMContext &context);

  /// Null if `error` says why not.
  std::unique_ptr<llvm::Module> module;
  llvm::SMDiagnostic error;

  /// Of an instruction or a global. Lines count from 1; bitcode has only 0.
  unsigned lineOf(const llvm::Value &value) const;
  /// Leaves what is defined on these lines, and declarations of what that uses.
  void keepOnly(unsigned firstLine, unsigned lastLine);
  /// The first instruction or global whose text holds `excerpt`, or null.
  /// Messages quote IR, and that is all that they say of the place.
  const llvm::Value *find(StringRef excerpt) const;

private:
  llvm::AsmParserContext places;
  llvm::StringMap<unsigned> definitions;
};

} // namespace llvmlsp
