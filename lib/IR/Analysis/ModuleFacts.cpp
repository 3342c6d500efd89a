#include "Analysis/ModuleFacts.h"

#include "Target/TargetLayout.h"

namespace llvmlsp {

ModuleFacts::ModuleFacts(const Target &target, bool hasBackend,
                         std::optional<llvm::DataLayout> own)
    : triple(llvm::Triple::normalize(target.triple)), written(std::move(own)),
      native(hasBackend ? std::optional(dataLayoutOf(target)) : std::nullopt),
      layout(native.value_or(
          written.value_or(llvm::DataLayout("i64:64-i128:128-f80:128")))),
      translatorLayout(written.value_or(llvm::DataLayout())),
      library(triple, layout.data.getPointerSizeInBits()) {}

} // namespace llvmlsp
