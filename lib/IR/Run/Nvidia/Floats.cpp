#include "Run/Nvidia/Floats.h"

namespace llvmlsp::run {

using namespace llvm;

RoundingMode takeRounding(Opcode &opcode) {
  opcode.take("rn");
  return opcode.take("rz")    ? RoundingMode::TowardZero
         : opcode.take("rm")  ? RoundingMode::TowardNegative
         : opcode.take("rp")  ? RoundingMode::TowardPositive
         : opcode.take("rna") ? RoundingMode::NearestTiesToAway
                              : RoundingMode::NearestTiesToEven;
}

APFloat flushed(const APFloat &value) {
  return value.isDenormal()
             ? APFloat::getZero(value.getSemantics(), value.isNegative())
             : value;
}

APFloat canonicalNaN(const fltSemantics &semantics) {
  return {semantics,
          APInt::getSignedMaxValue(APFloat::getSizeInBits(semantics))};
}

double doubleIn(Datum scalar) {
  if (scalar.width() == 32)
    return std::bit_cast<float>(static_cast<uint32_t>(scalar.zeroExtended()));
  return scalar.real().convertToDouble();
}

void setNearest(Datum scalar, double value) {
  if (scalar.width() == 32)
    scalar.set(std::bit_cast<uint32_t>(static_cast<float>(value)));
  else
    scalar.set(scalar.shape->elementType().nearest(value));
}

LaneFunction extremumLanes(Extremum form) {
  auto choose = form.keepsNaN ? (form.isMaximum ? maximum : minimum)
                              : (form.isMaximum ? maximumnum : minimumnum);
  return [form, choose](const Lanes &lanes) {
    APFloat left = lanes.real(0), right = lanes.real(1);
    APFloat chosen = form.isOfMagnitudes ? choose(abs(left), abs(right))
                                         : choose(left, right);
    if (form.xorsSigns && left.isNegative() != right.isNegative())
      chosen.changeSign();
    lanes.give(chosen.isNaN() ? canonicalNaN(chosen.getSemantics()) : chosen);
  };
}

} // namespace llvmlsp::run
