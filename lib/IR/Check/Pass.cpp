#include "mlir/Pass/Pass.h"

#include "Check/Check.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

namespace {

class CheckPass : public PassWrapper<CheckPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CheckPass)

  explicit CheckPass(const CheckOptions &options) {
    triple = options.triple;
    cpu = options.cpu;
    features = options.features;
    disabled = options.disabledRules;
    werror = options.warningsAreErrors;
  }
  /// The pass manager copies the options.
  CheckPass(const CheckPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "check-llvm-dialect"; }
  StringRef getDescription() const override {
    return "Report what would go wrong in or after translation to LLVM IR";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (failed(checkModule(getOperation(), {triple,
                                            cpu,
                                            features,
                                            {disabled.begin(), disabled.end()},
                                            werror})))
      signalPassFailure();
  }

private:
  Option<std::string> triple{
      *this, "triple", llvm::cl::desc("The target of modules that name none")};
  Option<std::string> cpu{*this, "cpu",
                          llvm::cl::desc("The CPU of code that names none")};
  Option<std::string> features{
      *this, "features",
      llvm::cl::desc("The features of code that names none")};
  ListOption<std::string> disabled{*this, "disable",
                                   llvm::cl::desc("The rules not to report")};
  Option<bool> werror{*this, "werror",
                      llvm::cl::desc("Treat warnings as errors")};
};

} // namespace

std::unique_ptr<Pass> createCheckPass(const CheckOptions &options) {
  return std::make_unique<CheckPass>(options);
}

void registerCheckPass() {
  registerPass([] { return createCheckPass(); });
}

} // namespace llvmlsp
