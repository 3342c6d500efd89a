#include "Target/TargetLayout.h"

#include "llvm/IR/Module.h"

namespace llvmlsp {

static llvm::Triple tripleOf(const Target &target) {
  return llvm::Triple(llvm::Triple::normalize(target.triple));
}

llvm::DataLayout dataLayoutOf(const Target &target) {
  llvm::Triple triple = tripleOf(target);
  // Triton's pointers to shared, constant and local memory have 32 bits.
  return llvm::DataLayout(triple.computeDataLayout(
      target.isTriton && triple.isNVPTX() ? "shortptr" : ""));
}

void setTripleAndLayout(llvm::Module &module, const Target &target) {
  module.setTargetTriple(tripleOf(target));
  if (module.getDataLayoutStr().empty())
    module.setDataLayout(dataLayoutOf(target));
}

} // namespace llvmlsp
