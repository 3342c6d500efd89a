#include "Analysis/Constants.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Zero for a type that is no integer.
unsigned widthOf(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isInteger() ? type.getIntOrFloatBitWidth() : 0;
}

using Arithmetic = APInt (*)(const APInt &, const APInt &);

/// For an op of the LLVM dialect or of `arith`, or null.
Arithmetic arithmeticOf(StringRef name) {
  using Number = const APInt &;
  return llvm::StringSwitch<Arithmetic>(name)
      .Cases({"llvm.add", "arith.addi"},
             [](Number a, Number b) { return a + b; })
      .Cases({"llvm.sub", "arith.subi"},
             [](Number a, Number b) { return a - b; })
      .Cases({"llvm.mul", "arith.muli"},
             [](Number a, Number b) { return a * b; })
      .Cases({"llvm.and", "arith.andi"},
             [](Number a, Number b) { return a & b; })
      .Cases({"llvm.or", "arith.ori"}, [](Number a, Number b) { return a | b; })
      .Cases({"llvm.xor", "arith.xori"},
             [](Number a, Number b) { return a ^ b; })
      .Cases({"llvm.shl", "arith.shli"},
             [](Number a, Number b) { return a.shl(b); })
      .Default(nullptr);
}

bool isSignedCast(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return isa<LLVM::SExtOp, LLVM::TruncOp, UnrealizedConversionCastOp>(op) ||
         name == "arith.index_cast" || name == "arith.extsi" ||
         name == "arith.trunci";
}

} // namespace

bool holds(LLVM::ICmpPredicate predicate, const APInt &left,
           const APInt &right) {
  using enum llvm::CmpInst::Predicate;
  constexpr llvm::CmpInst::Predicate kInLlvm[] = {
      ICMP_EQ,  ICMP_NE,  ICMP_SLT, ICMP_SLE, ICMP_SGT,
      ICMP_SGE, ICMP_ULT, ICMP_ULE, ICMP_UGT, ICMP_UGE};
  return llvm::ICmpInst::compare(left, right,
                                 kInLlvm[llvm::to_underlying(predicate)]);
}

std::optional<int64_t> Constants::of(Value value) {
  std::optional<APInt> number = evaluate({value});
  return number ? number->trySExtValue() : std::nullopt;
}

void Constants::assume(Value value, int64_t number) {
  known[value] = APInt(64, number).sextOrTrunc(widthOf(value.getType()));
}

std::optional<APInt> Constants::evaluate(const ValuePart &part) {
  constexpr unsigned kDeepest = 24;
  if (depth == kDeepest || !budget.spend(1) ||
      (part.path.empty() && !widthOf(part.value.getType())))
    return std::nullopt;
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (!part.path.empty())
    return compute(part);
  // A value that depends on itself meets this entry.
  if (auto [entry, isNew] = known.try_emplace(part.value); !isNew)
    return entry->second;
  std::optional<APInt> number = compute(part);
  if (number && number->getBitWidth() != widthOf(part.value.getType()))
    number.reset();
  return known[part.value] = number;
}

std::optional<APInt> Constants::compute(const ValuePart &part) {
  Operation *op = part.value.getDefiningOp();
  if (op && part.path.empty() && op->getNumResults() == 1)
    if (std::optional<APInt> number = fold(op))
      return number;
  std::optional<APInt> common;
  for (const ValuePart &source : slots.sourcesOf(part)) {
    std::optional<APInt> number = evaluate(source);
    if (!number || (common && !APInt::isSameValue(*common, *number)))
      return std::nullopt;
    common = number;
  }
  return common;
}

std::optional<APInt> Constants::fold(Operation *op) {
  unsigned width = widthOf(op->getResult(0).getType());
  if (APInt number; op->getNumOperands() == 0)
    return matchPattern(op, m_ConstantInt(&number))
               ? std::optional(number.sextOrTrunc(width))
               : std::nullopt;
  // This is how a size is spelt.
  if (auto gep = isa<LLVM::PtrToIntOp>(op)
                     ? op->getOperand(0).getDefiningOp<LLVM::GEPOp>()
                     : nullptr) {
    auto size = gep.getBase().getDefiningOp<LLVM::ZeroOp>()
                    ? slots.layout.displacementOf(
                          gep, [&](Value index) { return of(index); })
                    : std::nullopt;
    return size && size->terms.empty()
               ? std::optional(APInt(64, size->fixed).sextOrTrunc(width))
               : std::nullopt;
  }
  Arithmetic arithmetic = arithmeticOf(op->getName().getStringRef());
  auto comparison = dyn_cast<LLVM::ICmpOp>(op);
  bool isCast =
      op->getNumOperands() == 1 && (isa<LLVM::ZExtOp>(op) || isSignedCast(op));
  std::optional<APInt> left = arithmetic || comparison || isCast
                                  ? evaluate({op->getOperand(0)})
                                  : std::nullopt;
  if (left && isCast)
    return isa<LLVM::ZExtOp>(op) ? left->zextOrTrunc(width)
                                 : left->sextOrTrunc(width);
  std::optional<APInt> right =
      left ? evaluate({op->getOperand(1)}) : std::nullopt;
  if (!right)
    return std::nullopt;
  return arithmetic ? arithmetic(*left, *right)
                    : APInt(1, holds(comparison.getPredicate(), *left, *right));
}

} // namespace llvmlsp
