// Conversions among floats and integers, and to and from pairs of small floats.

#include "Run/Nvidia/Floats.h"
#include "Run/Nvidia/Nvidia.h"
#include "Run/Values/Reinterpret.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Returns null for a name that is not a float's.
const fltSemantics *floatFormatNamed(StringRef name) {
  name.consume_back("x2");
  return StringSwitch<const fltSemantics *>(name)
      .Case("d", &APFloat::IEEEdouble())
      .Cases({"f", "ff"}, &APFloat::IEEEsingle())
      .Cases({"h", "f16"}, &APFloat::IEEEhalf())
      .Cases({"bf", "bf16"}, &APFloat::BFloat())
      .Case("tf32", &APFloat::FloatTF32())
      .Case("e4m3", &APFloat::Float8E4M3FN())
      .Case("e5m2", &APFloat::Float8E5M2())
      .Case("e2m3", &APFloat::Float6E2M3FN())
      .Case("e3m2", &APFloat::Float6E3M2FN())
      .Case("e2m1", &APFloat::Float4E2M1FN())
      .Default(nullptr);
}

bool isIntegerFormat(StringRef name) {
  return name == "i" || name == "ui" || name == "ll" || name == "ull";
}

struct FloatConversion {
  const fltSemantics &from, &to;
  RoundingMode mode;
  bool flushes, rectifies, staysFinite;

  APFloat flushedIfSingle(const APFloat &value) const {
    return flushes && &value.getSemantics() == &APFloat::IEEEsingle()
               ? flushed(value)
               : value;
  }

  APFloat convert(APFloat value) const {
    // In a format that has no NaN, these are the bits of the largest number.
    if (value.isNaN())
      return canonicalNaN(to);
    bool isNegative = value.isNegative(), isLossy = false;
    if (rectifies && isNegative)
      return APFloat::getZero(to);
    if (!staysFinite || value.isFinite())
      value.convert(to, mode, &isLossy);
    return staysFinite && !value.isFinite()
               ? APFloat::getLargest(to, isNegative)
               : value;
  }

  /// Either side may be an integer that holds the bits.
  void operator()(const Lanes &lanes) const {
    APFloat value(from, lanes.integer(0).trunc(APFloat::getSizeInBits(from)));
    uint64_t bits = flushedIfSingle(convert(flushedIfSingle(value)))
                        .bitcastToAPInt()
                        .getZExtValue();
    lanes.give(&to == &APFloat::FloatTF32() ? bits << 13 : bits);
  }
};

/// The first of two operands goes to the upper half of the pair.
Builtin onPairs(const FloatConversion &conversion, LLVMContext &context) {
  // Two floats of up to 8 bits are in an `i16`, each in a byte or a nibble.
  unsigned width = std::min({APFloat::getSizeInBits(conversion.from),
                             APFloat::getSizeInBits(conversion.to), 8U}) > 4
                       ? 8
                       : 4;
  Type *fieldsType =
      FixedVectorType::get(IntegerType::get(context, width), 16 / width);
  return [function = LaneFunction(conversion),
          fieldsType](const BuiltinCall &call) {
    Machine &machine = call.machine;
    HeldDatum fields(machine.shapes.of(fieldsType));
    Datum in = call.arguments[0], out = call.result;
    if (in.shape->kind == Shape::Integer) {
      reinterpret(in, fields.get(), machine.taints, /*isBigEndian=*/false);
      in = fields.get();
    }
    bool packs = out.shape->kind == Shape::Integer;
    for (unsigned half : {0, 1})
      applyToLane(function,
                  {machine,
                   call.arguments.size() == 2 ? call.arguments[1 - half]
                                              : in.part(half),
                   (packs ? fields.get() : out).part(half)});
    if (packs)
      reinterpret(fields.get(), out, machine.taints, /*isBigEndian=*/false);
  };
}

/// What does not fit is clamped.
LaneFunction toInteger(bool isUnsigned, RoundingMode mode, bool flushes) {
  return [=](const Lanes &lanes) {
    APFloat value = flushes ? flushed(lanes.real(0)) : lanes.real(0);
    APSInt whole(lanes.out[0].width(), isUnsigned);
    bool isExact = false;
    value.convertToInteger(whole, mode, &isExact);
    if (value.isNaN() &&
        (lanes.in[0].width() == 64 || whole.getBitWidth() == 64))
      whole.setSignBit();
    lanes.give(whole);
  };
}

} // namespace

Builtin findNvidiaConversion(Opcode &opcode) {
  std::string source = opcode.takeWord(), target;
  if (opcode.takeFront("to")) {
    target = opcode.takeWord();
  } else if (size_t two = source.find('2'); two != std::string::npos) {
    target = source.substr(two + 1);
    source.resize(two);
  }
  const fltSemantics *from = floatFormatNamed(source),
                     *to = floatFormatNamed(target);
  RoundingMode mode = takeRounding(opcode);
  bool flushes = opcode.take("ftz");
  if (from && isIntegerFormat(target))
    return laneWise(toInteger(target.starts_with('u'), mode, flushes));
  if (to && isIntegerFormat(source))
    return laneWise(
        [to, mode, isSigned = !source.starts_with('u')](const Lanes &lanes) {
          APFloat value(*to);
          value.convertFromAPInt(lanes.integer(0), isSigned, mode);
          lanes.give(value);
        });
  if (!from || !to)
    return nullptr;
  FloatConversion conversion = {*from,
                                *to,
                                mode,
                                flushes,
                                opcode.take("relu"),
                                opcode.take("satfinite") ||
                                    APFloat::getSizeInBits(*to) <= 8};
  return target.ends_with("x2")
             ? onPairs(conversion, opcode.declaration.getContext())
             : laneWise(conversion);
}

} // namespace llvmlsp::run
