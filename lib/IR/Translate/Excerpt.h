#pragma once

#include "Base/Basics.h"

#include "llvm/IR/ModuleSlotTracker.h"

namespace llvm {
class GlobalValue;
class Instruction;
} // namespace llvm

namespace llvmlsp {

/// Short pieces of a module's LLVM IR. Attribute groups are spelt out, since
/// their numbers mean nothing outside the module's text.
class Excerpts {
public:
  explicit Excerpts(const llvm::Module *module)
      : module(module), slots(module) {}

  std::string ofInstructions(ArrayRef<const llvm::Instruction *> instructions);
  /// The instruction that defines it, or its type and spelling as an operand.
  std::string ofValue(const llvm::Value &value);
  /// With its initializer, or the start of its body.
  std::string ofGlobal(const llvm::GlobalValue &global);
  std::string ofSignature(const llvm::GlobalValue &global);
  std::string ofModuleHeader() const;

private:
  std::string print(const llvm::Value &value);

  const llvm::Module *module;
  llvm::ModuleSlotTracker slots;
};

/// Cuts long lines and a long text, with a visible mark.
std::string shortened(StringRef text);

} // namespace llvmlsp
