#include "Rules/BodyCheck.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace llvmlsp {

using namespace mlir;

/// Returns how many bytes `one` is after `other`, if both are sure to point
/// into the same object.
static std::optional<int64_t> distanceBetween(Places &places, Value one,
                                              Value other) {
  if (one == other)
    return places.of(one).empty() ? std::nullopt : std::optional<int64_t>(0);
  std::optional<Place> first = places.exactly(one),
                       second = places.exactly(other);
  if (!first || !second || first->object != second->object ||
      first->object->kind == Object::Null)
    return std::nullopt;
  const std::optional<Displacement> &a = first->displacement,
                                    &b = second->displacement;
  return a && b && a->terms == b->terms ? llvm::checkedSub(a->fixed, b->fixed)
                                        : std::nullopt;
}

void checkNoalias(BodyCheck &check, const Call &call) {
  if (!call.callsDefinition())
    return;
  LLVM::LLVMFuncOp callee = call.callee;
  MutableArrayRef<OpOperand> arguments = call.arguments;
  for (unsigned index = 0; index < callee.getNumArguments(); ++index) {
    if (!callee.getArgAttr(index, "llvm.noalias") ||
        !isPointer(arguments[index].get().getType()))
      continue;
    for (unsigned other = 0; other < callee.getNumArguments(); ++other) {
      std::optional<int64_t> distance =
          other != index && isPointer(arguments[other].get().getType())
              ? distanceBetween(check.memory.places, arguments[index].get(),
                                arguments[other].get())
              : std::nullopt;
      if (!distance)
        continue;
      Parameter promiser = {callee, /*isResult=*/false, index, {}, {}};
      check.suspect(
          call, arguments[index],
          {.pointee = {.offset = {*distance}},
           .text = {.declaration =
                        textOf(check.source, promiser, "llvm.noalias").range},
           .twin = call.fieldOf(arguments[other])});
    }
  }
}

} // namespace llvmlsp
