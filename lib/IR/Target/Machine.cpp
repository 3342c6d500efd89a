#include "Target/Machine.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
retarget(llvm::Module &module, const Target &target,
         llvm::CodeGenOptLevel level, llvm::TargetOptions options,
         std::optional<llvm::Reloc::Model> relocation) {
  llvm::Triple triple(llvm::Triple::normalize(target.triple));
  std::string error;
  const llvm::Target *backend =
      llvm::TargetRegistry::lookupTarget(triple, error);
  if (!backend)
    return llvm::createStringError("LLVM has no backend for the triple '" +
                                   target.triple + "'");

  options.MCOptions.AsmVerbose = true;
  std::unique_ptr<llvm::TargetMachine> machine(backend->createTargetMachine(
      triple, target.cpu, target.features, options, relocation,
      /*CM=*/std::nullopt, level));
  module.setTargetTriple(triple);
  if (module.getDataLayoutStr().empty())
    module.setDataLayout(machine->createDataLayout());
  return machine;
}

} // namespace llvmlsp
