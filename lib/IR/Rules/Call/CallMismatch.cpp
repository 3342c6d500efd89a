#include "Parse/Errors.h"
#include "Rules/Call/Rules.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

LLVM::CConv conventionOf(Operation *op) {
  auto written = op->getAttrOfType<LLVM::CConvAttr>("CConv");
  return written ? written.getCallingConv() : LLVM::CConv::C;
}

Syntax conventionText(OpSyntax syntax, LLVM::CConv convention) {
  if (syntax.isGeneric())
    return syntax.attribute("CConv").value();
  return syntax.rest().front().is(stringifyEnum(convention))
             ? syntax.rest().takeFront()
             : Syntax();
}

std::vector<TextEdit> setConvention(const Source &source, Operation *call,
                                    LLVM::CConv convention) {
  OpSyntax syntax = source.syntaxOf(call);
  std::string spelling =
      syntax.isGeneric()
          ? printed(LLVM::CConvAttr::get(call->getContext(), convention))
          : stringifyEnum(convention).str();
  if (Syntax written = conventionText(syntax, conventionOf(call)))
    return convention == LLVM::CConv::C && !syntax.isGeneric()
               ? written.remove()
               : written.replace(spelling);
  if (!syntax)
    return {};
  return {syntax.isGeneric()
              ? syntax.newAttribute()->of("CConv = " + spelling)
              : TextEdit::insert(source.nameRange(call).end, " " + spelling)};
}

/// Returns the attribute that changes how a value is passed. A parameter has at
/// most one.
std::optional<NamedAttribute> passingOf(DictionaryAttr attrs) {
  if (attrs)
    for (StringRef name :
         {"llvm.byval", "llvm.sret", "llvm.signext", "llvm.zeroext"})
      if (std::optional<NamedAttribute> found = attrs.getNamed(name))
        return found;
  return std::nullopt;
}

bool isExtension(NamedAttribute passing) {
  return passing.getName().strref().ends_with("ext");
}

std::string spell(NamedAttribute passing) {
  return passing.getName().str() +
         (isExtension(passing) ? "" : " = " + printed(passing.getValue()));
}

DictionaryAttr attrsOf(Operation *op, bool isResult, unsigned index) {
  if (!isResult)
    return argumentAttrs(op, index);
  ArrayAttr list = cast<ArgAndResultAttrsOpInterface>(op).getResAttrsAttr();
  return list && !list.empty() ? dyn_cast<DictionaryAttr>(list[0]) : nullptr;
}

struct CallComparison {
  BodyCheck &check;
  Operation *call;
  MutableArrayRef<OpOperand> arguments;
  ArrayRef<LLVM::LLVMFuncOp> callees;
  bool isDirect;

  void run() {
    compareConventions();
    for (unsigned index = 0; index < arguments.size(); ++index)
      compare({call,
               /*isResult=*/false,
               index,
               arguments[index].get().getType(),
               {}});
    if (!call->use_empty())
      compare({call, /*isResult=*/true, 0, call->getResult(0).getType(), {}});
  }

  Finding &report(Range range, LLVM::LLVMFuncOp callee, const Twine &message) {
    return check.context.report(Code::CallMismatch, range, message)
        .note(check.source.nameRange(callee),
              isDirect ? "the callee" : "it may call this");
  }

  void compareConventions() {
    LLVM::CConv own = conventionOf(call);
    const auto *callee = llvm::find_if(
        callees, [&](Operation *each) { return conventionOf(each) != own; });
    if (callee == callees.end())
      return;
    LLVM::CConv wanted = conventionOf(*callee);
    Finding &finding = report(
        conventionText(check.source.syntaxOf(call), own)
            .rangeOr(check.source.nameRange(call)),
        *callee,
        llvm::formatv("this call has the convention '{0}' and @{1} has '{2}', "
                      "which is undefined: the optimiser may delete the "
                      "caller's code from here on; give both the same",
                      stringifyEnum(own),
                      SymbolTable::getSymbolName(*callee).strref(),
                      stringifyEnum(wanted)));
    if (std::vector<TextEdit> edits = setConvention(check.source, call, wanted);
        !edits.empty() &&
        llvm::all_equal(llvm::map_range(callees, conventionOf)))
      finding.offer("Call it as '" + stringifyEnum(wanted) + "'",
                    std::move(edits));
  }

