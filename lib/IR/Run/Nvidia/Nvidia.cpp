#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

Builtin findNvidiaOperation(const llvm::Function &declaration) {
  StringRef name = declaration.getName();
  if (!name.consume_front("llvm.nvvm."))
    return nullptr;
  for (auto find : {findNvidiaRegister, findNvidiaBarrier})
    if (Builtin builtin = find(name))
      return builtin;
  return nullptr;
}

} // namespace llvmlsp::run
