#include "Rules/Memo.h"

#include "Messages/Progress.h"
#include "Translate/Prepare.h"
#include "Translate/Translation.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

static std::optional<llvm::DataLayout> writtenLayout(Operation *module) {
  if (auto text = module->getAttrOfType<StringAttr>("llvm.data_layout"))
    return text.empty()
               ? std::nullopt
               : llvm::expectedToOptional(llvm::DataLayout::parse(text));
  Attribute entries = module->getAttr("dlti.dl_spec");
  if (!entries)
    return std::nullopt;
  // Only the translator knows which data layout it derives from the entries.
  llvm::SaveAndRestore progress(currentProgress, {Progress::Translating});
  OwningOpRef<ModuleOp> empty = ModuleOp::create(module->getLoc());
  empty.get()->setAttr("dlti.dl_spec", entries);
  RawTranslation translation = translateAsIs(*empty);
  return translation.module ? std::optional(translation.module->getDataLayout())
                            : std::nullopt;
}

ModuleFacts &Memo::factsAround(Operation *op, const TargetModel &targets) {
  Operation *module = enclosingModule(op);
  Target target = targets.of(module);
  std::unique_ptr<ModuleFacts> &facts = modules[{
      module->getAttrDictionary().getAsOpaquePointer(), target.triple}];
  if (!facts)
    facts = std::make_unique<ModuleFacts>(target, targets.backendOf(target),
                                          writtenLayout(module));
  return *facts;
}

} // namespace llvmlsp