  bool agree(std::optional<NamedAttribute> own,
             std::optional<NamedAttribute> theirs, const Parameter &parameter,
             LLVM::LLVMFuncOp callee) {
    if (own && theirs) {
      auto sizeOf = [&](NamedAttribute each) {
        auto type = dyn_cast<TypeAttr>(each.getValue());
        return type ? check.memory.facts.layout.sizeOf(type.getValue())
                    : std::nullopt;
      };
      return own->getName() == theirs->getName() &&
             (own->getName() != "llvm.byval" ||
              sizeOf(*own) == sizeOf(*theirs));
    }
    // LLVM reads a direct callee's attributes too. An unnecessary extension
    // does no harm.
    if (theirs)
      return isDirect || parameter.isResult;
    return !own ||
           (isExtension(*own) && (!parameter.isResult || callee.isExternal()));
  }

  void compare(const Parameter &parameter) {
    auto passingIn = [&](Operation *op) {
      return passingOf(attrsOf(op, parameter.isResult, parameter.index));
    };
    std::optional<NamedAttribute> own = passingIn(call);
    const auto *callee = llvm::find_if(callees, [&](LLVM::LLVMFuncOp each) {
      // A call through an address may have other types, or more arguments.
      ArrayRef<Type> types =
          parameter.isResult ? each.getResultTypes() : each.getArgumentTypes();
      return parameter.index < types.size() &&
             types[parameter.index] == parameter.type &&
             !agree(own, passingIn(each), parameter, each);
    });
    if (callee == callees.end())
      return;
    std::optional<NamedAttribute> theirs = passingIn(*callee);
    const Source &source = check.source;
    AttributeText written =
        own ? textOf(source, parameter, own->getName()) : AttributeText();
    auto describe = [](std::optional<NamedAttribute> passing) {
      return passing ? "'" + spell(*passing) + "'" : "no attribute";
    };
    Finding &finding = report(
        own ? written.range
            : source.operandRange(
                  call, arguments[parameter.index].getOperandNumber()),
        *callee,
        llvm::formatv(
            "this call has {0} on {1} where @{2} has {3}, so the two expect "
            "the value in different forms; give both the same",
            describe(own),
            parameter.isResult ? "its result"
                               : "argument " + std::to_string(parameter.index),
            SymbolTable::getSymbolName(*callee).strref(), describe(theirs)));

    std::vector<TextEdit> edits = written.removal;
    if (theirs && !edits.empty())
      edits = {{written.range, spell(*theirs)}};
    else if (std::optional<Insertion> slot =
                 own ? std::nullopt
                     : insertionFor(source, parameter,
                                    textOf(source, parameter)))
      edits = {slot->of(spell(*theirs))};
    if (!edits.empty() && llvm::all_equal(llvm::map_range(callees, passingIn)))
      finding.offer(theirs ? "Copy '" + theirs->getName().str() +
                                 "' from the callee"
                           : "Remove '" + own->getName().str() + "'",
                    std::move(edits));
  }
};

} // namespace

void checkCallMismatch(BodyCheck &check, const Call &call) {
  SmallVector<LLVM::LLVMFuncOp> callees;
  auto pointer =
      dyn_cast<Value>(CallOpInterface(call.op).getCallableForCallee());
  if (call.callee)
    callees = {call.callee};
  else if (pointer &&
           check.memory.places.ifAll({pointer}, [](const Place &each) {
             return each.object->kind == Object::Function;
           }))
    for (const Place &each : check.memory.places.of(pointer))
      callees.push_back(cast<LLVM::LLVMFuncOp>(each.object->definition));
  // The translator turns a call through a function's address into a direct
  // call.
  bool isDirect = !pointer || pointer.getDefiningOp<LLVM::AddressOfOp>();
  CallComparison{check, call.op, call.arguments, callees, isDirect}.run();
}

} // namespace llvmlsp
