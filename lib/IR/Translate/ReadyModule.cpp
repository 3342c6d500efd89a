#include "Translate/ReadyModule.h"

#include "Codegen/Optimiser.h"
#include "Messages/Progress.h"
#include "Target/TargetLayout.h"

#include "llvm/IR/Module.h"

namespace llvmlsp {

llvm::Expected<std::unique_ptr<BackendDriver>>
ReadyModule::setUpBackend(unsigned level) {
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
  llvm::Expected<BackendDriver> driver =
      BackendDriver::create(target, {level, model});
  if (!driver)
    return driver.takeError();
  setTripleAndLayout(module, target);
  return std::make_unique<BackendDriver>(std::move(*driver));
}

void ReadyModule::optimise(const BackendDriver *driver, unsigned level,
                           llvm::PassInstrumentationCallbacks *callbacks) {
  llvm::GlobalValue *kept = symbol ? module.getNamedValue(*symbol) : nullptr;
  if (!kept || !kept->isDiscardableIfUnused())
    return llvmlsp::optimise(module, driver, level, callbacks);

  using Global = llvm::GlobalValue;
  Global::LinkageTypes linkage = kept->getLinkage();
  kept->setLinkage(kept->hasLinkOnceLinkage()
                       ? Global::getWeakLinkage(kept->hasLinkOnceODRLinkage())
                       : Global::ExternalLinkage);
  llvmlsp::optimise(module, driver, level, callbacks);
  module.getNamedValue(*symbol)->setLinkage(linkage);
}

} // namespace llvmlsp
