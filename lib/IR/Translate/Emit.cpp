#include "Translate/Emit.h"

#include "Messages/Progress.h"
#include "Target/Machine.h"
#include "Target/Optimiser.h"
#include "Translate/CompileModule.h"
#include "Translate/LineTable.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

namespace llvmlsp {

llvm::Expected<Listing> emit(llvm::Module &module, Sources sources,
                             const Output &output, const Target &target,
                             Purpose purpose) {
  if (output.hidesDebugInfo)
    llvm::StripDebugInfo(module);
  if (!output.isAssembly && !output.optLevel)
    return printIr(module, sources);

  currentProgress = {Progress::Compiling};
  std::unique_ptr<llvm::TargetMachine> machine;
  if (!target.triple.empty()) {
    auto level =
        static_cast<llvm::CodeGenOptLevel>(output.optLevel.value_or(0));
    if (llvm::Error error = retarget(module, target, level).moveInto(machine))
      return error;
  }
  LineTable lines(module, sources);

  if (output.optLevel)
    optimise(module, machine.get(), *output.optLevel);
  if (output.isAssembly) {
    llvm::Expected<std::string> text =
        compileModule(module, *machine, sources, lines,
                      /*mayReadFiles=*/purpose == Purpose::Output);
    if (!text)
      return text.takeError();
    return printAssembly(*text, module, *machine, sources, lines);
  }
  lines.restore(module, sources);
  return printIr(module, sources);
}

void makeDeclaration(llvm::GlobalValue &global) {
  if (llvm::isa<llvm::GlobalIFunc>(global) || global.isDeclaration())
    return;
  // An alias cannot be a declaration, so one takes over its name and uses.
  if (!llvm::convertToDeclaration(global))
    global.eraseFromParent();
}

} // namespace llvmlsp
