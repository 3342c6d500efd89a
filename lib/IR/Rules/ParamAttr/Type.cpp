// This file reports param-attr-type: an attribute on a type, or in a position,
// that cannot have it.

#include "Parse/Errors.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {

using namespace mlir;
using LlvmAttr = llvm::Attribute;

namespace {

/// All that LLVM's rules for attributes ask of a type.
enum Shape : uint8_t { Pointer, Integer, Pointers, Integers, Floats, Other };

Shape shapeOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  Type scalar = vector ? vector.getElementType() : type;
  if (isa<LLVM::LLVMPointerType>(scalar))
    return vector ? Pointers : Pointer;
  if (isa<IntegerType>(scalar))
    return vector ? Integers : Integer;
  return isa<FloatType>(scalar) ? Floats : Other;
}

bool llvmAllows(LlvmAttr::AttrKind kind, Shape shape) {
  static const auto refused = [] {
    llvm::LLVMContext context;
    llvm::Type *pointer = llvm::PointerType::getUnqual(context);
    llvm::Type *integer = llvm::Type::getInt32Ty(context);
    auto mask = [](llvm::Type *type) {
      return llvm::AttributeFuncs::typeIncompatible(type, {});
    };
    return std::array{mask(pointer),
                      mask(integer),
                      mask(llvm::FixedVectorType::get(pointer, 2)),
                      mask(llvm::FixedVectorType::get(integer, 2)),
                      mask(llvm::Type::getFloatTy(context)),
                      mask(llvm::StructType::get(context))};
  }();
  return !refused[shape].contains(kind);
}

/// MLIR is stricter than LLVM about vectors and results, but looks only at
/// functions.
bool mlirAllows(const Parameter &parameter, const KnownAttr &known) {
  if (!isa<FunctionOpInterface>(parameter.op))
    return true;
  MLIRContext *context = parameter.op->getContext();
  // The value is another rule's concern, so this one is of the right kind.
  Builder builder(context);
  Attribute value = builder.getUnitAttr();
  if (LlvmAttr::isTypeAttrKind(known.kind))
    value = TypeAttr::get(builder.getI8Type());
  else if (LlvmAttr::isIntAttrKind(known.kind) &&
           known.kind != LlvmAttr::Captures)
    value = builder.getI64IntegerAttr(1);

  NamedAttribute attr(known.name, value);
  auto *dialect = context->getOrLoadDialect<LLVM::LLVMDialect>();
  ErrorCollector ignored(context);
  return succeeded(parameter.isResult
                       ? dialect->verifyRegionResultAttribute(
                             parameter.op, 0, parameter.index, attr)
                       : dialect->verifyRegionArgAttribute(
                             parameter.op, 0, parameter.index, attr));
}

bool callsIntrinsic(Operation *op) {
  if (!isa<CallOpInterface>(op))
    return !isa<FunctionOpInterface>(op);
  auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  return callee && callee.getValue().starts_with("llvm.");
}

std::optional<std::string> returnedFault(const Parameter &parameter) {
  TypeRange results = signatureOf(parameter.op)->results;
  if (results.empty())
    return "needs a result, and there is none";
  // Vectors of one size convert to each other, and lowering packs several
  // results.
  Type result = results.front();
  if (result == parameter.type || results.size() > 1 ||
      !LLVM::isCompatibleType(result) ||
      !LLVM::isCompatibleType(parameter.type) ||
      (isa<VectorType>(result) && isa<VectorType>(parameter.type)))
    return std::nullopt;
  return "is on an argument of type " + printed(parameter.type) +
         ", but the result has type " + printed(result);
}

std::optional<std::string> positionFault(const Parameter &parameter,
                                         const KnownAttr &known) {
  switch (known.kind) {
  case LlvmAttr::ElementType:
    if (!callsIntrinsic(parameter.op))
      return "applies only in a call to an intrinsic";
    return std::nullopt;
  case LlvmAttr::StructRet:
    if (parameter.index > 1)
      return "applies only to the first or second argument";
    if (isa<FunctionOpInterface>(parameter.op) &&
        !signatureOf(parameter.op)->results.empty())
      return "applies only in a function that returns nothing";
    return std::nullopt;
  case LlvmAttr::InAlloca:
    // An invoke's operands go on after its arguments.
    if (!isa<LLVM::InvokeOp>(parameter.op) &&
        parameter.index + 1 != signatureOf(parameter.op)->arguments.size())
      return "applies only to the last argument";
    return std::nullopt;
  case LlvmAttr::Returned:
    return returnedFault(parameter);
  default:
    return std::nullopt;
  }
}

} // namespace

std::optional<std::string> misplacement(const Parameter &parameter,
                                        const KnownAttr &known) {
  constexpr llvm::StringLiteral notOnResult =
      "applies to arguments, not to a result";
  if (parameter.isResult && !LlvmAttr::canUseAsRetAttr(known.kind))
    return notOnResult.str();

  Shape shape = shapeOf(parameter.type);
  bool fitsLlvm =
      llvmAllows(known.kind, shape) || !LLVM::isCompatibleType(parameter.type);
  if (fitsLlvm && mlirAllows(parameter, known))
    return positionFault(parameter, known);

  bool takesPointer = llvmAllows(known.kind, Pointer);
  if (takesPointer && llvmAllows(known.kind, Integer) && parameter.isResult)
    return notOnResult.str();
  return std::string("applies to ") +
         (takesPointer ? "a pointer" : "an integer") + ", not to " +
         printed(parameter.type);
}

void checkAttrType(RuleContext &context, Parameter &parameter,
                   const KnownAttr &known) {
  std::optional<std::string> fault = misplacement(parameter, known);
  if (!fault)
    return;
  AttributeText text = textOf(context.source, parameter, known.name);
  Finding &finding =
      context.report(Code::ParamAttrType, text.range,
                     "'" + known.name + "' " + *fault +
                         ", so it does not translate; remove it");
  if (text.isInAlias)
    finding.note(context.source.nameRange(parameter.op),
                 "the alias is used here");
  offerRemoval(finding, known.name, text);
  for (Fix &fix : finding.fixes)
    fix.isCertain = !decidesPassing(known);
  dropAttr(context, parameter, known.name);
}

} // namespace llvmlsp
