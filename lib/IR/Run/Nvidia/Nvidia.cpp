#include "Run/Nvidia/Nvidia.h"

#include "llvm/IR/Intrinsics.h"

namespace llvmlsp::run {

using namespace llvm;

static Builtin askFinders(ArrayRef<Builtin (*)(Opcode &)> finders,
                          const Opcode &whole) {
  for (auto find : finders) {
    Opcode opcode = whole;
    if (Builtin builtin = find(opcode); builtin && opcode.isSpent())
      return builtin;
  }
  return nullptr;
}

Builtin findNvidiaIntrinsic(StringRef name, const Function &declaration) {
  return askFinders({findNvidiaRegister, findNvidiaBarrier,
                     findNvidiaWarpOperation, findNvidiaAccess,
                     findNvidiaArithmetic, findNvidiaConversion,
                     findNvidiaBitOperation, findNvidiaCopy, findNvidiaMbarrier,
                     findNvidiaControl},
                    {name, declaration});
}

Builtin findNvidiaOperation(const Function &declaration) {
  StringRef name = declaration.getName();
  if (name.consume_front("llvm.run.ptx."))
    return askFinders({findNvidiaCopy, findNvidiaMbarrier, findNvidiaControl},
                      {name, declaration});
  Intrinsic::ID id = declaration.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic)
    return findInLibdevice(declaration);
  name = Intrinsic::getBaseName(id);
  return name.consume_front("llvm.nvvm.")
             ? findNvidiaIntrinsic(name, declaration)
             : nullptr;
}

} // namespace llvmlsp::run
