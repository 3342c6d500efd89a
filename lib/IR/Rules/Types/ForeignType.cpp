// This file reports `translation` for a type that LLVM lacks. The verifier does
// not look into element types and aggregates, and the translator's behaviour on
// them is undefined: it may crash here, later, or not at all.
#include "Parse/Errors.h"
#include "Rules/Rule.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/DerivedTypes.h"

namespace llvmlsp {

using namespace mlir;

/// LLVM builds such a type in memory, but its own parser refuses it.
static bool hasImpossibleWidth(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer && (integer.getWidth() < llvm::IntegerType::MIN_INT_BITS ||
                     integer.getWidth() > llvm::IntegerType::MAX_INT_BITS);
}

static Type firstForeignPart(RuleContext &context, Type type) {
  Type foreign;
  if (context.soundTypes.contains(type))
    return foreign;
  type.walk([&](Type part) {
    if (!foreign &&
        (hasImpossibleWidth(part) ||
         (!LLVM::isCompatibleOuterType(part) &&
          !isa<IntegerType, VectorType, PtrLikeTypeInterface>(part))))
      foreign = part;
  });
  if (!foreign)
    context.soundTypes.insert(type);
  return foreign;
}

static void report(RuleContext &context, Operation *op, Type foreign,
                   StringRef place) {
  std::string spelling = printed(foreign);
  Syntax written;
  for (Syntax word : context.source.syntaxOf(op).tokensOf(
           spelling.starts_with("!") ? Token::Type : Token::Word))
    if (word.front().is(StringRef(spelling).split('<').first))
      written = word;
  // A name such as `!struct` has been reported as a typo of one of LLVM's.
  if (written && llvm::any_of(context.item->findings, [&](const Finding &each) {
        return each.code == Code::Syntax && each.range == written.range();
      }))
    return;
  context.report(Code::Translation, written,
                 "'" + spelling +
                     "' has no counterpart in LLVM IR, so it cannot be " +
                     place);
}

/// Replaces a faulty element type by `i8`.
static void checkElementType(RuleContext &context, Operation *op) {
  auto alloca = dyn_cast<LLVM::AllocaOp>(op);
  auto gep = dyn_cast<LLVM::GEPOp>(op);
  if (!alloca && !gep)
    return;
  Type foreign =
      firstForeignPart(context, gep ? gep.getElemType() : alloca.getElemType());
  if (!foreign)
    return;

  report(context, op, foreign, "an element type");

  Type byte = IntegerType::get(op->getContext(), 8);
  if (gep) {
    gep.setElemType(byte);
    gep.setRawConstantIndices({0});
    gep.getDynamicIndicesMutable().clear();
  } else {
    alloca.setElemType(byte);
  }
  context.repaired.insert(op);
}

static Type typeOfSymbol(Operation *op) {
  return llvm::TypeSwitch<Operation *, Type>(op)
      .Case([](LLVM::LLVMFuncOp each) { return each.getFunctionType(); })
      .Case([](LLVM::GlobalOp each) { return each.getGlobalType(); })
      .Case([](LLVM::AliasOp each) { return each.getAliasType(); })
      .Case([](LLVM::IFuncOp each) { return each.getIFuncType(); })
      .Default(Type());
}

/// The op's users would have the same type, so only the first op is reported.
static void checkOtherTypes(RuleContext &context, Operation *op) {
  auto check = [&](Type type) {
    // A type that is foreign as a whole is left over from before lowering.
    if (context.isUntranslatable || !type || !LLVM::isCompatibleOuterType(type))
      return;
    if (Type foreign = firstForeignPart(context, type)) {
      report(context, op, foreign,
             foreign == type ? "the type of a value" : "part of an LLVM type");
      context.isUntranslatable = true;
    }
  };
  llvm::for_each(op->getResultTypes(), check);
  if (op->getNumResults() == 0)
    check(typeOfSymbol(op));
}

void checkForeignTypes(RuleContext &context, Operation *op) {
  if (!isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
    return;
  checkElementType(context, op);
  checkOtherTypes(context, op);
}

} // namespace llvmlsp
