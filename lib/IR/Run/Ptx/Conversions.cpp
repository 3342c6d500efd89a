// The instruction `cvt`.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Converts to the packed and the small floats, and from them. LLVM has an
/// intrinsic for each.
Value *convertByIntrinsic(PtxLowering &ptx, const PtxType &to,
                          const PtxType &from) {
  SmallVector<Value *, 2> sources = {ptx.takeValue(from.type)};
  bool joinsTwo = from.name == "f32" && to.name.ends_with("x2");
  if (joinsTwo)
    sources.push_back(ptx.takeValue(from.type));
  std::string name;
  if (from.name != "f32")
    name = (from.name + ".to." + to.name).str();
  else if (!joinsTwo)
    name = ("f2" + to.name).str();
  else
    name = ((to.isFloat() ? "ff2" : "ff.to.") + to.name).str();
  for (StringRef modifier : {"rn", "rna", "rz", "rp", "relu"})
    name += ptx.takeSuffix(modifier);
  // These always saturate, and their intrinsics' names do not say so.
  if (to.name == "e4m3x2" || to.name == "e5m2x2")
    ptx.requireOneOf({"satfinite"});
  return ptx.callNvvm(name + ptx.takeSuffix("satfinite"), sources);
}

Value *convertIntegers(PtxLowering &ptx, Value *value, const PtxType &to,
                       const PtxType &from) {
  PtxBuilder &builder = ptx.builder;
  if (ptx.take("sat")) {
    if (from.isSigned() && !to.isSigned())
      value = builder.CreateBinaryIntrinsic(Intrinsic::smax, value,
                                            ConstantInt::get(from.type, 0));
    bool bothSigned = from.isSigned() && to.isSigned();
    if (unsigned digits = to.bits() - to.isSigned();
        digits < from.bits() - from.isSigned()) {
      APInt most = APInt::getLowBitsSet(from.bits(), digits);
      value = builder.CreateBinaryIntrinsic(bothSigned ? Intrinsic::smin
                                                       : Intrinsic::umin,
                                            value, builder.getInt(most));
      if (bothSigned)
        value = builder.CreateBinaryIntrinsic(Intrinsic::smax, value,
                                              builder.getInt(~most));
    }
  }
  return ptx.statement.convert(value, to.type, from.isSigned());
}

Value *roundedToWhole(StringRef rounding, Value *value, PtxBuilder &builder) {
  return builder.CreateUnaryIntrinsic(StringSwitch<Intrinsic::ID>(rounding)
                                          .Case("rni", Intrinsic::roundeven)
                                          .Case("rzi", Intrinsic::trunc)
                                          .Case("rmi", Intrinsic::floor)
                                          .Default(Intrinsic::ceil),
                                      value);
}

Value *convertToInteger(PtxLowering &ptx, Value *value, const PtxType &to,
                        const PtxType &from) {
  PtxBuilder &builder = ptx.builder;
  // This conversion always saturates.
  ptx.take("sat");
  Value *result = builder.CreateIntrinsic(
      to.isSigned() ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
      {to.type, from.type},
      roundedToWhole(ptx.requireOneOf({"rni", "rzi", "rmi", "rpi"}), value,
                     builder));
  if (from.bits() < 64 && to.bits() < 64)
    return result;
  return builder.CreateSelect(builder.CreateFCmpUNO(value, value),
                              builder.getInt(APInt::getSignMask(to.bits())),
                              result);
}

Value *convertToFloat(PtxLowering &ptx, Value *value, const PtxType &to,
                      const PtxType &from) {
  PtxBuilder &builder = ptx.builder;
  if (from.type == to.type) {
    StringRef rounding = ptx.takeOneOf({"rni", "rzi", "rmi", "rpi"});
    return rounding.empty() ? value : roundedToWhole(rounding, value, builder);
  }
  RoundingMode mode =
      StringSwitch<RoundingMode>(ptx.takeOneOf({"rn", "rz", "rm", "rp"}))
          .Case("rz", RoundingMode::TowardZero)
          .Case("rm", RoundingMode::TowardNegative)
          .Case("rp", RoundingMode::TowardPositive)
          .Default(RoundingMode::NearestTiesToEven);
  if (from.isFloat() && from.bits() < to.bits())
    return builder.CreateFPExt(value, to.type);
  // No cast leads from one of the two halves to the other.
  if (from.isFloat() && from.bits() == to.bits())
    value = builder.CreateFPExt(value, builder.getFloatTy());
  if (mode == RoundingMode::NearestTiesToEven)
    return builder.CreateCast(from.isFloat()    ? Instruction::FPTrunc
                              : from.isSigned() ? Instruction::SIToFP
                                                : Instruction::UIToFP,
                              value, to.type);
  return builder.CreateConstrainedFPCast(
      from.isFloat()    ? Intrinsic::experimental_constrained_fptrunc
      : from.isSigned() ? Intrinsic::experimental_constrained_sitofp
                        : Intrinsic::experimental_constrained_uitofp,
      value, to.type, {}, "", nullptr, mode, fp::ebIgnore);
}

bool isPlainNumber(const PtxType &type) {
  return !type.type->isVectorTy() && type.kind != PtxType::Bits &&
         type.kind != PtxType::Predicate;
}

Value *convertNumber(PtxLowering &ptx, const PtxType &to, const PtxType &from) {
  if (!isPlainNumber(to) || !isPlainNumber(from) ||
      ptx.instruction.has("relu") || ptx.instruction.has("satfinite"))
    return convertByIntrinsic(ptx, to, from);
  Value *value = ptx.takeValue(from.type);
  if (!to.isFloat() && !from.isFloat())
    return convertIntegers(ptx, value, to, from);
  // Only an f32 is flushed.
  bool flushes = ptx.take("ftz");
  if (flushes && from.type->isFloatTy())
    value = flushedToZero(value, ptx.builder);
  if (!to.isFloat())
    return convertToInteger(ptx, value, to, from);
  value = convertToFloat(ptx, value, to, from);
  if (flushes && to.type->isFloatTy())
    value = flushedToZero(value, ptx.builder);
  return ptx.take("sat") ? clampedToUnit(value, ptx.builder) : value;
}

} // namespace

bool lowerPtxConversion(PtxLowering &ptx) {
  if (ptx.mnemonic != "cvt" || ptx.instruction.has("pack"))
    return false;
  const PtxTerm &destination = ptx.takeOperand();
  PtxType to = ptx.takeType(), from = ptx.takeType();
  ptx.write(destination, convertNumber(ptx, to, from), to.isSigned());
  return true;
}

} // namespace llvmlsp::run
