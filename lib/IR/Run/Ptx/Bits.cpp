// Logic, shifts and bit fields. PTX has no poison, so every amount is clamped.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

Value *atMost(Value *amount, unsigned limit, PtxBuilder &builder) {
  Constant *bound = ConstantInt::get(amount->getType(), limit);
  if (auto *constant = dyn_cast<ConstantInt>(amount))
    return constant->uge(limit) ? bound : amount;
  return builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, bound);
}

Value *shifted(PtxLowering &ptx, Instruction::BinaryOps opcode, Value *value,
               Value *amount) {
  PtxBuilder &builder = ptx.builder;
  Type *type = value->getType();
  unsigned width = type->getScalarSizeInBits();
  Value *clamped = atMost(amount, width - 1, builder),
        *result = builder.CreateBinOp(opcode, value,
                                      ptx.statement.convert(clamped, type));
  if (opcode == Instruction::AShr || clamped == amount)
    return result;
  return builder.CreateSelect(
      builder.CreateICmpULT(amount, builder.getInt32(width)), result,
      Constant::getNullValue(type));
}

/// Returns a number whose lowest `count` bits are set.
Value *lowMask(PtxLowering &ptx, Value *count, Type *type) {
  return ptx.builder.CreateNot(
      shifted(ptx, Instruction::Shl, Constant::getAllOnesValue(type), count));
}

Value *lowerLogic(PtxLowering &ptx) {
  PtxType type = ptx.isOnFloats() ? ptx.takeIntegerType() : ptx.takeType();
  Value *left = ptx.takeValue(type.type);
  if (ptx.mnemonic == "not")
    return ptx.builder.CreateNot(left);
  if (ptx.mnemonic == "cnot")
    return ptx.builder.CreateZExt(ptx.builder.CreateIsNull(left), type.type);
  return ptx.builder.CreateBinOp(ptx.mnemonic == "and"  ? Instruction::And
                                 : ptx.mnemonic == "or" ? Instruction::Or
                                                        : Instruction::Xor,
                                 left, ptx.takeValue(type.type));
}

/// The first input selects a half of the truth table. An input that does not
/// matter is left out, so that its taint does not reach the result.
Value *lookUp(unsigned table, ArrayRef<Value *> inputs, PtxBuilder &builder) {
  if (inputs.empty())
    return builder.getInt32(table ? ~0U : 0);
  unsigned half = 1U << (inputs.size() - 1), full = (1U << half) - 1,
           ifSet = table >> half, ifClear = table & full;
  auto rest = [&](unsigned part) {
    return lookUp(part, inputs.drop_front(), builder);
  };
  Value *input = inputs.front();
  if (ifSet == ifClear)
    return rest(ifSet);
  if (ifClear == 0)
    return ifSet == full ? input : builder.CreateAnd(input, rest(ifSet));
  if (ifSet == full)
    return builder.CreateOr(input, rest(ifClear));
  if (ifSet == (ifClear ^ full))
    return builder.CreateXor(input, rest(ifClear));
  Value *whenSet = builder.CreateAnd(input, rest(ifSet)),
        *inverse = builder.CreateNot(input);
  return builder.CreateOr(whenSet, builder.CreateAnd(inverse, rest(ifClear)));
}

SmallVector<Value *, 3> takeWords(PtxLowering &ptx, unsigned count) {
  SmallVector<Value *, 3> words(count);
  for (Value *&word : words)
    word = ptx.takeValue(ptx.builder.getInt32Ty());
  return words;
}

Value *lowerTruthTable(PtxLowering &ptx) {
  ptx.requireOneOf({"b32"});
  SmallVector<Value *, 3> inputs = takeWords(ptx, 3);
  std::optional<int64_t> table = ptx.integerOf(ptx.takeOperand());
  if (!table)
    ptx.refuse("its table is not a constant");
  return lookUp(table.value_or(0) & 0xFF, inputs, ptx.builder);
}

Value *lowerShift(PtxLowering &ptx) {
  PtxType type = ptx.takeIntegerType();
  Value *value = ptx.takeValue(type.type);
  return shifted(ptx,
                 ptx.mnemonic == "shl" ? Instruction::Shl
                 : type.isSigned()     ? Instruction::AShr
                                       : Instruction::LShr,
                 value, ptx.takeValue(ptx.builder.getInt32Ty()));
}

