// Makes one module of many probes, so that a backend is set up only once.
#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <vector>

namespace llvm {
class InlineAsm;
class LLVMContext;
class MachineFunction;
class MachineInstr;
class Module;
} // namespace llvm

namespace llvmlsp {

/// Asm statements of one shape share one call, since a backend does not read
/// their text until it prints them. `addStatements` then gives each its own
/// instruction, with the very registers that it would get alone.
///
/// Probes are named by their positions in the constructor's list.
class JointModule {
public:
  /// The probes must have the same module asm. This ends the process if they
  /// cannot be read or linked, so call it in a child.
  explicit JointModule(ArrayRef<StringRef> probes);
  ~JointModule();

  llvm::Module &module() const { return *joined; }

  /// Makes the probes that are not asm as cheap to compile as they can be.
  void mergeAndSkipOptimisation();

  /// Call this for each function just before the backend prints it.
  void addStatements(llvm::MachineFunction &function);
  /// Returns the probe whose statement the instruction is, if any.
  std::optional<uint32_t> probeOf(const llvm::MachineInstr &instruction) const;
  /// Returns the probes that share the call with this `srcloc`.
  ArrayRef<uint32_t> probesAt(uint64_t srcloc) const;
  /// Returns null if the probe is not asm. The text may be another probe's.
  const llvm::InlineAsm *asmOf(uint32_t probe) const {
    return statements[probe].shared;
  }

private:
  struct Statement {
    const llvm::InlineAsm *shared = nullptr;
    std::string text = {};
  };

  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> joined;
  /// There is one statement for each probe.
  std::vector<Statement> statements;
  /// The probes of each call, whose `srcloc` is its position here plus one.
  std::vector<SmallVector<uint32_t, 1>> calls;
  llvm::DenseMap<const llvm::MachineInstr *, uint32_t> printing;
};

} // namespace llvmlsp
