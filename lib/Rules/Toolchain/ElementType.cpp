// The verifier takes any type as an element type. On one that LLVM lacks, the
// translator's behaviour is undefined: it may crash here, later, or not at all.
#include "lib/Parse/Errors.h"
#include "lib/Rules/Toolchain/Toolchain.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

static Type firstForeignPart(Type type) {
  Type foreign;
  type.walk([&](Type part) {
    if (!foreign && !LLVM::isCompatibleOuterType(part) &&
        !isa<IntegerType, VectorType, PtrLikeTypeInterface>(part))
      foreign = part;
  });
  return foreign;
}

void checkElementType(RuleContext &context, Operation *op) {
  auto alloca = dyn_cast<LLVM::AllocaOp>(op);
  auto gep = dyn_cast<LLVM::GEPOp>(op);
  if (!alloca && !gep)
    return;
  Type foreign =
      firstForeignPart(gep ? gep.getElemType() : alloca.getElemType());
  if (!foreign)
    return;

  std::string spelling = printed(foreign);
  Range range = context.parsed.nameRange(op);
  for (const Token &token : context.parsed.syntaxOf(op).tokens())
    if (token.text == StringRef(spelling).split('<').first)
      range = token.range();
  context.report(Code::Translation, range,
                 "'" + spelling +
                     "' has no counterpart in LLVM IR, so it "
                     "cannot be an element type");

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

} // namespace llvmlsp
