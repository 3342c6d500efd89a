#include "Rules/Link/Interface.h"

#include "Parse/Errors.h"
#include "Rules/Memo.h"

namespace llvmlsp {

using namespace mlir;

/// The rest of a larger aggregate is not compared.
constexpr size_t kMostScalars = 64;

static void addScalars(Type type, Layout &layout,
                       std::vector<PassedScalar> &scalars) {
  if (scalars.size() == kMostScalars || isa<LLVM::LLVMVoidType>(type))
    return;
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type)) {
    for (Type field : record.getBody())
      addScalars(field, layout, scalars);
    return;
  }
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    for (uint64_t index = 0; index < array.getNumElements(); ++index) {
      size_t before = scalars.size();
      addScalars(array.getElementType(), layout, scalars);
      if (scalars.size() == before)
        break;
    }
    return;
  }
  // These are whole bytes, since C's `bool` is either an `i1` or an `i8`.
  uint32_t bits = 8 * layout.accessSizeOf(type).value_or(0);
  scalars.push_back({bits == 0                          ? PassedScalar::Other
                     : type.isInteger()                 ? PassedScalar::Integer
                     : isa<LLVM::LLVMPointerType>(type) ? PassedScalar::Pointer
                     : isa<VectorType>(type)            ? PassedScalar::Vector
                     : type.isFloat()                   ? PassedScalar::Float
                                                        : PassedScalar::Other,
                     bits});
}

static PassedValue passedValueOf(Type type, DictionaryAttr attrs,
                                 ModuleFacts &facts) {
  PassedValue value = {printed(type)};
  addScalars(type, facts.layout, value.scalars);
  value.heedsExtension =
      type.isInteger() &&
      !facts.library.types
           .extensionOf({CType::Integer, type.getIntOrFloatBitWidth()})
           .empty();
  for (auto [form, name] : llvm::enumerate(kFormAttributes))
    if (Attribute attribute = attrs ? attrs.get(name) : nullptr) {
      value.form = static_cast<PassedValue::Form>(form);
      if (auto pointee = dyn_cast<TypeAttr>(attribute))
        value.bytes = facts.layout.sizeOf(pointee.getValue()).value_or(0);
    }
  return value;
}

std::optional<SymbolInterface> interfaceOf(RuleContext &context,
                                           Operation *op) {
  if (!isa<LLVM::LLVMFuncOp, LLVM::GlobalOp>(op))
    return std::nullopt;
  ModuleFacts &facts = context.memo.factsAround(op, context.targets);
  const CTypes &types = facts.library.types;
  SymbolInterface symbol = {.name = SymbolTable::getSymbolName(op).str(),
                            .pointerBits = types.pointerBits};
  if (auto global = dyn_cast<LLVM::GlobalOp>(op)) {
    symbol.kind = global.getThreadLocal_() ? SymbolInterface::ThreadLocal
                                           : SymbolInterface::Global;
    symbol.value = passedValueOf(global.getType(), /*attrs=*/nullptr, facts);
    symbol.value.bytes = facts.layout.sizeOf(global.getType()).value_or(0);
    symbol.type = symbol.value.type;
    return symbol;
  }
  auto function = cast<LLVM::LLVMFuncOp>(op);
  LLVM::LLVMFunctionType type = function.getFunctionType();
  symbol.type = printed(type);
  for (auto [index, parameter] : llvm::enumerate(type.getParams()))
    symbol.parameters.push_back(
        passedValueOf(parameter, function.getArgAttrDict(index), facts));
  symbol.value = passedValueOf(
      type.getReturnType(),
      function.getNumResults() > 0 ? function.getResultAttrDict(0) : nullptr,
      facts);
  symbol.isVariadic = type.isVarArg();
  symbol.convention = stringifyEnum(function.getCConv());
  symbol.toleratesSurplus = types.toleratesSurplus(function.getCConv());
  return symbol;
}

} // namespace llvmlsp
