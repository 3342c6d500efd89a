#include "Rules/BodyCheck.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// Whether the call or its callee promises to access no memory that the caller
/// can.
static bool accessesNothing(const Call &call) {
  return llvm::any_of(
      ArrayRef<Operation *>{call.op, call.callee}, [](Operation *op) {
        auto promise =
            op ? op->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects")
               : nullptr;
        return promise && promise.getArgMem() == LLVM::ModRefInfo::NoModRef &&
               promise.getOther() == LLVM::ModRefInfo::NoModRef;
      });
}

void checkTailCall(BodyCheck &check, const Call &view) {
  auto call = dyn_cast<LLVM::CallOp>(*view.op);
  if (!call)
    return;
  LLVM::TailCallKind kind = call.getTailCallKind();
  if (kind != LLVM::TailCallKind::Tail && kind != LLVM::TailCallKind::MustTail)
    return;
  for (auto [index, argument] : llvm::enumerate(view.arguments)) {
    std::optional<Place> place;
    for (const FieldPath &path : pointerFields(argument.get().getType()))
      if (!place)
        place = check.memory.places.ifAll(
            {argument.get(), path},
            [](const Place &each) { return each.object->isOnStack; });
    if (!place || view.hasAttr(index, "llvm.byval") ||
        view.hasAttr(index, "llvm.readnone") || accessesNothing(view))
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
