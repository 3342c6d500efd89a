#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

bool checkScope(BodyCheck &check, const Access &access) {
  auto releaseOf = [&](const Place &place) {
    return check.memory.lifetimes.releaseBefore(*place.object, access.op());
  };
  std::optional<Place> place =
      check.memory.places.ifAll({access.pointer()}, releaseOf);
  if (!place)
    return false;
  Finding &finding = check.report(
      Code::UseAfterScope, *access.operand,
      llvm::formatv(
          "{0} has been released by here, so its bytes may be another slot's; "
          "release it later, or make it in an outer scope",
          check.nameOf(*place->object)));
  check.noteObject(finding, *place->object)
      .note(check.source.nameRange(releaseOf(*place)), "it is released here");
  return true;
}

void suspectScope(BodyCheck &check, OpOperand &argument, const Place &place) {
  if (Operation *release = check.memory.lifetimes.releaseBefore(
          *place.object, argument.getOwner()))
    check.suspect(argument,
                  {Code::UseAfterScope, check.source.nameRange(release)});
}

} // namespace llvmlsp
