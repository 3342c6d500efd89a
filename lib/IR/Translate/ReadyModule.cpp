#include "Translate/ReadyModule.h"

#include "Codegen/Optimiser.h"
#include "Messages/Progress.h"
#include "Target/Machine.h"

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
ReadyModule::setUpMachine(unsigned level) {
  currentProgress = {Progress::Compiling};
  if (target.triple.empty())
    return nullptr;
  std::optional<llvm::Reloc::Model> model;
  if (!relocationModel.empty())
    model = relocationModel == "pic" ? llvm::Reloc::PIC_ : llvm::Reloc::Static;
  // Code for an executable would not link into a shared library.
  if (model == llvm::Reloc::PIC_ &&
      module.getPIELevel() != llvm::PIELevel::Default)
    module.setModuleFlag(llvm::Module::Max, "PIE Level", uint32_t{0});
  return retarget(module, target, static_cast<llvm::CodeGenOptLevel>(level), {},
                  model);
}

void ReadyModule::optimise(llvm::TargetMachine *machine, unsigned level,
                           llvm::PassInstrumentationCallbacks *callbacks) {
  llvm::GlobalValue *kept = symbol ? module.getNamedValue(*symbol) : nullptr;
  if (!kept || !kept->isDiscardableIfUnused())
    return llvmlsp::optimise(module, machine, level, callbacks);

  using Global = llvm::GlobalValue;
  Global::LinkageTypes linkage = kept->getLinkage();
  kept->setLinkage(kept->hasLinkOnceLinkage()
                       ? Global::getWeakLinkage(kept->hasLinkOnceODRLinkage())
                       : Global::ExternalLinkage);
  llvmlsp::optimise(module, machine, level, callbacks);
  module.getNamedValue(*symbol)->setLinkage(linkage);
}

} // namespace llvmlsp
