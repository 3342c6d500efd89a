#pragma once

#include "llvm/IR/Attributes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"

#include <optional>

namespace llvmlsp {

/// What LLVM declares of its intrinsics.
class IntrinsicFacts {
public:
  llvm::AttributeList attributesOf(llvm::Intrinsic::ID intrinsic);

private:
  /// The context is created on demand, since most code calls no intrinsic.
  std::optional<llvm::LLVMContext> context;
  llvm::FunctionType *type = nullptr;
};

} // namespace llvmlsp
