// Comparisons and selections.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

CmpInst::Predicate takeFloatRelation(PtxLowering &ptx) {
  return StringSwitch<CmpInst::Predicate>(
             ptx.requireOneOf({"eq", "ne", "lt", "le", "gt", "ge", "equ", "neu",
                               "ltu", "leu", "gtu", "geu", "num", "nan"}))
      .Case("eq", CmpInst::FCMP_OEQ)
      .Case("ne", CmpInst::FCMP_ONE)
      .Case("lt", CmpInst::FCMP_OLT)
      .Case("le", CmpInst::FCMP_OLE)
      .Case("gt", CmpInst::FCMP_OGT)
      .Case("ge", CmpInst::FCMP_OGE)
      .Case("equ", CmpInst::FCMP_UEQ)
      .Case("neu", CmpInst::FCMP_UNE)
      .Case("ltu", CmpInst::FCMP_ULT)
      .Case("leu", CmpInst::FCMP_ULE)
      .Case("gtu", CmpInst::FCMP_UGT)
      .Case("geu", CmpInst::FCMP_UGE)
      .Case("num", CmpInst::FCMP_ORD)
      .Default(CmpInst::FCMP_UNO);
}

CmpInst::Predicate takeIntegerRelation(PtxLowering &ptx, bool isSigned) {
  return StringSwitch<CmpInst::Predicate>(
             ptx.requireOneOf(
                 {"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"}))
      .Case("eq", CmpInst::ICMP_EQ)
      .Case("ne", CmpInst::ICMP_NE)
      .Case("lt", isSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT)
      .Case("le", isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE)
      .Case("gt", isSigned ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT)
      .Case("ge", isSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE)
      .Case("lo", CmpInst::ICMP_ULT)
      .Case("ls", CmpInst::ICMP_ULE)
      .Case("hi", CmpInst::ICMP_UGT)
      .Default(CmpInst::ICMP_UGE);
}

Value *takeCompared(PtxLowering &ptx, const PtxType &type) {
  Value *value = ptx.takeValue(type.type);
  return type.isFloat() && ptx.instruction.has("ftz")
             ? flushedToZero(value, ptx.builder)
             : value;
}

/// The comparison of `set` and `setp`, and the predicate that it is joined to.
struct JoinedComparison {
  explicit JoinedComparison(PtxLowering &ptx) : builder(ptx.builder) {
    PtxType type = ptx.takeType();
    ptx.take("ftz");
    Value *left = takeCompared(ptx, type), *right = takeCompared(ptx, type);
    holds = builder.CreateCmp(type.isFloat()
                                  ? takeFloatRelation(ptx)
                                  : takeIntegerRelation(ptx, type.isSigned()),
                              left, right);
    StringRef name = ptx.takeOneOf({"and", "or", "xor"});
    if (name.empty())
      return;
    join = name == "and"  ? Instruction::And
           : name == "or" ? Instruction::Or
                          : Instruction::Xor;
    other = ptx.takeValue(builder.getInt1Ty());
    if (holds->getType()->isVectorTy())
      other = builder.CreateVectorSplat(2, other);
  }

  Value *joined(Value *value) const {
    return other ? builder.CreateBinOp(join, value, other) : value;
  }

  PtxBuilder &builder;
  Value *holds = nullptr;
  Value *other = nullptr;
  Instruction::BinaryOps join = Instruction::And;
};

void lowerSetPredicate(PtxLowering &ptx, const PtxTerm &to) {
  PtxBuilder &builder = ptx.builder;
  JoinedComparison comparison(ptx);
  Value *result = comparison.joined(comparison.holds);
  bool isOfPairs = result->getType()->isVectorTy();
  if (to.kind != PtxTerm::Pair)
    return isOfPairs ? ptx.refuse("it needs two predicates")
                     : ptx.write(to, result);
  if (isOfPairs) {
    for (auto [lane, part] : enumerate(to.parts))
      ptx.write(part, builder.CreateExtractElement(result, lane));
    return;
  }
  ptx.write(to.parts[0], result);
  ptx.write(to.parts[1],
            comparison.joined(builder.CreateNot(comparison.holds)));
}

void lowerSet(PtxLowering &ptx, const PtxTerm &to) {
  PtxType type = ptx.takeType();
  JoinedComparison comparison(ptx);
  Value *holds = comparison.joined(comparison.holds);
  Type *result = type.type;
  if (holds->getType()->isVectorTy() && result->isIntegerTy(32))
    result = FixedVectorType::get(ptx.builder.getInt16Ty(), 2);
  if (holds->getType()->isVectorTy() != result->isVectorTy())
    return ptx.refuse("its types do not go together");
  ptx.write(to, type.isFloat() ? ptx.builder.CreateUIToFP(holds, result)
                               : ptx.builder.CreateSExt(holds, result));
}

void lowerSelection(PtxLowering &ptx, const PtxTerm &to) {
  PtxBuilder &builder = ptx.builder;
  Type *type = ptx.takeType().type;
  Value *first = ptx.takeValue(type), *second = ptx.takeValue(type),
        *condition = nullptr;
  if (ptx.mnemonic == "selp") {
    condition = ptx.takeValue(builder.getInt1Ty());
  } else {
    PtxType tested =
        *PtxType::named(ptx.requireOneOf({"s32", "f32"}), builder.getContext());
    ptx.take("ftz");
    condition = builder.CreateCmp(
        tested.isFloat() ? CmpInst::FCMP_OGE : CmpInst::ICMP_SGE,
        takeCompared(ptx, tested), Constant::getNullValue(tested.type));
  }
  ptx.write(to, builder.CreateSelect(condition, first, second));
}

} // namespace

bool lowerPtxComparison(PtxLowering &ptx) {
  auto lower =
      StringSwitch<void (*)(PtxLowering &, const PtxTerm &)>(ptx.mnemonic)
          .Case("setp", lowerSetPredicate)
          .Case("set", lowerSet)
          .Cases({"selp", "slct"}, lowerSelection)
          .Default(nullptr);
  if (lower)
    lower(ptx, ptx.takeOperand());
  return lower != nullptr;
}

} // namespace llvmlsp::run
