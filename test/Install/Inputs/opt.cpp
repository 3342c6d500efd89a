// A compiler's own `opt`: shop-opt PIPELINE FILE [instrument]. Its pass
// `shop-add-store` has a bug: it writes through each function's first argument.
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SourceMgr.h"

#include <mlir-llvm-lsp/Check.h>

using namespace mlir;

namespace {

struct AddStore : PassWrapper<AddStore, OperationPass<LLVM::LLVMFuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AddStore)

  StringRef getArgument() const override { return "shop-add-store"; }
  void runOnOperation() override {
    LLVM::LLVMFuncOp function = getOperation();
    if (function.isExternal() || !function->hasAttr("shop.store"))
      return;
    Operation *last = &function.front().back();
    OpBuilder builder(last);
    Value pointer = function.getArgument(0);
    Value zero =
        LLVM::ZeroOp::create(builder, last->getLoc(), pointer.getType());
    LLVM::StoreOp::create(builder, last->getLoc(), zero, pointer);
  }
};

} // namespace

int main(int argc, char **argv) {
  PassRegistration<AddStore>();
  registerCSEPass();
  llvmlsp::registerCheckPass();

  MLIRContext context;
  context.loadDialect<LLVM::LLVMDialect>();
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[2], sources, &context);
  PassManager passes(&context);
  if (argc > 3)
    passes.addInstrumentation(llvmlsp::createCheckInstrumentation());
  if (!module || failed(parsePassPipeline(argv[1], passes)))
    return 2;
  // An empty pipeline stands for a direct call.
  LogicalResult result =
      passes.empty() ? llvmlsp::checkModule(*module) : passes.run(*module);
  module->print(llvm::outs());
  return failed(result);
}
