#include "Run/Amd/Amd.h"

#include "Run/Gpu/Barriers.h"

namespace llvmlsp::run {

Builtin findAmdOperation(const llvm::Function &declaration) {
  StringRef name = declaration.getName();
  if (!name.consume_front("llvm.amdgcn."))
    return nullptr;
  if (name == "s.barrier")
    return blockBarrier({});
  if (name == "workitem.id.x")
    return [](const BuiltinCall &call) {
      call.result.set(Grid::of(call.machine).threadPlace().x);
    };
  return nullptr;
}

} // namespace llvmlsp::run
