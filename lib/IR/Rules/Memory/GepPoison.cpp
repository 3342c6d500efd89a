#include "Rules/Memory/Accesses.h"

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

/// Such a fault is the access's, and dropping a flag would not correct it.
bool isAccessed(MemoryModel &memory, LLVM::GEPOp gep) {
  return llvm::any_of(gep->getUsers(), [&](Operation *user) {
    return memory.order.isReachable(user) &&
           llvm::any_of(memory.accessesOf(user), [&](const Access &access) {
             return access.touch.size > 0 && access.pointer() == gep;
           });
  });
}

Syntax flagsOf(const Source &source, LLVM::GEPOp gep) {
  OpSyntax syntax = source.syntaxOf(gep);
  if (syntax.isGeneric() || !syntax)
    return source.valueOf(gep, "noWrapFlags").before(":");
  return syntax.rest().before(syntax.operands().front().front().text);
}

std::vector<TextEdit> drop(const Source &source, LLVM::GEPOp gep, Flags flag) {
  Syntax flags = flagsOf(source, gep);
  Flags rest = gep.getNoWrapFlags() & ~flag;
  if (!flags)
    return {};
  if (source.syntaxOf(gep).isGeneric())
    return flags.replace(Twine(llvm::to_underlying(rest)));
  return rest == Flags::none ? flags.remove()
                             : flags.replace(stringifyEnum(rest));
}

bool isInbounds(LLVM::GEPOp gep) {
  return gep && bitEnumContainsAll(gep.getNoWrapFlags(), Flags::inbounds);
}

void report(BodyCheck &check, LLVM::GEPOp gep, Flags broken,
            const Twine &reason, const Object *object) {
  std::string name = stringifyEnum(broken);
  Syntax flags = flagsOf(check.source, gep);
  Syntax flag = flags.dropFront(flags.before(name).size()).takeFront();
  Finding &finding = check.context.report(
      Code::GepPoison, flag ? flag : flags,
      reason + ", so '" + name + "' makes the result poison; drop the flag");
  if (object)
    check.noteObject(finding, *object);
  std::vector<TextEdit> edits = drop(check.source, gep, broken);
  // The GEPs that are derived from this one start outside the object.
  for (Operation *user : gep->getUsers())
    if (auto next = dyn_cast<LLVM::GEPOp>(user);
        broken == Flags::inbounds && isInbounds(next))
      llvm::append_range(edits, drop(check.source, next, broken));
  if (!edits.empty())
    finding.offer("Drop '" + name + "'", std::move(edits));
}

} // namespace

void checkGepFlags(BodyCheck &check, Operation *op) {
  auto gep = dyn_cast<LLVM::GEPOp>(op);
  if (!gep)
    return;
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
  if (!isInbounds(gep))
    return;
  std::optional<Place> place = memory.places.ifAll({gep}, isOutside);
  std::optional<Place> base = memory.places.ifAll({gep.getBase()}, isOutside);
  if (base && isInbounds(gep.getBase().getDefiningOp<LLVM::GEPOp>()))
    return;
  if (place ? isAccessed(memory, gep)
            : !base || memory.facts.layout.offsetOf(gep) == 0)
    return;
  const Place &outside = place ? *place : *base;
  std::optional<Witness> witness =
      Witness::find(memory, gep, gep.getResult(), /*triesLoops=*/false,
                    [](Evaluator &) { return true; });
  if (!witness || isSurplusCopy(*witness, *outside.object, /*elementSize=*/0))
    return;
  report(check, gep, Flags::inbounds,
         llvm::formatv("this {0} byte {1} of {2}, which has {3}",
                       place ? "leads to" : "starts from", *outside.offset(),
                       check.nameOf(*outside.object), *outside.object->size),
         outside.object);
}

} // namespace llvmlsp