Value *lowerFunnelShift(PtxLowering &ptx) {
  ptx.requireOneOf({"b32"});
  StringRef side = ptx.requireOneOf({"l", "r"});
  SmallVector<Value *, 3> words = takeWords(ptx, 3);
  std::swap(words[0], words[1]);
  Type *type = ptx.builder.getInt32Ty();
  if (ptx.requireOneOf({"clamp", "wrap"}) == "clamp")
    return ptx.callNvvm("fsh" + side + ".clamp", words, type);
  return ptx.builder.CreateIntrinsic(
      side == "l" ? Intrinsic::fshl : Intrinsic::fshr, type, words);
}

Value *takeLowByte(PtxLowering &ptx) {
  Value *word = ptx.takeValue(ptx.builder.getInt32Ty());
  return ptx.statement.convert(
      ptx.statement.convert(word, ptx.builder.getInt8Ty()), word->getType());
}

Value *lowerFieldExtraction(PtxLowering &ptx) {
  PtxBuilder &builder = ptx.builder;
  PtxType type = ptx.takeIntegerType();
  Value *value = ptx.takeValue(type.type), *start = takeLowByte(ptx),
        *length = takeLowByte(ptx), *mask = lowMask(ptx, length, type.type),
        *field = builder.CreateAnd(
            shifted(ptx,
                    type.isSigned() ? Instruction::AShr : Instruction::LShr,
                    value, start),
            mask);
  if (!type.isSigned())
    return field;
  // The sign is the top bit of the mask.
  Value *sign = builder.CreateXor(mask, builder.CreateLShr(mask, 1));
  return builder.CreateSub(builder.CreateXor(field, sign), sign);
}

Value *lowerFieldInsertion(PtxLowering &ptx) {
  PtxBuilder &builder = ptx.builder;
  Type *type = ptx.takeIntegerType().type;
  Value *field = ptx.takeValue(type), *base = ptx.takeValue(type),
        *start = takeLowByte(ptx),
        *mask = shifted(ptx, Instruction::Shl,
                        lowMask(ptx, takeLowByte(ptx), type), start),
        *kept = builder.CreateAnd(base, builder.CreateNot(mask));
  return builder.CreateOr(
      kept,
      builder.CreateAnd(shifted(ptx, Instruction::Shl, field, start), mask));
}

Value *lowerBitCount(PtxLowering &ptx) {
  PtxType type = ptx.takeIntegerType();
  Value *value = ptx.takeValue(type.type);
  if (ptx.mnemonic == "bfind")
    return ptx.callNvvm(type.isSigned() ? "flo.s" : "flo.u",
                        {value, ptx.builder.getInt1(ptx.take("shiftamt"))},
                        type.type);
  if (ptx.mnemonic == "clz")
    return ptx.builder.CreateIntrinsic(Intrinsic::ctlz, type.type,
                                       {value, ptx.builder.getFalse()});
  return ptx.builder.CreateUnaryIntrinsic(
      ptx.mnemonic == "popc" ? Intrinsic::ctpop : Intrinsic::bitreverse, value);
}

Value *lowerPermutation(PtxLowering &ptx) {
  ptx.requireOneOf({"b32"});
  StringRef mode = ptx.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  SmallVector<Value *, 3> words = takeWords(ptx, 3);
  if (mode.empty())
    return ptx.callNvvm("prmt", words);
  // The other modes do not look at the second word.
  if (!mode.ends_with("4e"))
    words.erase(&words[1]);
  return ptx.callNvvm("prmt." + mode, words);
}

Value *lowerMask(PtxLowering &ptx) {
  StringRef name = ptx.mnemonic;
  if (PtxType type = ptx.takeIntegerType(); name == "szext")
    name = type.isSigned() ? "sext" : "zext";
  if (name == "fns")
    return ptx.callNvvm(name, takeWords(ptx, 3));
  return ptx.callNvvm(name + "." + ptx.requireOneOf({"clamp", "wrap"}),
                      takeWords(ptx, 2));
}

} // namespace

bool lowerPtxBits(PtxLowering &ptx) {
  auto lower = StringSwitch<Value *(*)(PtxLowering &)>(ptx.mnemonic)
                   .Cases({"and", "or", "xor", "not", "cnot"}, lowerLogic)
                   .Case("lop3", lowerTruthTable)
                   .Cases({"shl", "shr"}, lowerShift)
                   .Case("shf", lowerFunnelShift)
                   .Case("bfe", lowerFieldExtraction)
                   .Case("bfi", lowerFieldInsertion)
                   .Cases({"popc", "clz", "brev", "bfind"}, lowerBitCount)
                   .Case("prmt", lowerPermutation)
                   .Cases({"bmsk", "szext", "fns"}, lowerMask)
                   .Default(nullptr);
  if (!lower)
    return false;
  const PtxTerm &to = ptx.takeOperand();
  ptx.write(to, lower(ptx));
  return true;
}

} // namespace llvmlsp::run
