#include "Rules/Call/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkTailCall(BodyCheck &check, const Call &view) {
  auto call = dyn_cast<LLVM::CallOp>(*view.op);
  if (!call)
    return;
  LLVM::TailCallKind kind = call.getTailCallKind();
  if (kind != LLVM::TailCallKind::Tail && kind != LLVM::TailCallKind::MustTail)
    return;
  for (OpOperand &argument : argumentsOf(call)) {
    unsigned index = argumentIndex(argument);
    auto isCopied = [&](Operation *op) {
      DictionaryAttr attrs = op ? argumentAttrs(op, index) : nullptr;
      return attrs && attrs.contains("llvm.byval");
    };
    std::optional<Place> place;
    for (const FieldPath &path : pointerFields(argument.get().getType()))
      if (!place)
        place = check.memory.places.ifAll(
            {argument.get(), path},
            [](const Place &each) { return each.object->isOnStack; });
    if (!place || isCopied(call) || isCopied(check.memory.calleeOf(call)))
      continue;

    StringRef name = stringifyEnum(kind);
    OpSyntax syntax = check.source.syntaxOf(call);
    Syntax marker = syntax.isGeneric()
                        ? syntax.attribute("TailCallKind")
                        : syntax.rest()
                              .dropFront(syntax.rest().before(name).size())
                              .takeFront();
    Finding &finding = check.context.report(
        Code::TailCallStack, marker,
        llvm::formatv(
            "'{0}' promises that the callee does not use the caller's stack, "
            "but it gets {1}, so stores to that may be deleted; drop '{0}'",
            name, check.nameOf(*place->object)));
    check.noteObject(finding, *place->object);
    if (marker)
      finding.offer("Drop '" + name + "'", syntax.isGeneric()
                                               ? marker.removeElement()
                                               : marker.remove());
    return;
  }
}

} // namespace llvmlsp
