#include "Analysis/Call.h"

#include "Analysis/Fields.h"

namespace llvmlsp {

using namespace mlir;

std::optional<Call> Call::of(Operation *op, SymbolTableCollection &symbols) {
  FlatSymbolRefAttr name;
  OperandRange values = op->getOperands();
  if (auto call = dyn_cast<LLVM::CallOp>(op)) {
    name = call.getCalleeAttr();
    values = call.getCalleeOperands();
  } else if (auto invoke = dyn_cast<LLVM::InvokeOp>(op)) {
    name = invoke.getCalleeAttr();
    values = invoke.getCalleeOperands();
  } else {
    return std::nullopt;
  }
  if (name ? name.getValue().starts_with("llvm.") : values.empty())
    return std::nullopt;

  // An indirect call's first operand is the function's address.
  Call call = {cast<CallOpInterface>(op),
               name
                   ? symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(op, name)
                   : nullptr,
               op->getOpOperands().take_front(values.size()).drop_front(!name)};
  if (call.callee && call.arguments.size() < call.callee.getNumArguments())
    return std::nullopt;
  return call;
}

uint32_t Call::fieldOf(const OpOperand &argument) const {
  return fieldNumber(CallOpInterface(op).getArgOperands().getTypes(),
                     indexOf(argument), {});
}

bool Call::hasAttr(unsigned index, StringRef name) const {
  return llvm::any_of(ArrayRef<Operation *>{op, callee}, [&](Operation *each) {
    DictionaryAttr attrs = each ? argumentAttrs(each, index) : nullptr;
    return attrs && attrs.contains(name);
  });
}

DictionaryAttr argumentAttrs(Operation *op, size_t index) {
  auto holder = dyn_cast<ArgAndResultAttrsOpInterface>(op);
  ArrayAttr list = holder ? holder.getArgAttrsAttr() : nullptr;
  return list && index < list.size() ? dyn_cast<DictionaryAttr>(list[index])
                                     : nullptr;
}

} // namespace llvmlsp
