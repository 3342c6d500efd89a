#include "Codegen/Backend.h"

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

void stopAtError(const llvm::DiagnosticInfo *info, void *) {
  if (info->getSeverity() != llvm::DS_Error)
    return;
  std::string error;
  llvm::raw_string_ostream stream(error);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  if (const auto *unsupported =
          llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(info))
    stream << unsupported->getMessage();
  else
    info->print(printer);
  llvm::reportFatalUsageError(Twine(error));
}

class Relay : public llvm::AsmPrinterHandler {
public:
  Relay(AssemblyWatcher watcher, llvm::raw_ostream &out)
      : watcher(watcher), out(out) {}

  void beginInstruction(const llvm::MachineInstr *instruction) override {
    current = instruction;
    begin = out.tell();
  }
  void endInstruction() override {
    if (watcher.onInstruction)
      watcher.onInstruction(*current, {begin, static_cast<Offset>(out.tell())});
  }
  void beginFunction(const llvm::MachineFunction *) override {}
  void endFunction(const llvm::MachineFunction *function) override {
    if (watcher.onFunction)
      watcher.onFunction(*function);
  }
  void endModule() override {}

private:
  AssemblyWatcher watcher;
  llvm::raw_ostream &out;
  const llvm::MachineInstr *current = nullptr;
  Offset begin = 0;
};

/// A target makes its printer itself, and hands it only to the pass manager.
struct Passes : llvm::legacy::PassManager {
  void add(llvm::Pass *pass) override {
    if (pass->getPassName().ends_with("Assembly Printer"))
      printer = static_cast<llvm::AsmPrinter *>(pass);
    PassManager::add(pass);
  }

  llvm::AsmPrinter *printer = nullptr;
};

} // namespace

std::string runBackend(llvm::Module &module, llvm::TargetMachine &machine,
                       AssemblyWatcher watcher) {
  module.getContext().setDiagnosticHandlerCallBack(stopAtError);
  module.setDataLayout(machine.createDataLayout());
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream out(text);
  {
    Passes passes;
    if (machine.addPassesToEmitFile(passes, out, nullptr,
                                    llvm::CodeGenFileType::AssemblyFile))
      llvm::reportFatalUsageError("this target has no assembly");
    if (passes.printer)
      passes.printer->addAsmPrinterHandler(
          std::make_unique<Relay>(watcher, out));
    passes.run(module);
  }
  return std::string(text);
}

} // namespace llvmlsp
