#pragma once

#include "Analysis/Call.h"
#include "Rules/OpEdits.h"
#include "Target/CLibrary.h"

namespace llvmlsp {

/// Whether the declared result is C's, or is dropped where that does no harm.
bool admitsResult(const CTypes &types, const CPrototype &prototype,
                  mlir::LLVM::LLVMFuncOp function);

/// Gives a declaration C's prototype, and converts the values at its calls.
class PrototypeFix {
public:
  /// There are no edits if that part of the fix cannot be made.
  using Edits = std::optional<std::vector<TextEdit>>;

  /// Returns nothing if the right type is not known.
  static std::optional<PrototypeFix> of(const Source &source,
                                        const CTypes &types,
                                        const CPrototype &prototype,
                                        mlir::LLVM::LLVMFuncOp function);

  std::string title() const;
  Edits redeclare() const;
  Edits adapt(const Call &call, FreshNames &names) const;

  const Source &source;
  const CTypes &types;
  const CPrototype &prototype;
  mlir::Operation *declaration;
  mlir::LLVM::LLVMFunctionType wrong, right;

private:
  std::string spellParameter(unsigned index) const;
  Edits adaptArguments(const Call &call, FreshNames &names) const;
  Edits adaptResult(const Call &call, FreshNames &names) const;
};

} // namespace llvmlsp
