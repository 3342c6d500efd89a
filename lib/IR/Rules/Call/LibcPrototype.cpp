#include "Parse/Errors.h"
#include "Rules/Call/Rules.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// What is wrong with a declaration.
struct Fault {
  Range range;
  std::string message;
  /// Null if we cannot tell it.
  LLVM::LLVMFunctionType right = {};
};

/// C puts such a struct in one register, and LLVM its fields in one each.
bool isPackedByC(Type type, const llvm::Triple &triple) {
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record || record.getBody().size() != 2 ||
      !llvm::all_equal(record.getBody()))
    return false;
  Type field = record.getBody().front();
  return (triple.getArch() == llvm::Triple::x86_64 &&
          (field.isF32() || field.isInteger(32))) ||
         (triple.isAArch64() && field.isInteger(32));
}

/// LLVM has no prototypes for the functions on complex numbers, or for `div`.
bool takesCStructs(LLVM::LLVMFuncOp function, CLibrary &library) {
  StringRef name = function.getName();
  return function.isExternal() && !passesThrough(function, "nobuiltin") &&
         (llvm::is_contained(
              {"div", "cargf", "conjf", "crealf", "cimagf", "cprojf", "cabsf"},
              name) ||
          (name.consume_front("c") && name.ends_with("f") &&
           library.prototypeOf(name)));
}

/// Null if C leaves it open.
Type spell(const CType &type, MLIRContext *context) {
  Builder builder(context);
  if (type.kind == CType::Pointer)
    return LLVM::LLVMPointerType::get(context);
  if (type.kind == CType::Void)
    return LLVM::LLVMVoidType::get(context);
  if (type.bits == 0)
    return {};
  return type.kind == CType::Integer ? Type(builder.getIntegerType(type.bits))
         : type.bits == 32           ? builder.getF32Type()
                                     : builder.getF64Type();
}

class Declaration {
public:
  Declaration(RuleContext &context, LLVM::LLVMFuncOp function)
      : context(context), source(context.source), function(function),
        type(function.getFunctionType()),
        library(context.memo.factsAround(function, context.targets).library),
        prototype(library.prototypeOf(function)) {}

  std::optional<Fault> fault() const {
    // A GPU module without a target has a runtime of its own too.
    if (!isa<ModuleOp>(function->getParentOp()))
      return std::nullopt;
    if (!prototype)
      return takesCStructs(function, library) ? faultInStructs() : std::nullopt;
    if (!resemblesPrototype())
      return std::nullopt;
    std::optional<Fault> found = faultInCount();
    for (unsigned index = 0; !found && index < type.getNumParams(); ++index)
      if (!admits(prototype->parameters[index], type.getParams()[index]))
        found =
            faultInType(rangeOf(/*isResult=*/false, index), "takes",
                        prototype->parameters[index], type.getParams()[index]);
    if (!found && !admitsResult())
      found = faultInType(rangeOf(/*isResult=*/true, 0), "returns",
                          prototype->result, type.getReturnType());
    if (found)
      found->right = rightType();
    return found;
  }

  /// Every use of the declaration reports it, with its own part of the fix.
  void report(const Fault &fault,
              std::optional<std::vector<TextEdit>> edits) const {
    Finding &finding =
        context.report(Code::LibcPrototype, fault.range, fault.message);
    if (fault.right && edits)
      finding.fixes.push_back(
          {.title = llvm::formatv("Declare and call it as {0}", fault.right),
           .edits = std::move(*edits),
           .isPart = true});
  }

  std::optional<std::vector<TextEdit>>
  redeclare(LLVM::LLVMFunctionType right) const {
    OpSyntax syntax = source.syntaxOf(function);
    if (!right || !syntax || syntax.isGeneric())
      return std::nullopt;
    Syntax list = syntax.rest().after(syntax.symbol().front().text).group('(');
    SmallVector<Syntax, 4> written = list.elements();
    SmallVector<std::string> parameters;
    for (auto [index, parameter] : llvm::enumerate(right.getParams()))
      parameters.push_back(index < type.getNumParams() &&
                                   type.getParams()[index] == parameter
                               ? written[index].text()
                               : printed(parameter));
    if (right.isVarArg())
      parameters.emplace_back("...");
    std::vector<TextEdit> edits =
        list.replace("(" + llvm::join(parameters, ", ") + ")");
    if (right.getReturnType() != type.getReturnType())
      llvm::append_range(edits, syntax.rest()
                                    .after("->")
                                    .before("attributes")
                                    .before("loc")
                                    .replace(printed(right.getReturnType())));
    return edits;
  }

