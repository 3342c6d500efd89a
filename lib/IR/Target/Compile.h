// Compiling a module of one small function, given as LLVM IR, with a real
// backend. Each of these forks, so none can end the calling process.
#pragma once

#include "Findings/Probe.h"
#include "Target/Forked.h"

namespace llvmlsp {

struct CompileResult {
  Forked::Ending ending = Forked::Finished;
  /// Empty if it compiled. A backend's death counts as one.
  std::vector<BackendError> errors;

  bool compiles() const { return errors.empty(); }
};

/// Down to an object, or to assembly where the target has no assembler.
CompileResult tryCompiling(StringRef ir, const Target &target);
/// The same without the inline asm, which tells whether that is to blame.
CompileResult tryCompilingWithoutAsm(StringRef ir, const Target &target);

/// The function's inline asm with its operands filled in, if that can be done.
std::optional<std::string> expandAsm(StringRef ir, const Target &target);

} // namespace llvmlsp
