// Arithmetic on floats, and on pairs of them.

#include "Run/Ptx/Lowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp::run {

using namespace llvm;

Value *flushedToZero(Value *value, PtxBuilder &builder) {
  Type *type = value->getType();
  Value *isTiny = builder.CreateFCmpOLT(
      builder.CreateUnaryIntrinsic(Intrinsic::fabs, value),
      ConstantFP::get(type, APFloat::getSmallestNormalized(
                                type->getScalarType()->getFltSemantics())));
  return builder.CreateSelect(
      isTiny, builder.CreateFMul(value, ConstantFP::getZero(type)), value);
}

Value *clampedToUnit(Value *value, PtxBuilder &builder) {
  Constant *zero = ConstantFP::getZero(value->getType()),
           *one = ConstantFP::get(value->getType(), 1);
  Value *capped =
      builder.CreateSelect(builder.CreateFCmpOLT(value, one), value, one);
  return builder.CreateSelect(builder.CreateFCmpOGT(value, zero), capped, zero);
}

namespace {

/// Takes the sources of an instruction, and flushes them and its result.
struct FloatForm {
  explicit FloatForm(PtxLowering &ptx)
      : ptx(ptx), type(ptx.takeType()), flushes(ptx.take("ftz")) {}

  Value *flushed(Value *value) const {
    return flushes ? flushedToZero(value, ptx.builder) : value;
  }
  Value *takeSource() const { return flushed(ptx.takeValue(type.type)); }
  /// Returns what ends the names of LLVM's intrinsics for the type.
  StringRef letter() const {
    return type.name == "f32" ? ".f" : type.name == "f64" ? ".d" : ".none";
  }