  /// Nothing if the call cannot be made to fit.
  std::optional<std::vector<TextEdit>> adapt(CallOpInterface call,
                                             LLVM::LLVMFunctionType right,
                                             FreshNames &names) const {
    OpSyntax syntax = source.syntaxOf(call);
    if (!right || !isa<LLVM::CallOp>(*call) || !syntax || syntax.isGeneric() ||
        call->getNumOperands() < right.getNumParams())
      return std::nullopt;
    std::vector<TextEdit> edits;
    for (auto [argument, wanted, inC] : llvm::zip(
             call->getOpOperands(), right.getParams(), prototype->parameters)) {
      if (argument.get().getType() == wanted)
        continue;
      StringRef conversion =
          conversionBetween(argument.get().getType(), wanted, inC);
      if (conversion.empty())
        return std::nullopt;
      llvm::append_range(
          edits, convertArgument(source, argument, conversion, wanted, names));
    }
    if (right.isVarArg() && !type.isVarArg())
      edits.push_back(TextEdit::insert(syntax.group('(').range().end,
                                       " vararg(" + printed(right) + ")"));
    else if (type.isVarArg())
      llvm::append_range(edits,
                         syntax.rest().after("vararg").takeFront().replace(
                             "(" + printed(right) + ")"));
    if (right.getReturnType() == type.getReturnType())
      return edits;

    StringRef conversion = conversionBetween(
        right.getReturnType(), type.getReturnType(), prototype->result);
    if (conversion.empty())
      return std::nullopt;
    llvm::append_range(edits, syntax.signature().after("->").replace(
                                  printed(right.getReturnType())));
    for (Syntax result : syntax.results()) {
      std::string name = names.take("returned");
      // An argument's conversion is inserted where the result starts, so this
      // edit must not start there too.
      edits.push_back(
          {{result.range().begin + 1, result.range().end}, name.substr(1)});
      edits.push_back(insertAfter(
          source, call,
          llvm::formatv("{0} = {1} {2} : {3} to {4}", result.text(), conversion,
                        name, right.getReturnType(), type.getReturnType())));
    }
    return edits;
  }

  void checkExtensions(BodyCheck &check, CallOpInterface call) const {
    StringRef extension = library.extensionOfInt(/*isSigned=*/true);
    if (!prototype || extension.empty())
      return;
    for (unsigned index = 0; index < type.getNumParams(); ++index) {
      auto isExtendedBy = [&](Operation *op) {
        DictionaryAttr attrs = argumentAttrs(op, index);
        return attrs && (attrs.contains("llvm.signext") ||
                         attrs.contains("llvm.zeroext"));
      };
      Value argument = call.getArgOperands()[index];
      // The backend makes a small constant in a whole register.
      if (!argument.getType().isInteger(32) ||
          prototype->parameters[index].isSize || isExtendedBy(call) ||
          isExtendedBy(function) || check.memory.constants.of(argument) >= 0)
        continue;
      Finding &finding = context.report(
          Code::LibcPrototype, rangeOf(/*isResult=*/false, index),
          llvm::formatv(
              "on {0} the caller extends an 'int' to 64 bits, and without "
              "'{1}' LLVM does not, so @{2} may get other bits",
              library.triple.str(), extension, function.getName()));
      finding.op = source.nameRange(function);
      finding.note(source.nameRange(call), "it is called here");
      Parameter parameter = {function, /*isResult=*/false, index, {}, {}};
      if (std::optional<Insertion> slot =
              insertionFor(source, parameter, textOf(source, parameter)))
        finding.offer("Add '" + extension + "'", {slot->of(extension)});
    }
  }

private:
  static StringRef conversionBetween(Type from, Type to, const CType &inC) {
    if (!from.isIntOrFloat() || !to.isIntOrFloat() ||
        from.isFloat() != to.isFloat())
      return "";
    bool grows = from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth();
    if (from.isFloat())
      return grows ? "llvm.fpext" : "llvm.fptrunc";
    return !grows                            ? "llvm.trunc"
           : inC.isSize || from.isInteger(1) ? "llvm.zext"
                                             : "llvm.sext";
  }

  bool admits(const CType &wanted, Type given) const {
    return wanted.admits(given, library.addressBits());
  }

  /// If not, it is the user's own function of that name, such as a `log` that
  /// takes a text.
  bool resemblesPrototype() const {
    bool isAsLong = type.getNumParams() == prototype->parameters.size() ||
                    prototype->isVariadic;
    return llvm::all_of(
        llvm::zip(prototype->parameters, type.getParams()), [&](auto pair) {
          auto [wanted, given] = pair;
          bool isFar = wanted.kind == CType::Float
                           ? isa<LLVM::LLVMPointerType>(given)
                           : wanted.kind == CType::Pointer && given.isFloat();
          return isAsLong ? !isFar : admits(wanted, given);
        });
  }

  /// WebAssembly's linker alone minds a result that is dropped.
  bool admitsResult() const {
    bool isDropped = isa<LLVM::LLVMVoidType>(type.getReturnType()) ||
                     prototype->result.kind == CType::Void;
    return (isDropped && !library.triple.isWasm()) ||
           admits(prototype->result, type.getReturnType());
  }

  Range symbolRange() const {
    return source.syntaxOf(function).symbol().rangeOr(
        source.nameRange(function));
  }

