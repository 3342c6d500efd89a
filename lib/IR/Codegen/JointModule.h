// Makes one module of many probes, so that a backend is set up only once.
#pragma once

#include "Base/Basics.h"

#include <memory>
#include <vector>

namespace llvm {
class CallInst;
class InlineAsm;
class LLVMContext;
class Module;
} // namespace llvm

namespace llvmlsp {

struct JointModule {
  std::unique_ptr<llvm::Module> module;
  /// For each probe, its asm or null.
  std::vector<llvm::CallInst *> calls;
};

/// Ends the process if they cannot be read or linked, so call it in a child.
JointModule joinProbes(ArrayRef<StringRef> probes, llvm::LLVMContext &context);

const llvm::InlineAsm &statementOf(const llvm::CallInst &call);
/// Also gives it side effects, so that the backend keeps it.
void setAsm(llvm::CallInst &call, StringRef text, StringRef constraints);

} // namespace llvmlsp
