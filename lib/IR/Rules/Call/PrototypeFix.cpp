#include "Rules/Call/PrototypeFix.h"

#include "Parse/Errors.h"
#include "Rules/Call/DeclarationText.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Returns the op that converts a value, or an empty string if none is sure to
/// keep its meaning. `inC` is one of the two types.
static StringRef conversionBetween(Type from, Type to, const CType &inC) {
  if (!from.isIntOrFloat() || !to.isIntOrFloat() ||
      from.isFloat() != to.isFloat())
    return "";
  bool grows = from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth();
  if (from.isFloat())
    return grows ? "llvm.fpext" : "llvm.fptrunc";
  // C's true is any value but zero.
  if (!grows)
    return to.isInteger(1) ? "" : "llvm.trunc";
  return inC.isSigned && !from.isInteger(1) ? "llvm.sext" : "llvm.zext";
}

/// Most attributes of a value do not hold for another type.
static bool fitsAnyType(DictionaryAttr attrs) {
  return !attrs || attrs.size() == (attrs.contains("llvm.noundef") ? 1 : 0);
}

bool admitsResult(const CTypes &types, const CPrototype &prototype,
                  LLVM::LLVMFuncOp function) {
  Type result = function.getFunctionType().getReturnType();
  bool isDropped =
      isa<LLVM::LLVMVoidType>(result) || prototype.result.kind == CType::Void;
  return (isDropped && !types.triple.isWasm()) ||
         types.admits(prototype.result, result);
}

std::optional<PrototypeFix> PrototypeFix::of(const Source &source,
                                             const CTypes &types,
                                             const CPrototype &prototype,
                                             LLVM::LLVMFuncOp function) {
  LLVM::LLVMFunctionType wrong = function.getFunctionType();
  ArrayRef<Type> given = wrong.getParams();
  SmallVector<Type> parameters;
  for (auto [index, wanted] : llvm::enumerate(prototype.parameters))
    parameters.push_back(index < given.size() &&
                                 types.admits(wanted, given[index])
                             ? given[index]
                             : types.spell(wanted, function.getContext()));
  if (!prototype.isVariadic && given.size() > parameters.size()) {
    if (!types.toleratesSurplus(function.getCConv()))
      return std::nullopt;
    llvm::append_range(parameters, given.drop_front(parameters.size()));
  }
  Type result = admitsResult(types, prototype, function)
                    ? wrong.getReturnType()
                    : types.spell(prototype.result, function.getContext());
  if (!result || llvm::is_contained(parameters, Type()) ||
      (wrong.isVarArg() && !prototype.isVariadic) ||
      isa<LLVM::LLVMVoidType>(result) !=
          isa<LLVM::LLVMVoidType>(wrong.getReturnType()))
    return std::nullopt;
  return PrototypeFix{
      source,
      types,
      prototype,
      function,
      wrong,
      LLVM::LLVMFunctionType::get(result, parameters, prototype.isVariadic)};
}

std::string PrototypeFix::title() const {
  return llvm::formatv("Declare and call it as {0}", right);
}

std::string PrototypeFix::spellParameter(unsigned index) const {
  Type type = right.getParams()[index];
  std::string text = printed(type);
  SmallVector<std::string> attributes;
  bool isExtended = false;
  if (index < wrong.getNumParams() && wrong.getParams()[index] == type) {
    auto [written, dictionary] =
        textOf(source, {declaration, /*isResult=*/false, index, type, {}});
    text = written.before("{").text();
    for (Syntax attribute : dictionary.elements())
      attributes.push_back(attribute.text());
    isExtended =
        dictionary.entry("llvm.signext") || dictionary.entry("llvm.zeroext");
  }
  if (index < prototype.parameters.size() && type.isInteger() && !isExtended) {
    CType inC = prototype.parameters[index];
    inC.bits = std::max(inC.bits, type.getIntOrFloatBitWidth());
    if (StringRef extension = types.extensionOf(inC); !extension.empty())
      attributes.push_back(extension.str());
  }
  return attributes.empty() ? text
                            : text + " {" + llvm::join(attributes, ", ") + "}";
}

