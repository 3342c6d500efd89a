#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

bool checkConstness(BodyCheck &check, const Access &access) {
  std::optional<Place> place =
      access.writes()
          ? check.memory.places.ifAll(
                {access.pointer()},
                [](const Place &each) { return each.object->isConstant; })
          : std::nullopt;
  if (place)
    check.noteObject(
        check.report(
            Code::ConstantWritten, *access.operand,
            llvm::formatv(
                "this writes to {0}, a constant, which traps or is optimised "
                "away; remove 'constant', or write to a copy",
                check.nameOf(*place->object))),
        *place->object);
  return place.has_value();
}

void suspectConstness(BodyCheck &check, OpOperand &argument,
                      const Place &place) {
  if (place.object->isConstant)
    check.suspect(argument,
                  {Code::ConstantWritten, check.declarationOf(*place.object)});
}

} // namespace llvmlsp
