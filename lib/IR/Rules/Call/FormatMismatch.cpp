#include "Rules/Call/Format.h"
#include "Rules/Call/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

static bool isExtended(Operation *call, unsigned index) {
  DictionaryAttr attrs = argumentAttrs(call, index);
  return attrs &&
         (attrs.contains("llvm.signext") || attrs.contains("llvm.zeroext"));
}

/// True if it has reported the argument.
static bool checkPromotion(BodyCheck &check, OpOperand &argument) {
  if (!argument.get().getType().isF32() ||
      check.memory.facts.triple.isArch16Bit())
    return false;
  Finding &finding = check.report(
      Code::FormatMismatch, argument,
      "C reads a 'double' from '...', and LLVM does not promote an 'f32', so "
      "the callee gets other bits; extend it with 'llvm.fpext'");
  if (auto edits = convertArgument(
          check.source, argument, "llvm.fpext",
          Float64Type::get(argument.get().getContext()), check.names);
      !edits.empty())
    finding.offer("Extend it to f64", std::move(edits));
  return true;
}

static void checkArgument(BodyCheck &check, OpOperand &argument,
                          const FormatConversion &conversion, Value format) {
  Type type = argument.get().getType();
  if (conversion.type.kind == CType::Float && checkPromotion(check, argument))
    return;
  if (conversion.needsTerminator && isPointer(type))
    checkTerminated(check, argument);
  unsigned width = type.isInteger() ? type.getIntOrFloatBitWidth() : 0;
  bool isNarrowInt = width != 0 && width < conversion.type.bits &&
                     conversion.type.name == "int";
  if (conversion.type.admits(type, check.memory.facts.library.addressBits()) ||
      (isNarrowInt &&
       ((conversion.usedBits != 0 && width >= conversion.usedBits) ||
        isExtended(argument.getOwner(), argumentIndex(argument)))))
    return;
  Finding &finding = check.report(
      Code::FormatMismatch, argument,
      llvm::formatv("'{0}' reads {1}{2}, but this is '{3}', so other bits are "
                    "taken for it; change the format, or convert the value",
                    conversion.spelling,
                    conversion.type.name.starts_with("a")
                        ? conversion.type.name.str()
                        : "C's '" + conversion.type.name.str() + "'",
                    conversion.type.bits
                        ? " of " + std::to_string(conversion.type.bits) +
                              " bits"
                        : "",
                    type));
  finding.note(
      check.declarationOf(*check.memory.places.of(format).front().object),
      "the format");
}

void checkFormat(BodyCheck &check, CallOpInterface call,
                 LLVM::LLVMFuncOp callee) {
  MutableArrayRef<OpOperand> arguments = argumentsOf(call);
  CLibrary &library = check.memory.facts.library;
  unsigned fixed = callee.getNumArguments();
  if (!callee.isVarArg() || fixed == 0 ||
      callee.getName().starts_with("llvm.") || library.triple.isGPU())
    return;
  // The format is the last parameter before the `...`.
  const CPrototype *prototype = library.prototypeOf(callee);
  bool isScanf = callee.getName().contains("scanf");
  bool hasFormat = prototype && prototype->parameters.size() == fixed &&
                   (isScanf || callee.getName().contains("printf"));
  std::optional<StringRef> format =
      hasFormat ? constantTextAt(check.memory, arguments[fixed - 1].get())
                : std::nullopt;
  auto conversions =
      format ? parseFormat(format->split('\0').first, isScanf, library)
             : std::nullopt;
  size_t given = arguments.size() - fixed;
  if (conversions && conversions->size() != given) {
    Finding &finding = check.report(
        Code::FormatMismatch,
        arguments[conversions->size() < given ? fixed + conversions->size()
                                              : fixed - 1],
        llvm::formatv("the format takes {0} after it, and the call gives {1}, "
                      "so {2}; make the two agree",
                      counted(conversions->size(), "value"), given,
                      conversions->size() < given
                          ? "this one is ignored"
                          : "the rest is read from whatever is there"));
    finding.note(
        check.declarationOf(
            *check.memory.places.of(arguments[fixed - 1].get()).front().object),
        "the format");
    return;
  }
  for (size_t i = 0; i < given; ++i)
    if (conversions)
      checkArgument(check, arguments[fixed + i], (*conversions)[i],
                    arguments[fixed - 1].get());
    else
      checkPromotion(check, arguments[fixed + i]);
}

} // namespace llvmlsp
