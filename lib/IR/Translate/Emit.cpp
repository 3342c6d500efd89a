#include "Translate/Emit.h"

#include "Translate/CompileModule.h"
#include "Translate/LineTable.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

namespace llvmlsp {

llvm::Expected<Listing> emit(ReadyModule &ready, const Output &output) {
  llvm::Module &module = ready.module;
  if (output.hidesDebugInfo)
    llvm::StripDebugInfo(module);
  if (!output.isAssembly && !output.optLevel)
    return printIr(module, ready.sources);

  std::unique_ptr<BackendDriver> driver;
  if (llvm::Error error =
          ready.setUpBackend(output.optLevel.value_or(0)).moveInto(driver))
    return error;
  LineTable lines(module, ready.sources);
  if (output.optLevel)
    ready.optimise(driver.get(), *output.optLevel);
  if (!output.isAssembly) {
    lines.restore(module, ready.sources);
    return printIr(module, ready.sources);
  }
  return compileInChild<Listing>(ready, lines, [&] {
    return printAssembly(module, *driver, ready.sources, lines);
  });
}

void makeDeclaration(llvm::GlobalValue &global) {
  if (llvm::isa<llvm::GlobalIFunc>(global) || global.isDeclaration())
    return;
  // An alias cannot be a declaration, so one takes over its name and uses.
  if (!llvm::convertToDeclaration(global))
    global.eraseFromParent();
}

} // namespace llvmlsp
