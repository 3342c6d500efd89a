#include "Parse/Errors.h"
#include "Rules/Call/DeclarationText.h"
#include "Rules/Call/PrototypeFix.h"
#include "Rules/Call/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// A declaration that is left to the C library.
class LibraryDeclaration {
public:
  LibraryDeclaration(RuleContext &context, LLVM::LLVMFuncOp function)
      : source(context.source), function(function),
        type(function.getFunctionType()),
        library(context.memo.factsAround(function, context.targets).library),
        types(library.types), prototype(library.prototypeOf(function)) {}

  std::optional<Finding> fault() {
    // A declaration that we made up stands for one that is out of sight.
    if (!library.mayDefine(function) || !source.isWritten(function))
      return std::nullopt;
    if (!prototype)
      return faultInStructs();
    if (std::optional<Finding> found = faultInCount())
      return found;
    for (auto [index, wanted] : llvm::enumerate(prototype->parameters))
      if (index < type.getNumParams() &&
          !types.admits(wanted, type.getParams()[index]))
        return faultInType(/*isResult=*/false, index, wanted,
                           type.getParams()[index]);
    if (!admitsResult(types, *prototype, function))
      return faultInType(/*isResult=*/true, 0, prototype->result,
                         type.getReturnType());
    return std::nullopt;
  }

  std::optional<PrototypeFix> fix() {
    return prototype ? PrototypeFix::of(source, types, *prototype, function)
                     : std::nullopt;
  }

private:
  Finding at(Range range, const Twine &message) {
    return {.code = Code::LibcPrototype,
            .range = range,
            .message = message.str(),
            .op = source.nameRange(function)};
  }

  /// C passes such a struct in one register, and LLVM its fields in one each.
  bool isPackedByC(Type given) const {
    auto record = dyn_cast<LLVM::LLVMStructType>(given);
    if (!record || record.getBody().size() != 2 ||
        !llvm::all_equal(record.getBody()))
      return false;
    Type field = record.getBody().front();
    return (types.triple.isX86_64() && field.isF32()) ||
           ((types.triple.isX86_64() || types.triple.isAArch64()) &&
            field.isInteger(32));
  }

  /// LLVM has no prototypes for the functions on complex numbers, or for `div`.
  std::optional<Finding> faultInStructs() {
    const auto *parameter = llvm::find_if(
        type.getParams(), [&](Type each) { return isPackedByC(each); });
    bool isResult = parameter == type.getParams().end();
    Type record = isResult ? type.getReturnType() : *parameter;
    StringRef name = function.getName();
    if (!isPackedByC(record) ||
        !(llvm::is_contained(
              {"div", "cargf", "conjf", "crealf", "cimagf", "cprojf", "cabsf"},
              name) ||
          (name.starts_with("c") && name.ends_with("f") &&
           library.prototypeOf(name.drop_front()))))
      return std::nullopt;
    bool isInVector = cast<LLVM::LLVMStructType>(record).getBody()[0].isF32() &&
                      !types.triple.isOSWindows() && !types.triple.isUEFI();
    return at(declaredRange(source, function, isResult,
                            parameter - type.getParams().begin()),
              llvm::formatv("on {0} C has both halves of this in one register, "
                            "and LLVM has them in two, so @{1} and its caller "
                            "exchange other values; use '{2}'",
                            types.triple.str(), name,
                            isInVector ? "vector<2xf32>" : "i64"));
  }

  std::optional<Finding> faultInCount() {
    size_t wanted = prototype->parameters.size(), given = type.getNumParams();
    if (prototype->isVariadic && !type.isVarArg())
      return at(symbolRange(source, function),
                llvm::formatv("C's @{0} is variadic after {1}, and a call that "
                              "is not made as such may pass values where it "
                              "does not look; end the declaration with '...'",
                              function.getName(),
                              counted(wanted, "parameter")));
    // Old C declares any function with `...` alone, and flang passes the length
    // of each string after the other arguments.
    if (given == wanted || (given < wanted && type.isVarArg()) ||
        (given > wanted && !prototype->isVariadic &&
         types.toleratesSurplus(function.getCConv())))
      return std::nullopt;
    return at(symbolRange(source, function),
              llvm::formatv("C's @{0} takes {1}, not {2}; declare it as C "
                            "does, or give it another name",
                            function.getName(), counted(wanted, "parameter"),
                            given));
  }

  Finding faultInType(bool isResult, unsigned index, const CType &wanted,
                      Type given) {
    std::string detail;
    if (Type right = types.spell(wanted, given.getContext());
        right && right.isIntOrFloat())
      detail = ", which is '" + printed(right) + "'";
    else if (wanted.isLongDouble && wanted.bits != 0)
      detail = llvm::formatv(", which has {0} bits", wanted.bits);
    return at(
        declaredRange(source, function, isResult, index),
        llvm::formatv("C's @{0} {1} {2}{3} here, not '{4}', so it and its "
                      "caller exchange wrong values; declare it as C does",
                      function.getName(), isResult ? "returns" : "takes",
                      wanted.name, detail, given));
  }

  const Source &source;
  LLVM::LLVMFuncOp function;
  LLVM::LLVMFunctionType type;
  CLibrary &library;
  const CTypes &types;
  const CPrototype *prototype;
};

/// The declaration and each of its uses report the fault, each with its part of
/// the fix. If one of them has no edits, there is no fix.
void check(RuleContext &context, LLVM::LLVMFuncOp function,
           function_ref<PrototypeFix::Edits(const PrototypeFix &)> part) {
  if (!function || !function.isExternal())
    return;
  LibraryDeclaration declaration(context, function);
  std::optional<Finding> fault = declaration.fault();
  if (!fault)
    return;
  std::optional<PrototypeFix> fix = declaration.fix();
  if (PrototypeFix::Edits edits = fix ? part(*fix) : std::nullopt)
    fault->fixes.push_back(
        {.title = fix->title(), .edits = std::move(*edits), .isPart = true});
  context.item->findings.push_back(std::move(*fault));
}

} // namespace

bool hasWrongPrototype(RuleContext &context, LLVM::LLVMFuncOp function) {
  return LibraryDeclaration(context, function).fault().has_value();
}

void checkLibcPrototype(RuleContext &context, Operation *op) {
  // The calls that are made through the address cannot be changed.
  if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    return check(context, address.getFunction(context.symbols),
                 [](const PrototypeFix &) { return std::nullopt; });
  if (op->getNumRegions() == 0 || !isa<FunctionOpInterface>(op))
    return;
  check(context, dyn_cast<LLVM::LLVMFuncOp>(op),
        std::mem_fn(&PrototypeFix::redeclare));
  // The fix must also change the calls that cannot run.
  FreshNames names(context.source, op);
  op->walk([&](CallOpInterface inner) {
    if (std::optional<Call> call = Call::of(inner, context.symbols);
        call && inner->getParentOfType<FunctionOpInterface>() == op)
      check(context, call->callee,
            [&](const PrototypeFix &fix) { return fix.adapt(*call, names); });
  });
}

} // namespace llvmlsp
