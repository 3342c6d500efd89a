#include "Rules/ParamAttr/Parameter.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvmlsp {

using namespace mlir;

static std::optional<Signature> signatureOfFunction(Operation *op) {
  auto attr = op->getAttrOfType<TypeAttr>("function_type");
  if (!attr)
    return std::nullopt;
  if (!isa<LLVM::LLVMFuncOp>(op)) {
    auto type = dyn_cast<FunctionType>(attr.getValue());
    if (!type)
      return std::nullopt;
    return Signature{type.getInputs(), type.getResults()};
  }
  auto type = dyn_cast<LLVM::LLVMFunctionType>(attr.getValue());
  if (!type)
    return std::nullopt;
  bool isVoid = isa<LLVM::LLVMVoidType>(type.getReturnType());
  return Signature{type.getParams(), type.getReturnTypes().drop_front(isVoid)};
}

std::optional<Signature> signatureOf(Operation *op) {
  if (isa<FunctionOpInterface>(op))
    return signatureOfFunction(op);
  if (!isa<ArgAndResultAttrsOpInterface>(op))
    return std::nullopt;
  bool startsWithCallee = isa<CallOpInterface>(op) &&
                          op->getNumOperands() > 0 && !op->getAttr("callee");
  return Signature{TypeRange(op->getOperands()).drop_front(startsWithCallee),
                   op->getResultTypes()};
}

SmallVector<Parameter, 4> parametersOf(Operation *op) {
  auto holder = dyn_cast<ArgAndResultAttrsOpInterface>(op);
  if (!holder || (!holder.getArgAttrsAttr() && !holder.getResAttrsAttr()))
    return {};
  std::optional<Signature> signature = signatureOf(op);
  if (!signature)
    return {};

  SmallVector<Parameter, 4> found;
  auto add = [&](ArrayAttr list, TypeRange types, bool isResult) {
    for (unsigned i = 0; list && i < list.size() && i < types.size(); ++i)
      if (auto attrs = dyn_cast<DictionaryAttr>(list[i]);
          attrs && !attrs.empty())
        found.push_back({op, isResult, i, types[i], attrs});
  };
  add(holder.getArgAttrsAttr(), signature->arguments, /*isResult=*/false);
  add(holder.getResAttrsAttr(), signature->results, /*isResult=*/true);
  return found;
}

void removeAttr(Parameter &parameter, StringRef name) {
  MLIRContext *context = parameter.op->getContext();
  NamedAttrList attrs(parameter.attrs);
  attrs.erase(name);
  parameter.attrs = attrs.getDictionary(context);

  auto holder = cast<ArgAndResultAttrsOpInterface>(parameter.op);
  auto list = llvm::to_vector(parameter.isResult ? holder.getResAttrsAttr()
                                                 : holder.getArgAttrsAttr());
  list[parameter.index] = parameter.attrs;
  if (parameter.isResult)
    holder.setResAttrsAttr(ArrayAttr::get(context, list));
  else
    holder.setArgAttrsAttr(ArrayAttr::get(context, list));
}

bool isSized(Type type) {
  return isMadeOf(type, [](Type leaf) {
    return LLVM::isCompatibleType(leaf) &&
           !isa<LLVM::LLVMVoidType, LLVM::LLVMFunctionType, LLVM::LLVMLabelType,
                LLVM::LLVMMetadataType, LLVM::LLVMTokenType>(leaf);
  });
}

} // namespace llvmlsp
