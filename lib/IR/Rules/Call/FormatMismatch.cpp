#include "Parse/Errors.h"
#include "Rules/Call/Format.h"
#include "Rules/Call/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

static void offerToExtend(BodyCheck &check, Finding &finding,
                          OpOperand &argument, const CType &wanted) {
  Type given = argument.get().getType();
  Type right =
      check.memory.facts.library.types.spell(wanted, given.getContext());
  if (!right || !right.isFloat() || !given.isFloat() ||
      given.getIntOrFloatBitWidth() >= wanted.bits)
    return;
  if (std::vector<TextEdit> edits = convertArgument(
          check.source, argument, "llvm.fpext", right, check.names);
      !edits.empty())
    finding.offer("Extend it to " + printed(right), std::move(edits));
}

/// This is for a call whose format is not known, if it has one.
static void checkPromotion(BodyCheck &check, OpOperand &argument) {
  CType wanted = check.memory.facts.library.types.doubleType();
  if (argument.get().getType().isF32() && wanted.bits == 64)
    offerToExtend(
        check,
        check.report(
            Code::FormatMismatch, argument,
            "C reads a 'double' from '...', and LLVM does not promote "
            "an 'f32', so the callee gets a wrong value; extend it with "
            "'llvm.fpext'"),
        argument, wanted);
}

static Finding &report(BodyCheck &check, OpOperand &argument, Value format,
                       const Twine &message) {
  return check.report(Code::FormatMismatch, argument, message)
      .note(check.declarationOf(*check.memory.places.of(format).front().object),
            "the format");
}

static void checkArgument(BodyCheck &check, const Call &call,
                          const FormatConversion &conversion, Value format) {
  const CTypes &types = check.memory.facts.library.types;
  const CType &wanted = conversion.type;
  OpOperand &argument = call.arguments[conversion.index];
  Type given = argument.get().getType();
  if (conversion.needsTerminator && isPointer(given))
    checkTerminated(check, argument);
  bool isExtendedToInt = given.isInteger() &&
                         given.getIntOrFloatBitWidth() < types.intType().bits &&
                         (call.hasAttr(conversion.index, "llvm.signext") ||
                          call.hasAttr(conversion.index, "llvm.zeroext"));
  if (types.admits(wanted, given) ||
      (isExtendedToInt && wanted.kind == CType::Integer &&
       wanted.bits == types.intType().bits))
    return;
  offerToExtend(
      check,
      report(check, argument, format,
             llvm::formatv(
                 "'{0}' reads {1}{2}{3}, but this is '{4}', so a wrong value "
                 "is read; change the format, or convert the value",
                 conversion.spelling,
                 wanted.kind == CType::Pointer ? "" : "C's ", wanted.name,
                 wanted.bits ? llvm::formatv(" of {0} bits", wanted.bits).str()
                             : "",
                 given)),
      argument, wanted);
}

void checkFormat(BodyCheck &check, const Call &call) {
  const CLibrary &library = check.memory.facts.library;
  LLVM::LLVMFuncOp callee = call.callee;
  std::optional<FormatFunction> function = asFormatFunction(callee, library);
  if (function)
    checkTerminated(check, call.arguments[function->formatIndex]);
  unsigned fixed = callee.getNumArguments();
  if (!callee.isVarArg() || fixed == 0 || library.types.triple.isGPU())
    return;
  Value format = call.arguments[fixed - 1].get();
  std::optional<StringRef> text =
      function ? constantTextAt(check.memory, format) : std::nullopt;
  auto conversions = text ? parseFormat(text->split('\0').first,
                                        function->isScanf, library.types)
                          : std::nullopt;
  if (!conversions) {
    for (OpOperand &argument : call.arguments.drop_front(fixed))
      checkPromotion(check, argument);
    return;
  }

  size_t given = call.arguments.size();
  size_t wanted = assignArguments(*conversions, call, library.types);
  if (wanted == given)
    for (const FormatConversion &conversion : *conversions)
      checkArgument(check, call, conversion, format);
  else
    report(check, call.arguments[wanted < given ? wanted : fixed - 1], format,
           llvm::formatv("the format takes {0} after it, and the call gives "
                         "{1}, so {2}; make the two agree",
                         counted(conversions->size(), "value"),
                         given + conversions->size() - wanted,
                         wanted < given
                             ? "this one is ignored"
                             : "the rest is read from whatever is there"));
}

} // namespace llvmlsp