  PtxLowering &ptx;
  PtxType type;
  bool flushes;
};

Value *roundedToNearest(StringRef name, ArrayRef<Value *> sources,
                        PtxBuilder &builder) {
  Type *type = sources.front()->getType();
  if (name == "fma" || name == "sqrt")
    return builder.CreateIntrinsic(
        name == "fma" ? Intrinsic::fma : Intrinsic::sqrt, type, sources);
  if (name == "rcp")
    return builder.CreateFDiv(ConstantFP::get(type, 1), sources[0]);
  return builder.CreateBinOp(StringSwitch<Instruction::BinaryOps>(name)
                                 .Case("add", Instruction::FAdd)
                                 .Case("sub", Instruction::FSub)
                                 .Case("mul", Instruction::FMul)
                                 .Default(Instruction::FDiv),
                             sources[0], sources[1]);
}

Value *lowerRounded(const FloatForm &form) {
  PtxLowering &ptx = form.ptx;
  PtxBuilder &builder = ptx.builder;
  StringRef name = ptx.mnemonic == "mad" ? "fma" : ptx.mnemonic,
            rounding = ptx.takeOneOf({"rn", "rz", "rm", "rp"});
  SmallVector<Value *, 3> sources(name == "fma"                     ? 3
                                  : name == "rcp" || name == "sqrt" ? 1
                                                                    : 2);
  for (Value *&source : sources)
    source = form.takeSource();
  Value *result = nullptr;
  if (rounding.empty() || rounding == "rn") {
    result = roundedToNearest(name, sources, builder);
  } else {
    if (name == "sub") {
      name = "add";
      sources[1] = builder.CreateFNeg(sources[1]);
    }
    result = ptx.callNvvm(name + "." + rounding + form.letter(), sources);
  }
  result = form.flushed(result);
  if (ptx.take("relu"))
    return builder.CreateMaximum(result, ConstantFP::getZero(form.type.type));
  return ptx.take("sat") ? clampedToUnit(result, builder) : result;
}

Value *lowerApproximate(const FloatForm &form) {
  PtxLowering &ptx = form.ptx;
  StringRef name = ptx.mnemonic, flush = form.flushes ? ".ftz" : "";
  StringRef kind = ptx.requireOneOf({"approx", "full"});
  SmallVector<Value *, 2> sources = {ptx.takeValue(form.type.type)};
  if (name == "div")
    sources.push_back(ptx.takeValue(form.type.type));
  if (name == "tanh")
    return ptx.builder.CreateUnaryIntrinsic(Intrinsic::tanh, sources[0]);
  if (name == "rcp" && !form.flushes)
    return roundedToNearest(name, sources, ptx.builder);
  if (name == "ex2")
    return ptx.callNvvm("ex2.approx" + flush, sources, form.type.type);
  return ptx.callNvvm(name + "." + kind + flush +
                          (kind == "full" ? "" : form.letter()),
                      sources);
}

Value *lowerRoundedOrApproximate(const FloatForm &form) {
  const PtxInstruction &instruction = form.ptx.instruction;
  return instruction.has("approx") || instruction.has("full")
             ? lowerApproximate(form)
             : lowerRounded(form);
}

Value *lowerFloatSign(const FloatForm &form) {
  PtxLowering &ptx = form.ptx;
  Value *first = form.takeSource();
  if (ptx.mnemonic == "copysign")
    return ptx.builder.CreateCopySign(form.takeSource(), first);
  return ptx.mnemonic == "neg"
             ? ptx.builder.CreateFNeg(first)
             : ptx.builder.CreateUnaryIntrinsic(Intrinsic::fabs, first);
}

Value *lowerFloatExtreme(const FloatForm &form) {
  PtxLowering &ptx = form.ptx;
  PtxBuilder &builder = ptx.builder;
  bool isMost = ptx.mnemonic == "max";
  if (ptx.take("xorsign")) {
    ptx.requireOneOf({"abs"});
    return ptx.callNvvm(
        "f" + ptx.mnemonic + (form.flushes ? ".ftz" : "") +
            (ptx.take("NaN") ? ".nan" : "") + ".xorsign.abs." +
            (form.type.name == "f32" ? "f" : form.type.name),
        {ptx.takeValue(form.type.type), ptx.takeValue(form.type.type)});
  }
  Intrinsic::ID id = ptx.take("NaN")
                         ? (isMost ? Intrinsic::maximum : Intrinsic::minimum)
                     : isMost ? Intrinsic::maximumnum
                              : Intrinsic::minimumnum;
  bool isOfMagnitudes = ptx.take("abs");
  auto takeSource = [&]() -> Value * {
    Value *source = form.takeSource();
    return isOfMagnitudes
               ? builder.CreateUnaryIntrinsic(Intrinsic::fabs, source)
               : source;
  };
  Value *result = takeSource();
  result = builder.CreateBinaryIntrinsic(id, result, takeSource());
  return ptx.hasOperand()
             ? builder.CreateBinaryIntrinsic(id, result, takeSource())
             : result;
}

Value *lowerClassTest(const FloatForm &form) {
  PtxLowering &ptx = form.ptx;
  return ptx.builder.createIsFPClass(
      form.takeSource(),
      StringSwitch<FPClassTest>(
          ptx.requireOneOf({"finite", "infinite", "number", "notanumber",
                            "normal", "subnormal"}))
          .Case("finite", fcFinite)
          .Case("infinite", fcInf)
          .Case("number", ~fcNan)
          .Case("notanumber", fcNan)
          // PTX counts zero as a normal number.
          .Case("normal", fcNormal | fcZero)
          .Default(fcSubnormal));
}

} // namespace

bool lowerPtxFloats(PtxLowering &ptx) {
  auto lower = StringSwitch<Value *(*)(const FloatForm &)>(ptx.mnemonic)
                   .Cases({"add", "sub", "mul", "fma", "mad"}, lowerRounded)
                   .Cases({"div", "rcp", "sqrt"}, lowerRoundedOrApproximate)
                   .Cases({"rsqrt", "sin", "cos", "lg2", "ex2", "tanh"},
                          lowerApproximate)
                   .Cases({"abs", "neg", "copysign"}, lowerFloatSign)
                   .Cases({"min", "max"}, lowerFloatExtreme)
                   .Case("testp", lowerClassTest)
                   .Default(nullptr);
  if (!lower || !ptx.isOnFloats())
    return false;
  const PtxTerm &to = ptx.takeOperand();
  ptx.write(to, lower(FloatForm(ptx)));
  return true;
}

} // namespace llvmlsp::run
