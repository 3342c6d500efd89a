// This file reports param-attr-value: a value that the attribute cannot have.

#include "llvm/IR/Value.h"

#include "Parse/Errors.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

namespace llvmlsp {

using namespace mlir;
using LlvmAttr = llvm::Attribute;
using Fault = std::optional<std::string>;

namespace {

/// MLIR spells only `captures(none)`, and that as a unit attribute.
bool isUnit(const KnownAttr &known) {
  return LlvmAttr::isEnumAttrKind(known.kind) ||
         known.kind == LlvmAttr::Captures;
}

bool isAlignment(const KnownAttr &known) {
  return known.kind == LlvmAttr::Alignment ||
         known.kind == LlvmAttr::StackAlignment;
}

/// Returns the number as the translator reads it: signed, whatever its type.
std::optional<int64_t> numberIn(Attribute value) {
  auto integer = dyn_cast<IntegerAttr>(value);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

Fault bytesFault(const KnownAttr &known, Attribute value) {
  std::optional<int64_t> bytes = numberIn(value);
  if (!bytes || isa<BoolAttr>(value))
    return "needs a number of bytes, as in '" + known.name.str() + " = 8'";
  std::string got = "is " + std::to_string(*bytes) + ", but LLVM needs ";
  if (!isAlignment(known))
    return *bytes > 0 ? Fault() : got + "at least one byte";
  if (*bytes <= 0 || !llvm::isPowerOf2_64(*bytes))
    return got + "a power of two";
  if (static_cast<uint64_t>(*bytes) > llvm::Value::MaximumAlignment)
    return got + "at most " + std::to_string(llvm::Value::MaximumAlignment);
  return std::nullopt;
}

Fault pointeeFault(const Parameter &parameter, const KnownAttr &known,
                   Attribute value) {
  auto attr = dyn_cast<TypeAttr>(value);
  if (!attr)
    return "needs the type that is pointed to, as in '" + known.name.str() +
           " = i32'";
  // Lowering converts the type along with the op.
  if (!LLVM::isCompatibleType(attr.getValue()))
    return isa<LLVM::LLVMDialect>(parameter.op->getDialect())
               ? "needs an LLVM type, not " + printed(attr.getValue())
               : Fault();
  bool needsSize =
      known.kind != LlvmAttr::ElementType && known.kind != LlvmAttr::StructRet;
  if (needsSize && !isSized(attr.getValue()))
    return "needs a type that has a size, which " + printed(attr.getValue()) +
           " has not";
  return std::nullopt;
}

Fault rangeFault(const Parameter &parameter, Attribute value) {
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(value);
  if (!range)
    return "needs bounds, as in 'llvm.range = #llvm.constant_range<i32, 0, "
           "10>'";
  unsigned width = range.getLower().getBitWidth();
  auto type = dyn_cast<IntegerType>(getElementTypeOrSelf(parameter.type));
  if (type && type.getWidth() != width)
    return "has bounds of type i" + std::to_string(width) +
           ", but LLVM needs those of the value, " + printed(type);
  if (range.getLower() == range.getUpper() && !range.getLower().isZero())
    return "has equal bounds, which LLVM refuses; the upper one is excluded";
  return std::nullopt;
}

void addFixes(Finding &finding, const KnownAttr &known, Attribute value,
              const AttributeText &text) {
  if (text.removal.empty())
    return;
  std::optional<int64_t> number = numberIn(value);
  Range assignment = {text.name.end, text.range.end};
  // `= false` means the opposite of the bare name.
  if (isUnit(known) && number != 0) {
    finding.offer("Remove the value", {TextEdit::remove(assignment)});
    finding.fixes.back().isCertain = number.has_value();
    return;
  }
  if (isAlignment(known) && number > 0) {
    // The largest alignment that such an address is sure to have.
    std::string bytes =
        std::to_string(llvm::MinAlign(*number, llvm::Value::MaximumAlignment));
    finding.offer("Change the alignment to " + bytes,
                  {{assignment, " = " + bytes}});
  }
  if (!decidesPassing(known))
    offerRemoval(finding, known.name, text);
}

} // namespace

Fault valueFault(const Parameter &parameter, const KnownAttr &known,
                 Attribute value) {
  if (isUnit(known))
    return isa<UnitAttr>(value)
               ? Fault()
               : "takes no value, and does not translate with one; write the "
                 "name alone, or leave it out";
  if (LlvmAttr::isIntAttrKind(known.kind))
    return bytesFault(known, value);
  if (LlvmAttr::isTypeAttrKind(known.kind))
    return pointeeFault(parameter, known, value);
  return rangeFault(parameter, value);
}

void checkAttrValue(RuleContext &context, Parameter &parameter,
                    const KnownAttr &known) {
  Attribute value = parameter.attrs.get(known.name);
  Fault fault = valueFault(parameter, known, value);
  if (!fault)
    return;
  AttributeText text = textOf(context.source, parameter, known.name);
  bool isAliased = !text.range.contains(text.value);
  Finding &finding =
      context.report(Code::ParamAttrValue, isAliased ? text.value : text.range,
                     "'" + known.name + "' " + *fault);
  if (isAliased || text.isInAlias)
    finding.note(isAliased ? text.range
                           : context.source.nameRange(parameter.op),
                 "the alias is used here");
  addFixes(finding, known, value, text);
  dropAttr(context, parameter, known.name);
}

} // namespace llvmlsp
