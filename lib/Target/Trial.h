// Compiling a module of one small function, given as LLVM IR, with a real
// backend. Each of these forks, so none can end the calling process.
#pragma once

#include "lib/Target/Forked.h"
#include "lib/Target/Probe.h"

namespace llvmlsp {

struct Trial {
  Forked::Ending ending = Forked::Finished;
  /// Empty if it compiled. A backend's death counts as one.
  std::vector<BackendError> errors;

  bool compiles() const { return errors.empty(); }
};

/// Down to an object, or to assembly where the target has no assembler.
Trial tryCompiling(StringRef ir, const ModuleTarget &target);
/// The same without the inline asm, which tells whether that is to blame.
Trial tryCompilingWithoutAsm(StringRef ir, const ModuleTarget &target);

/// The function's inline asm with its operands filled in, if that can be done.
std::optional<std::string> expandAsm(StringRef ir, const ModuleTarget &target);

/// Those of `names` that are not registers of the target, with any features.
std::vector<UnknownClobber> findUnknownClobbers(ArrayRef<std::string> names,
                                                const ModuleTarget &target);

} // namespace llvmlsp
