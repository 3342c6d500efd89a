#include "Rules/Memory/Rules.h"
#include "Rules/ParamAttr/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

/// The largest power of two that the offset is a multiple of, if it is certain
/// to be no multiple of `claimed`.
static std::optional<uint64_t> misalignmentOf(const Place &place,
                                              uint64_t claimed) {
  if (!place.displacement || place.object->alignment == 0)
    return std::nullopt;
  // An index may be what aligns it.
  if (llvm::any_of(place.displacement->terms,
                   [&](const Displacement::Term &term) {
                     return term.scale % static_cast<int64_t>(claimed) != 0;
                   }))
    return std::nullopt;
  uint64_t has =
      llvm::MinAlign(place.object->alignment, place.displacement->fixed);
  bool isForOffset = has < place.object->alignment;
  return has < claimed && (isForOffset || place.object->isPlacedHere)
             ? std::optional(has)
             : std::nullopt;
}

/// Code that looks at an address may have tested its alignment.
static bool isInspected(const Object &object) {
  SmallVector<Value> pending = {object.pointer};
  for (size_t next = 0; next < pending.size() && next < kMostOrigins; ++next)
    for (Operation *user : pending[next].getUsers()) {
      if (isa<LLVM::PtrToIntOp>(user) &&
          llvm::any_of(user->getUsers(),
                       llvm::IsaPred<LLVM::AndOp, LLVM::URemOp>))
        return true;
      if (isa<LLVM::GEPOp>(user))
        pending.push_back(user->getResult(0));
    }
  return false;
}

static std::vector<TextEdit> setAlignment(const Source &source, Operation *op,
                                          uint64_t alignment) {
  if (Syntax number = source.valueOf(op, "alignment").before(":"))
    return {{number.range(), std::to_string(alignment)}};
  OpSyntax syntax = source.syntaxOf(op);
  if (!syntax)
    return {};
  return {syntax.newAttributeBeforeTypes().of(
      "alignment = " + Twine(alignment) + " : i64")};
}

static std::vector<TextEdit>
lowerClaim(const Source &source, const Access &access, uint64_t alignment) {
  Operation *op = access.op();
  if (isa<LLVM::LoadOp, LLVM::StoreOp>(op))
    return setAlignment(source, op, alignment);
  SmallVector<ParameterText> texts =
      textsOf(source, op, /*wantsResults=*/false);
  unsigned index = access.operand->getOperandNumber();
  Syntax number =
      index < texts.size()
          ? texts[index].dictionary.entry("llvm.align").value().before(":")
          : Syntax();
  return number ? number.replace(Twine(alignment)) : std::vector<TextEdit>();
}

bool checkAlignment(BodyCheck &check, const Access &access) {
  std::optional<Place> place =
      check.memory.places.ifAll({access.pointer()}, [&](const Place &each) {
        return misalignmentOf(each, access.alignment) &&
               !isInspected(*each.object);
      });
  if (!place)
    return false;
  const Object &object = *place->object;
  uint64_t has = *misalignmentOf(*place, access.alignment);
  int64_t offset = place->displacement->fixed;
  bool isImplied = isa<LLVM::LoadOp, LLVM::StoreOp>(access.op()) &&
                   !access.op()->getAttr("alignment");
  Finding &finding = check.noteObject(
      check.report(
          Code::AccessMisaligned, *access.operand,
          llvm::formatv("this claims {0} alignment of {1}, but byte {2} of {3} "
                        "has only {4}, so the backend may pick an instruction "
                        "that traps; raise the object's, or lower the claim",
                        isImplied ? "its type's" : "an", access.alignment,
                        offset, check.nameOf(object), has)),
      object);
  if (check.memory.places.of(access.pointer()).size() > 1)
    return true;
  if (object.isPlacedHere &&
      offset % static_cast<int64_t>(access.alignment) == 0)
    if (std::vector<TextEdit> edits =
            setAlignment(check.source, object.definition, access.alignment);
        !edits.empty())
      finding.offer("Align " + check.nameOf(object) + " to " +
                        Twine(access.alignment),
                    std::move(edits));
  if (std::vector<TextEdit> edits = lowerClaim(check.source, access, has);
      !edits.empty())
    finding.offer("Claim an alignment of " + Twine(has), std::move(edits));
  return true;
}

void suspectAlignment(BodyCheck &check, OpOperand &argument,
                      const Place &place) {
  const Object &object = *place.object;
  if (place.offset() && object.isPlacedHere && object.alignment != 0 &&
      llvm::isUInt<32>(object.alignment))
    check.suspect(argument,
                  {.code = Code::AccessMisaligned,
                   .cause = check.declarationOf(object),
                   .offset = *place.offset(),
                   .alignment = static_cast<uint32_t>(object.alignment)});
}

} // namespace llvmlsp
