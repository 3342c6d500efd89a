// The part of `Contents` that reads C strings.
#include "Analysis/MemoryModel.h"

namespace llvmlsp {

using namespace mlir;

Operation *holderOfText(const Object &object) {
  auto global = dyn_cast_if_present<LLVM::GlobalOp>(object.definition);
  if (!global || !object.isConstant || !object.isPlacedHere)
    return nullptr;
  Block *initialiser = global.getInitializerBlock();
  Operation *holder =
      initialiser
          ? initialiser->back().getOperand(0).getDefiningOp<LLVM::ConstantOp>()
          : global.getOperation();
  return holder && isa_and_present<StringAttr>(
                       holder->getInherentAttr("value").value_or(nullptr))
             ? holder
             : nullptr;
}

std::optional<StringRef> textAt(const Place &place) {
  Operation *holder = holderOfText(*place.object);
  StringRef text =
      holder ? holder->getAttrOfType<StringAttr>("value").strref() : "";
  if (!place.offset() || place.offset() < 0 ||
      place.offset() >= std::ssize(text))
    return std::nullopt;
  return text.drop_front(*place.offset());
}

/// Returns the end of the bytes that must all be the same as that at `offset`.
static int64_t endOfRun(const Footprint &footprint, int64_t offset,
                        int64_t end) {
  for (const Footprint::Entry &write : footprint.writes) {
    if (!write.begin || *write.begin + write.size <= offset)
      continue;
    if (*write.begin > offset)
      end = std::min(end, *write.begin);
    else
      end = std::min(end, write.content == Access::Filled
                              ? *write.begin + write.size
                              : offset + 1);
  }
  return end;
}

StringLength Contents::lengthOfString(Value pointer, Operation *op) {
  std::optional<Place> found = model.places.accessed(pointer);
  if (!found)
    return {};
  const Place &place = *found;
  // A constant without a NUL has a rule of its own.
  if (std::optional<StringRef> text = textAt(place))
    return text->contains('\0')
               ? StringLength{static_cast<int64_t>(text->find('\0')), true}
               : StringLength();
  std::optional<int64_t> start = place.offset(), size = place.object->size;
  const Footprint *footprint =
      start >= 0 && size ? model.footprints.of(*place.object) : nullptr;
  if (!footprint)
    return {};
  Type byte = IntegerType::get(op->getContext(), 8);
  int64_t at = *start;
  for (size_t runs = 0; at < size && runs < kMostOrigins; ++runs) {
    ValuePart part = valueAt(*place.object, at, byte, op);
    std::optional<int64_t> character = part.value && part.path.empty()
                                           ? model.constants.of(part.value)
                                           : std::nullopt;
    if (character.value_or(0) == 0)
      return {at - *start, character.has_value()};
    at = endOfRun(*footprint, at, *size);
  }
  return {at - *start};
}

} // namespace llvmlsp
