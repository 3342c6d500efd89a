// Compiling a module of one small function, given as LLVM IR, with a real
// backend. Each of these forks, so none can end the calling process.
#pragma once

#include "Findings/Probe.h"
#include "Platform/Forked.h"

namespace llvmlsp {

struct CompileResult {
  Forked::Ending ending = Forked::Finished;
  /// Empty if it compiled. A backend's death counts as one.
  std::vector<BackendError> errors;

  bool compiles() const { return errors.empty(); }
};

/// What is done to the module first.
enum class Variation : uint8_t {
  None,
  /// What it asks about is taken out, which tells whether that is to blame.
  WithoutSubject,
  /// It goes through `opt -O2`, which expands some intrinsics.
  Optimised,
  /// Its arithmetic gets the flag `afn`.
  Approximated,
};

/// Down to an object, or to assembly where the target has no assembler.
CompileResult tryCompiling(StringRef ir, const Target &target,
                           Variation variation = Variation::None);
/// The same, with `replacement` in the place of each `word` of its asm.
CompileResult tryRespelling(StringRef ir, const Target &target, StringRef word,
                            StringRef replacement);

/// Whether all of them compile at -O0, as one module for each target.
bool compileJointly(ArrayRef<ProbeQuery> probes);

/// One for each, which is empty unless it wants a reading.
std::vector<AsmReading> readJointly(ArrayRef<ProbeQuery> probes);

/// Of all of the modules as one.
std::optional<std::string> assemblyOfAll(ArrayRef<StringRef> modules,
                                         const Target &target);

/// The module's assembly, with its inline asm between two `kAsmMarker`s.
std::optional<std::string> assemblyAround(StringRef ir, const Target &target);
constexpr StringRef kAsmMarker = "/*mlir-llvm-lsp*/";

/// The function's inline asm with its operands filled in, if that can be done.
std::optional<std::string> expandAsm(StringRef ir, const Target &target);
/// What the target's assembler makes of it. Empty if that cannot be told.
AsmReading readAsm(StringRef ir, const Target &target);

} // namespace llvmlsp
