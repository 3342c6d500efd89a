// This file reports access-out-of-bounds for a `memref`, whose every index has
// its own bounds.
#include "Rules/Witness.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

static std::optional<int64_t> extentOf(MemoryModel &memory, Value memref,
                                       unsigned dimension) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  // An allocation's first operands are its dynamic sizes.
  std::optional<Place> place = memory.places.exactly(memref);
  return place && place->object->isLocal() && place->object->pointer == memref
             ? memory.constants.of(place->object->definition->getOperand(
                   type.getDynamicDimIndex(dimension)))
             : std::nullopt;
}

void checkMemRefBounds(BodyCheck &check, Operation *op) {
  StringRef name = op->getName().getStringRef();
  bool isAffine = name == "affine.load" || name == "affine.store";
  if (!isAffine && name != "memref.load" && name != "memref.store")
    return;
  bool writes = op->getNumResults() == 0;
  Value memref = op->getOperand(writes);
  SmallVector<Value> indices(op->getOperands().drop_front(writes + 1));
  AffineMap map = isAffine ? op->getAttrOfType<AffineMapAttr>("map").getValue()
                           : AffineMap();
  for (unsigned dimension = 0;
       dimension < cast<MemRefType>(memref.getType()).getRank(); ++dimension) {
    std::optional<int64_t> extent = extentOf(check.memory, memref, dimension),
                           number;
    std::optional<Witness> witness = Witness::find(
        check.memory, op, indices, /*triesLoops=*/true,
        [&](Evaluator &evaluator) {
          number = isAffine ? evaluator.apply(map, dimension, indices)
                            : evaluator.of(indices[dimension]);
          return number && (number < 0 || (extent && number >= extent));
        });
    if (!witness)
      continue;
    // An affine index is an expression, which may have no operand at all.
    Finding &finding = check.report(
        Code::AccessOutOfBounds,
        op->getOpOperand(isAffine ? writes : writes + 1 + dimension),
        llvm::formatv(
            "{0} {1} at index {2} of dimension {3}{4}; that is "
            "undefined: enlarge the buffer, or correct the index",
            witness->subject(), writes ? "writes" : "reads", *number, dimension,
            extent ? ", whose size is " + std::to_string(*extent) : ""));
    if (std::optional<Place> place = check.memory.places.exactly(memref))
      check.noteObject(finding, *place->object);
    witness->noteLoops(check, finding);
    return;
  }
}

} // namespace llvmlsp
