#include "Rules/Memory/Rules.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// How many bytes `one` is after `other`, if both are sure to point into the
/// same object.
static std::optional<int64_t> distanceBetween(Places &places, Value one,
                                              Value other) {
  Places::List first = places.of(one), second = places.of(other);
  if (one == other)
    return first.empty() ? std::nullopt : std::optional<int64_t>(0);
  if (first.size() != 1 || second.size() != 1 ||
      first[0].object != second[0].object)
    return std::nullopt;
  const std::optional<Displacement> &a = first[0].displacement,
                                    &b = second[0].displacement;
  // In a loop, one op makes a new object in each round, and an older one may be
  // kept.
  Block *home = Value(first[0].object->pointer).getParentBlock();
  bool isOne =
      first[0].object->kind == Object::Global ||
      (home->isEntryBlock() && isa<FunctionOpInterface>(home->getParentOp()));
  return isOne && a && b && a->terms == b->terms
             ? std::optional(a->fixed - b->fixed)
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
      if (distance)
        check.suspect(
            arguments[index],
            {.code = Code::NoaliasBroken,
             .cause = textOf(check.source,
                             {callee, /*isResult=*/false, index, {}, {}},
                             "llvm.noalias")
                          .range,
             .offset = *distance,
             .twin = fieldNumber(
                 CallOpInterface(call.op).getArgOperands().getTypes(), other,
                 {})});
    }
  }
}

} // namespace llvmlsp