  Range rangeOf(bool isResult, unsigned index) const {
    OpSyntax syntax = source.syntaxOf(function);
    Syntax written =
        isResult
            ? syntax.rest().after("->").before("attributes").before("loc")
            : textOf(source, {function, isResult, index, {}, {}}).declaration;
    return syntax.isGeneric() ? symbolRange() : written.rangeOr(symbolRange());
  }

  std::optional<Fault> faultInStructs() const {
    const auto *parameter = llvm::find_if(type.getParams(), [&](Type each) {
      return isPackedByC(each, library.triple);
    });
    bool isResult = parameter == type.getParams().end();
    if (isResult && !isPackedByC(type.getReturnType(), library.triple))
      return std::nullopt;
    Type field =
        cast<LLVM::LLVMStructType>(isResult ? type.getReturnType() : *parameter)
            .getBody()
            .front();
    return Fault{
        rangeOf(isResult, parameter - type.getParams().begin()),
        llvm::formatv("on {0} C has both halves of this in one register, and "
                      "LLVM has them in two, so @{1} and its caller exchange "
                      "other values; use '{2}'",
                      library.triple.str(), function.getName(),
                      field.isF32() ? "vector<2xf32>" : "i64")};
  }

  std::optional<Fault> faultInCount() const {
    size_t wanted = prototype->parameters.size();
    if (prototype->isVariadic && !type.isVarArg())
      return Fault{
          symbolRange(),
          llvm::formatv("C's @{0} is variadic after {1}, and a call that is "
                        "not made as such may pass values where it does not "
                        "look; end the declaration with '...'",
                        function.getName(), counted(wanted, "parameter"))};
    // Old C declares any function with `...` alone.
    if (type.isVarArg() ? type.getNumParams() <= wanted
                        : type.getNumParams() == wanted)
      return std::nullopt;
    return Fault{symbolRange(),
                 llvm::formatv("C's @{0} takes {1}, not {2}; declare it as C "
                               "does, or give it another name",
                               function.getName(), counted(wanted, "parameter"),
                               type.getNumParams())};
  }

  Fault faultInType(Range range, StringRef verb, const CType &wanted,
                    Type given) const {
    Type right = spell(wanted, given.getContext());
    return {range,
            llvm::formatv("C's @{0} {1} {2}{3} here, not '{4}', so it and its "
                          "caller exchange other bits; declare it as C does",
                          function.getName(), verb,
                          wanted.name.starts_with("a")
                              ? wanted.name.str()
                              : "'" + wanted.name.str() + "'",
                          right && right.isIntOrFloat()
                              ? ", which is '" + printed(right) + "'"
                              : "",
                          given)};
  }

  LLVM::LLVMFunctionType rightType() const {
    auto choose = [&](const CType &wanted, Type given) {
      return given && admits(wanted, given) ? given
                                            : spell(wanted, type.getContext());
    };
    SmallVector<Type> parameters;
    for (auto [index, wanted] : llvm::enumerate(prototype->parameters))
      parameters.push_back(choose(wanted, index < type.getNumParams()
                                              ? type.getParams()[index]
                                              : Type()));
    Type result =
        admitsResult() ? type.getReturnType() : choose(prototype->result, {});
    bool losesArguments =
        !prototype->isVariadic &&
        (type.isVarArg() || type.getNumParams() > parameters.size());
    bool changesVoid = result != type.getReturnType() &&
                       (isa_and_present<LLVM::LLVMVoidType>(result) ||
                        isa<LLVM::LLVMVoidType>(type.getReturnType()));
    if (!result || llvm::is_contained(parameters, Type()) || losesArguments ||
        changesVoid)
      return {};
    return LLVM::LLVMFunctionType::get(result, parameters,
                                       prototype->isVariadic);
  }

  RuleContext &context;
  const Source &source;
  mutable LLVM::LLVMFuncOp function;
  LLVM::LLVMFunctionType type;
  CLibrary &library;
  const CPrototype *prototype;
};

} // namespace

void checkDeclaration(RuleContext &context, Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (!function || !function.isExternal())
    return;
  Declaration declaration(context, function);
  if (std::optional<Fault> fault = declaration.fault())
    declaration.report(*fault, declaration.redeclare(fault->right));
}

bool checkCallOfPrototype(BodyCheck &check, CallOpInterface call,
                          LLVM::LLVMFuncOp callee) {
  // One that we made up only stands for a declaration that is out of sight.
  if (!check.source.isWritten(callee) ||
      (!check.memory.facts.library.prototypeOf(callee) &&
       !takesCStructs(callee, check.memory.facts.library)))
    return false;
  Declaration declaration(check.context, callee);
  std::optional<Fault> fault = declaration.fault();
  if (fault)
    declaration.report(*fault,
                       declaration.adapt(call, fault->right, check.names));
  else
    declaration.checkExtensions(check, call);
  return fault.has_value();
}

} // namespace llvmlsp
