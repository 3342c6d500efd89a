// Arithmetic on integers.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

Value *widened(Value *value, bool isSigned, PtxBuilder &builder) {
  return builder.CreateIntCast(value,
                               value->getType()->getWithNewBitWidth(
                                   value->getType()->getScalarSizeInBits() * 2),
                               isSigned);
}

/// Adds or subtracts, with the modifiers `.sat` and `.cc` and the carry of
/// `addc`, `subc` and `madc`.
Value *sumOf(PtxLowering &ptx, Value *left, Value *right) {
  PtxBuilder &builder = ptx.builder;
  bool subtracts = ptx.mnemonic.starts_with("sub");
  if (ptx.instruction.has("s32") && ptx.take("sat"))
    return builder.CreateBinaryIntrinsic(
        subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, left, right);
  auto opcode = subtracts ? Instruction::Sub : Instruction::Add;
  Value *sum = builder.CreateBinOp(opcode, left, right);
  bool readsCarry = ptx.mnemonic.ends_with("c"), setsCarry = ptx.take("cc");
  if (!readsCarry && !setsCarry)
    return sum;
  if (sum->getType()->isVectorTy()) {
    ptx.refuse("a pair has no carry");
    return sum;
  }
  auto hasWrapped = [&](Value *before, Value *after) {
    return subtracts ? builder.CreateICmpUGT(after, before)
                     : builder.CreateICmpULT(after, before);
  };
  // The next statement may read the flag.
  Value *flag = ptx.statement.shared.slotNamed("CC.CF", builder.getInt1Ty()),
        *carry = hasWrapped(left, sum);
  if (readsCarry) {
    Value *partial = sum;
    sum = builder.CreateBinOp(
        opcode, partial,
        builder.CreateZExt(builder.CreateLoad(builder.getInt1Ty(), flag),
                           sum->getType()));
    carry = builder.CreateOr(carry, hasWrapped(partial, sum));
  }
  if (setsCarry)
    builder.CreateStore(carry, flag);
  return sum;
}

Value *lowerSum(PtxLowering &ptx, const PtxType &type) {
  Value *left = ptx.takeValue(type.type);
  return sumOf(ptx, left, ptx.takeValue(type.type));
}

Value *lowerProduct(PtxLowering &ptx, const PtxType &type) {
  PtxBuilder &builder = ptx.builder;
  StringRef part = ptx.requireOneOf({"lo", "hi", "wide"});
  bool isShort = ptx.mnemonic.ends_with("24");
  auto takeFactor = [&] {
    Value *factor = ptx.takeValue(type.type);
    if (isShort)
      factor = ptx.statement.convert(
          ptx.statement.convert(factor, builder.getIntNTy(24)), type.type,
          type.isSigned());
    return part == "lo" ? factor : widened(factor, type.isSigned(), builder);
  };
  Value *left = takeFactor(), *product = builder.CreateMul(left, takeFactor());
  if (part == "hi")
    product = builder.CreateTrunc(
        builder.CreateLShr(product,
                           isShort ? type.laneBits() / 2 : type.laneBits()),
        type.type);
  if (ptx.mnemonic.starts_with("mul"))
    return product;
  return sumOf(ptx, product, ptx.takeValue(product->getType()));
}

/// A GPU does not trap: a division by zero gives some value.
Value *lowerQuotient(PtxLowering &ptx, const PtxType &type) {
  PtxBuilder &builder = ptx.builder;
  bool isRemainder = ptx.mnemonic == "rem";
  Value *left = ptx.takeValue(type.type), *right = ptx.takeValue(type.type),
        *isZero = builder.CreateIsNull(right), *isAvoided = isZero;
  if (type.isSigned()) {
    Value *isLeast = builder.CreateICmpEQ(
        left,
        ConstantInt::get(type.type, APInt::getSignedMinValue(type.laneBits())));
    // The divisor must stay defined even if the dividend is not.
    isLeast = builder.CreateFreeze(isLeast);
    isAvoided = builder.CreateOr(
        isZero, builder.CreateAnd(
                    isLeast, builder.CreateICmpEQ(
                                 right, Constant::getAllOnesValue(type.type))));
  }
  Value *result = builder.CreateBinOp(
      type.isSigned() ? (isRemainder ? Instruction::SRem : Instruction::SDiv)
                      : (isRemainder ? Instruction::URem : Instruction::UDiv),
      left,
      builder.CreateSelect(isAvoided, ConstantInt::get(type.type, 1), right));
  return builder.CreateSelect(isZero, UndefValue::get(type.type), result);
}

Value *lowerSign(PtxLowering &ptx, const PtxType &type) {
  Value *value = ptx.takeValue(type.type);
  if (ptx.mnemonic == "neg")
    return ptx.builder.CreateNeg(value);
  return ptx.builder.CreateIntrinsic(Intrinsic::abs, type.type,
                                     {value, ptx.builder.getFalse()});
}

Value *extremeOf(bool isMost, const PtxType &type, Value *left, Value *right,
                 PtxBuilder &builder) {
  return builder.CreateBinaryIntrinsic(
      type.isSigned() ? (isMost ? Intrinsic::smax : Intrinsic::smin)
                      : (isMost ? Intrinsic::umax : Intrinsic::umin),
      left, right);
}

Value *lowerIntegerExtreme(PtxLowering &ptx, const PtxType &type) {
  Value *left = ptx.takeValue(type.type),
        *result = extremeOf(ptx.mnemonic == "max", type, left,
                            ptx.takeValue(type.type), ptx.builder);
  return ptx.take("relu")
             ? extremeOf(/*isMost=*/true, type, result,
                         Constant::getNullValue(type.type), ptx.builder)
             : result;
}

Value *lowerDistance(PtxLowering &ptx, const PtxType &type) {
  StringRef width = type.bits() == 16 ? "s" : type.bits() == 32 ? "i" : "ll";
  return ptx.callNvvm((type.isSigned() ? "sad." : "sad.u") + width,
                      {ptx.takeValue(type.type), ptx.takeValue(type.type),
                       ptx.takeValue(type.type)});
}

Value *lowerDotProduct(PtxLowering &ptx, const PtxType &type) {
  PtxType second = ptx.takeIntegerType();
  SmallVector<Value *, 4> arguments = {ptx.takeValue(type.type),
                                       ptx.takeValue(type.type)};
  if (ptx.mnemonic == "dp2a")
    arguments.push_back(
        ptx.builder.getInt1(ptx.requireOneOf({"lo", "hi"}) == "hi"));
  arguments.push_back(ptx.takeValue(type.type));
  return ptx.callNvvm("i" + ptx.mnemonic + "." + type.name.take_front() + "." +
                          second.name.take_front(),
                      arguments);
}

} // namespace

bool lowerPtxIntegers(PtxLowering &ptx) {
  auto lower =
      StringSwitch<Value *(*)(PtxLowering &, const PtxType &)>(ptx.mnemonic)
          .Cases({"add", "addc", "sub", "subc"}, lowerSum)
          .Cases({"mul", "mad", "madc", "mul24", "mad24"}, lowerProduct)
          .Cases({"div", "rem"}, lowerQuotient)
          .Cases({"abs", "neg"}, lowerSign)
          .Cases({"min", "max"}, lowerIntegerExtreme)
          .Case("sad", lowerDistance)
          .Cases({"dp2a", "dp4a"}, lowerDotProduct)
          .Default(nullptr);
  if (!lower)
    return false;
  const PtxTerm &to = ptx.takeOperand();
  PtxType type = ptx.takeIntegerType();
  ptx.write(to, lower(ptx, type), type.isSigned());
  return true;
}

} // namespace llvmlsp::run