PrototypeFix::Edits PrototypeFix::redeclare() const {
  OpSyntax syntax = source.syntaxOf(declaration);
  if (!syntax || syntax.isGeneric() || syntax.attribute("arg_attrs") ||
      syntax.attribute("res_attrs"))
    return std::nullopt;
  SmallVector<std::string> parameters;
  for (unsigned index = 0; index < right.getNumParams(); ++index)
    parameters.push_back(spellParameter(index));
  if (right.isVarArg())
    parameters.emplace_back("...");
  std::vector<TextEdit> edits =
      syntax.rest()
          .after(syntax.symbol().front().text)
          .group('(')
          .replace("(" + llvm::join(parameters, ", ") + ")");
  if (right.getReturnType() != wrong.getReturnType())
    llvm::append_range(edits, declaredResult(source, declaration)
                                  .replace(printed(right.getReturnType())));
  return edits;
}

PrototypeFix::Edits PrototypeFix::adaptArguments(const Call &call,
                                                 FreshNames &names) const {
  std::vector<TextEdit> edits;
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    Type given = argument.get().getType(), wanted = given;
    CType inC = index < prototype.parameters.size()
                    ? prototype.parameters[index]
                    : CType();
    // Whether a `char` or a `short` is signed is not known.
    bool hasUnknownSign = given.isInteger() && !given.isInteger(1) &&
                          given.getIntOrFloatBitWidth() < types.intType().bits;
    // What becomes a variadic argument is promoted as in C.
    if (index < right.getNumParams())
      wanted = right.getParams()[index];
    else if (index < wrong.getNumParams() && given.isF32())
      wanted = types.spell(types.doubleType(), given.getContext());
    else if (index < wrong.getNumParams() &&
             (hasUnknownSign || given.isInteger(1)))
      wanted = types.spell(types.intType(), given.getContext());
    if (wanted == given)
      continue;
    StringRef conversion = wanted ? conversionBetween(given, wanted, inC) : "";
    if (conversion.empty() || (conversion == "llvm.sext" && hasUnknownSign) ||
        !fitsAnyType(argumentAttrs(call.op, index)))
      return std::nullopt;
    std::vector<TextEdit> own =
        convertArgument(source, argument, conversion, wanted, names);
    if (own.empty())
      return std::nullopt;
    llvm::append_range(edits, own);
  }
  return edits;
}

PrototypeFix::Edits PrototypeFix::adaptResult(const Call &call,
                                              FreshNames &names) const {
  Type given = right.getReturnType(), wanted = wrong.getReturnType();
  if (given == wanted)
    return std::vector<TextEdit>();
  OpSyntax syntax = source.syntaxOf(call.op);
  Syntax written = syntax.signature().after("->");
  StringRef conversion = conversionBetween(given, wanted, prototype.result);
  // An `llvm.invoke` ends its block, so no conversion can follow it.
  if (conversion.empty() || !written || !isa<LLVM::CallOp>(*call.op))
    return std::nullopt;
  std::vector<TextEdit> edits = written.replace(printed(given));
  for (Syntax result : syntax.results()) {
    std::string name = names.take("returned");
    // An argument's conversion is inserted where the result starts, so this
    // edit must not start there too.
    edits.push_back(
        {{result.range().begin + 1, result.range().end}, name.substr(1)});
    edits.push_back(
        insertAfter(source, call.op,
                    llvm::formatv("{0} = {1} {2} : {3} to {4}", result.text(),
                                  conversion, name, given, wanted)));
  }
  return edits;
}

/// Returns the offset at which a call that has no `vararg` would have it.
static Offset placeOfVararg(OpSyntax call) {
  SmallVector<Syntax, 4> unwind = call.rest().after("unwind").terms();
  if (unwind.size() < 2)
    return call.group('(').range().end;
  return unwind[unwind[1].front().is('(') ? 1 : 0].range().end;
}

PrototypeFix::Edits PrototypeFix::adapt(const Call &call,
                                        FreshNames &names) const {
  OpSyntax syntax = source.syntaxOf(call.op);
  auto plain = dyn_cast<LLVM::CallOp>(*call.op);
  if (!syntax || syntax.isGeneric() ||
      call.arguments.size() < right.getNumParams() ||
      (plain && plain.getTailCallKind() == LLVM::TailCallKind::MustTail))
    return std::nullopt;
  Edits edits = adaptArguments(call, names), result = adaptResult(call, names);
  if (!edits || !result)
    return std::nullopt;
  llvm::append_range(*edits, *result);
  std::string type = "(" + printed(right) + ")";
  if (wrong.isVarArg())
    llvm::append_range(*edits,
                       syntax.rest().after("vararg").group('(').replace(type));
  else if (right.isVarArg())
    edits->push_back(TextEdit::insert(placeOfVararg(syntax), " vararg" + type));
  return edits;
}

} // namespace llvmlsp
