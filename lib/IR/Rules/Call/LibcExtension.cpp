// The part of libc-prototype that is about an `int` in a 64-bit register.
#include "Rules/Call/DeclarationText.h"
#include "Rules/Call/Rules.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkLibcExtension(BodyCheck &check, const Call &call) {
  const Source &source = check.source;
  CLibrary &library = check.memory.facts.library;
  LLVM::LLVMFuncOp callee = call.callee;
  const CPrototype *prototype = library.prototypeOf(callee);
  if (!prototype || !source.isWritten(callee))
    return;
  for (auto [index, type] :
       llvm::enumerate(callee.getArgumentTypes().take_front(
           prototype->parameters.size()))) {
    CType wanted = prototype->parameters[index];
    wanted.bits = 32;
    StringRef extension = library.types.extensionOf(wanted);
    // The backend makes a small constant in a whole register.
    if (extension.empty() || !type.isInteger(32) || wanted.usedBits != 0 ||
        call.hasAttr(index, "llvm.signext") ||
        call.hasAttr(index, "llvm.zeroext") ||
        check.memory.constants.of(call.arguments[index].get()) >= 0 ||
        hasWrongPrototype(check.context, callee))
      continue;
    Parameter parameter = {
        callee, /*isResult=*/false, static_cast<unsigned>(index), type, {}};
    Finding &finding = check.context.report(
        Code::LibcPrototype,
        declaredRange(source, callee, /*isResult=*/false, index),
        llvm::formatv("on {0} the caller extends this to 64 bits, and without "
                      "'{1}' LLVM does not, so @{2} may get a wrong value",
                      library.types.triple.str(), extension, callee.getName()));
    finding.op = source.nameRange(callee);
    finding.note(source.nameRange(call.op), "it is called here");
    if (std::optional<Insertion> slot =
            insertionFor(source, parameter, textOf(source, parameter)))
      finding.offer("Add '" + extension + "'", {slot->of(extension)});
  }
}

} // namespace llvmlsp
