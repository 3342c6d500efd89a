#include "Rules/Memory/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

using Flags = LLVM::GEPNoWrapFlags;

bool hasNegativeIndex(MemoryModel &memory, LLVM::GEPOp gep) {
  return llvm::any_of(gep.getIndices(), [&](auto index) {
    auto literal = dyn_cast<IntegerAttr>(index);
    return literal ? literal.getValue().isNegative()
                   : memory.constants.of(cast<Value>(index)).value_or(0) < 0;
  });
}

/// Such a fault is the access's, and dropping a flag would not mend it.
bool isAccessed(MemoryModel &memory, LLVM::GEPOp gep) {
  return llvm::any_of(gep->getUsers(), [&](Operation *user) {
    return memory.order.isReachable(user) &&
           llvm::any_of(memory.accessesOf(user), [&](const Access &access) {
             return access.size && access.pointer() == gep;
           });
  });
}

void report(BodyCheck &check, LLVM::GEPOp gep, Flags broken,
            const Twine &reason, const Object *object) {
  OpSyntax syntax = check.source.syntaxOf(gep);
  std::string name = stringifyEnum(broken);
  Flags rest = gep.getNoWrapFlags() & ~broken;
  Syntax flags =
      syntax.isGeneric()
          ? check.source.valueOf(gep, "noWrapFlags").before(":")
          : syntax.rest().before(syntax.operands().empty()
                                     ? ""
                                     : syntax.operands().front().front().text);
  Syntax flag = flags.dropFront(flags.before(name).size()).takeFront();
  Finding &finding = check.context.report(
      Code::GepPoison, flag ? flag : flags,
      reason + ", so '" + name + "' makes the result poison; drop the flag");
  if (object)
    check.noteObject(finding, *object);
  if (syntax.isGeneric() && flags)
    finding.offer("Drop '" + name + "'",
                  flags.replace(Twine(llvm::to_underlying(rest))));
  else if (flags)
    finding.offer("Drop '" + name + "'",
                  rest == Flags::none ? flags.remove()
                                      : flags.replace(stringifyEnum(rest)));
}

} // namespace

void checkGepFlags(BodyCheck &check, LLVM::GEPOp gep) {
  MemoryModel &memory = check.memory;
  Flags flags = gep.getNoWrapFlags();
  if (flags == Flags::none || gep->use_empty())
    return;
  if (bitEnumContainsAll(flags, Flags::nuw) && hasNegativeIndex(memory, gep) &&
      memory.facts.layout.sizeOf(gep.getElemType()) > 0 &&
      !memory.places.of(gep.getBase()).empty())
    return report(check, gep, Flags::nuw,
                  "a negative index wraps as an unsigned number", nullptr);

  auto isOutside = [](const Place &place) {
    return place.offset() && place.object->size &&
           (place.offset() < 0 || place.offset() > place.object->size);
  };
  if (!bitEnumContainsAll(flags, Flags::inbounds))
    return;
  std::optional<Place> place = memory.places.ifAll({gep}, isOutside);
  std::optional<Place> base = memory.places.ifAll({gep.getBase()}, isOutside);
  auto earlier = gep.getBase().getDefiningOp<LLVM::GEPOp>();
  if (base && earlier &&
      bitEnumContainsAll(earlier.getNoWrapFlags(), Flags::inbounds))
    return;
  if (place ? isAccessed(memory, gep)
            : !base || memory.facts.layout.offsetOf(gep) == 0)
    return;
  const Place &outside = place ? *place : *base;
  report(check, gep, Flags::inbounds,
         llvm::formatv("this {0} byte {1} of {2}, which has {3}",
                       place ? "leads to" : "starts from", *outside.offset(),
                       check.nameOf(*outside.object), *outside.object->size),
         outside.object);
}

} // namespace llvmlsp
