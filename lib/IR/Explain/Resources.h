#pragma once

#include "Explain/Remarks.h"
#include "Translate/ReadyModule.h"

namespace llvmlsp {

struct Compiled {
  /// The resources of each function that has a source.
  std::vector<Resources> functions;
  std::string assembly;
};

/// Runs the backend, which may end the process. `listener` is the context's,
/// and also gets the remarks on the machine code. LLVM knows no figure for
/// NVPTX.
Compiled measureResources(ReadyModule &ready, const BackendDriver &driver,
                          const LineTable &lines, RemarkListener &listener);

} // namespace llvmlsp
