#include "Analysis/IntrinsicFacts.h"

#include "llvm/IR/DerivedTypes.h"

namespace llvmlsp {

llvm::AttributeList
IntrinsicFacts::attributesOf(llvm::Intrinsic::ID intrinsic) {
  if (!type) {
    // The type is used only to size `range` attributes, but needs enough
    // parameters for any intrinsic.
    constexpr size_t kMostParameters = 512;
    llvm::Type *integer = llvm::Type::getInt64Ty(context.emplace());
    type = llvm::FunctionType::get(
        integer, std::vector(kMostParameters, integer), /*isVarArg=*/false);
  }
  return llvm::Intrinsic::getAttributes(*context, intrinsic, type);
}

} // namespace llvmlsp
