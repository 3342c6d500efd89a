#include "llvm/IR/Attributes.h"

#include "Queries/Completion/Topics.h"
#include "Target/DialectAttributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;
using LlvmAttr = llvm::Attribute;

Completions completeOpAttributes(StringRef op, MLIRContext &context) {
  using Dialect = LLVM::LLVMDialect;
  Completions found;
  if (op.ends_with("module"))
    for (StringRef name : moduleAttributeNames())
      found.push_back({name.str(), Completion::Key});
  if (op == "func.func")
    found.push_back(
        {Dialect::getEmitCWrapperAttrName().str(), Completion::Key});

  context.getOrLoadDialect(op.split('.').first);
  if (auto registered = RegisteredOperationName::lookup(op, &context))
    for (StringAttr name : registered->getAttributeNames())
      found.push_back({name.str(), Completion::Key, ("of " + op).str()});
  return found;
}

Completions completeFunctionAttributes() {
  Completions found;
  for (unsigned i = LlvmAttr::None + 1; i < LlvmAttr::EndAttrKinds; ++i)
    if (auto kind = static_cast<LlvmAttr::AttrKind>(i);
        LlvmAttr::canUseAsFnAttr(kind))
      found.push_back({LlvmAttr::getNameFromAttrKind(kind).str(),
                       Completion::Keyword,
                       LlvmAttr::isEnumAttrKind(kind) ? "" : "takes a value"});
  for (StringRef name : {"target-cpu", "target-features", "tune-cpu"})
    found.push_back({name.str(), Completion::Keyword, "takes a value"});
#define GET_ATTR_NAMES
#define ATTRIBUTE_STRBOOL(ENUM, NAME)                                          \
  found.push_back({#NAME, Completion::Keyword, "takes true or false"});
#include "llvm/IR/Attributes.inc"
  return found;
}

Completions completePredicates(StringRef op) {
  Completions found;
  bool isInteger = op == "llvm.icmp";
  unsigned last = isInteger ? LLVM::getMaxEnumValForICmpPredicate()
                            : LLVM::getMaxEnumValForFCmpPredicate();
  for (unsigned i = 0; i <= last; ++i)
    found.push_back(
        {(isInteger ? stringifyEnum(static_cast<LLVM::ICmpPredicate>(i))
                    : stringifyEnum(static_cast<LLVM::FCmpPredicate>(i)))
             .str()});
  return found;
}

} // namespace llvmlsp
