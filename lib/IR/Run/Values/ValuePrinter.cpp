#include "Run/Values/ValuePrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::run {

using namespace llvm;

std::string ValuePrinter::print(Datum datum) {
  const Shape &shape = *datum.shape;
  if (shape.kind == Shape::Vector || shape.kind == Shape::Record) {
    SmallVector<std::string> parts;
    for (uint64_t index : seq(std::min(shape.count, mostParts)))
      parts.push_back(print(datum.part(index)));
    if (shape.count > mostParts)
      parts.push_back("… " + std::to_string(shape.count - mostParts) + " more");
    return shape.element ? "[" + join(parts, ", ") + "]"
                         : "{" + join(parts, ", ") + "}";
  }
  if (!shape.isScalar())
    return "";
  if (TaintId taint = datum.taint())
    return taints.isPoison(taint)                          ? "poison"
           : taints.originOf(taint).code == Code::DataRace ? "racing"
           : taints.knownBitsOf(datum).isUnknown()         ? "unset"
                                                           : "partly unset";
  if (shape.kind == Shape::Pointer)
    return datum.integer().isZero()
               ? "null"
               : "0x" + utohexstr(datum.zeroExtended(), /*LowerCase=*/true);
  if (shape.kind != Shape::Float || shape.cells > 1)
    return shape.elementType().print(datum.integer());
  auto [text, isNew] = floats.try_emplace({&shape, datum.zeroExtended()});
  if (isNew)
    text->second = shape.elementType().print(datum.integer());
  return text->second;
}

} // namespace llvmlsp::run
