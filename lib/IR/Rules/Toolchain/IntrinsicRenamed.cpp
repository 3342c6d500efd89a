#include "Rules/Rule.h"
#include "Syntax/QuotedString.h"
#include "Translate/Renames.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

static void checkIntrinsicName(RuleContext &context, mlir::Operation *op) {
  StringRef name = newNameOfIntrinsic(op);
  if (name.empty())
    return;
  auto call = mlir::cast<mlir::LLVM::CallIntrinsicOp>(op);
  OpSyntax syntax = context.source.syntaxOf(op);
  Syntax written = context.source.resolved(
      syntax.isGeneric() ? syntax.attribute("intrin").value()
                         : syntax.rest().takeFront());
  Finding &finding = context.report(
      Code::IntrinsicRenamed, written,
      "'" + call.getIntrin() + "' is now '" + name +
          "'; LLVM's reader upgrades it, but 'mlir-translate' refuses it");
  if (written)
    finding.fix("Change to '" + name + "'", {{written.range(), quote(name)}});
  // Rename the intrinsic, so that a backend is asked about it.
  call.setIntrin(name);
}

/// A function's probes are collected before its ops get their turn.
void checkIntrinsicNames(RuleContext &context, mlir::Operation *op) {
  if (op != context.outermost || op->hasTrait<mlir::OpTrait::SymbolTable>())
    return;
  op->walk([&](mlir::LLVM::CallIntrinsicOp call) {
    checkIntrinsicName(context, context.op = call);
  });
  context.op = op;
}

} // namespace llvmlsp
