// The one place that sets up and runs one of LLVM's backends.
#pragma once

#include "Base/Target.h"
#include "Findings/Probe.h"

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallInst;
class MachineFunction;
class MachineInstr;
class Module;
class raw_pwrite_stream;
class TargetMachine;
class TargetSubtargetInfo;
} // namespace llvm

namespace llvmlsp {

struct BackendOptions {
  unsigned optLevel = 2;
  std::optional<llvm::Reloc::Model> relocation = {};
  /// If false, inline asm is printed with its operands filled in, and the
  /// assembler never sees it.
  bool parsesInlineAsm = true;
};

/// The `srcloc` is a number on an asm call, by which errors name it.
void setSrcloc(llvm::CallInst &statement, uint64_t srcloc);
/// Returns 0 unless the instruction is asm that has a `srcloc`.
uint64_t srclocOf(const llvm::MachineInstr &instruction);

struct ErrorOrigin {
  /// This is 0 unless the error names an asm statement.
  uint64_t srcloc = 0;
  /// The error is about that statement's operands, and not from the assembler.
  bool isInOperands = false;
};

/// Callbacks that are told what a backend does. Any member may be null.
struct BackendListener {
  /// Gets each function after its last pass, and may still change it.
  function_ref<void(llvm::MachineFunction &)> beforeFunction = {};
  function_ref<void(const llvm::MachineFunction &)> afterFunction = {};
  function_ref<void(const llvm::MachineInstr &)> beforeInstruction = {};
  /// Gets the bytes of the assembly that the instruction became.
  function_ref<void(const llvm::MachineInstr &, Range)> afterInstruction = {};
  /// Without this member, the first error is a fatal one.
  function_ref<void(BackendError, ErrorOrigin)> onError = {};
};

/// A backend, set up for one target as `llc` or Triton would set it up. It can
/// compile any number of modules, and leaves no option of LLVM's changed.
///
/// Backends abort and crash on bad input, so compile only in `runInChild`.
class BackendDriver {
public:
  /// Fails if LLVM has no backend for the triple.
  static llvm::Expected<BackendDriver> create(const Target &target,
                                              BackendOptions options = {});
  BackendDriver(BackendDriver &&) noexcept;
  BackendDriver &operator=(BackendDriver &&) noexcept;
  ~BackendDriver();

  const Target &target() const { return ownTarget; }
  llvm::TargetMachine &machine() const { return *ownMachine; }
  /// Returns the subtarget of a function that has no attributes.
  const llvm::TargetSubtargetInfo &subtarget() const;

  std::string printAssembly(llvm::Module &module,
                            const BackendListener &listener = {}) const;
  /// Makes an object file and discards it, which brings out the errors that
  /// only encoding finds. A target without an assembler stops at assembly. It
  /// is an error, too, if the backend leaves out a function that is exported.
  void assemble(llvm::Module &module, const BackendListener &listener) const;

private:
  BackendDriver(Target target, std::unique_ptr<llvm::TargetMachine> machine);

  void emit(llvm::Module &module, llvm::CodeGenFileType type,
            llvm::raw_pwrite_stream &out,
            const BackendListener &listener) const;

  Target ownTarget;
  std::unique_ptr<llvm::TargetMachine> ownMachine;
};

} // namespace llvmlsp
