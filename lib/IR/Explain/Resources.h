#pragma once

#include "Explain/Remarks.h"
#include "Translate/ReadyModule.h"

namespace llvmlsp {

struct Compiled {
  /// For each function that has a source.
  std::vector<Resources> functions;
  std::string assembly;
};

/// Runs the backend, which may end the process. `listener` is the context's.
/// LLVM knows no figure for NVPTX.
Compiled measureResources(ReadyModule &ready, const BackendDriver &driver,
                          const RemarkListener &listener);

} // namespace llvmlsp
