#include "Parse/Toolchain.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Translate/Prepare.h"

#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassRegistry.h"

namespace llvmlsp {

using namespace mlir;

static std::optional<std::string> loweringPass(Operation *op) {
  if (isa<UnrealizedConversionCastOp>(op))
    return "reconcile-unrealized-casts";
  registerPasses();
  std::string dialect = op->getName().getDialectNamespace().str();
  for (const std::string &pass :
       {"convert-" + dialect + "-to-llvm", "convert-" + dialect + "-to-cf",
        "convert-" + dialect + "-to-loops", "lower-" + dialect})
    if (PassInfo::lookup(pass))
      return pass;
  if (isa_and_nonnull<ConvertToLLVMPatternInterface>(op->getDialect()))
    return "convert-to-llvm";
  return std::nullopt;
}

std::string describeLeftover(Operation *op) {
  std::optional<std::string> pass = loweringPass(op);
  return ("'" + op->getName().getStringRef() +
          "' has no translation to LLVM IR, so this function cannot be "
          "translated; " +
          (pass ? "run --" + *pass + " first" : "lower it first"))
      .str();
}

static void checkLeftoverOp(RuleContext &context, Operation *op) {
  if (hasTranslation(op))
    return;
  // What is inside a leftover op goes with it.
  Operation *parent = op->getParentOp();
  while (parent && !isa<LLVM::LLVMFuncOp>(parent) && hasTranslation(parent))
    parent = parent->getParentOp();
  if (isa_and_nonnull<LLVM::LLVMFuncOp>(parent))
    context.report(Code::NotTranslated, context.source.nameRange(op),
                   describeLeftover(op));
}

extern const RuleFamily kLeftoverRules = {.checkVerified = checkLeftoverOp};

} // namespace llvmlsp
