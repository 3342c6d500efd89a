#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ModuleSlotTracker.h"

#include <map>

namespace llvm {
class Function;
class GlobalValue;
class Instruction;
} // namespace llvm

namespace llvmlsp {

/// Short pieces of a module's LLVM IR. Attribute groups are spelt out, since
/// their numbers mean nothing outside the module's text.
class Excerpts {
public:
  explicit Excerpts(const llvm::Module *module)
      : module(module), slots(module, /*ShouldInitializeAllMetadata=*/false) {}

  std::string ofInstructions(ArrayRef<const llvm::Instruction *> instructions);
  /// Returns the instruction that defines the value, or its type and spelling
  /// as an operand.
  std::string ofValue(const llvm::Value &value);
  /// Returns the global with its initializer, or with the start of its body.
  std::string ofGlobal(const llvm::GlobalValue &global);
  std::string ofSignature(const llvm::GlobalValue &global);
  std::string ofModuleHeader() const;

private:
  /// A function is printed once, and its instructions are cut from that text.
  struct Printout {
    std::string text;
    llvm::DenseMap<const llvm::Instruction *, Range> instructions;
  };
  const Printout &printoutOf(const llvm::Function &function);

  const llvm::Module *module;
  llvm::ModuleSlotTracker slots;
  std::map<const llvm::Function *, Printout> printouts;
};

/// Cuts long lines and a long text, with a visible mark.
std::string shortened(StringRef text);

} // namespace llvmlsp
