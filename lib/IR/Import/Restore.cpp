#include "Import/Restore.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp {

using namespace mlir;

/// In each kind of `Call`, the operands of the bundles come last.
template <typename Call>
static void restoreBundles(const llvm::CallBase &call, Call op,
                           LLVM::ModuleImport &importer) {
  if (!call.hasOperandBundles() || !op.getOpBundleSizes().empty())
    return;
  SmallVector<Value> operands;
  SmallVector<int32_t> sizes;
  SmallVector<StringRef> tags;
  for (unsigned index = 0; index < call.getNumOperandBundles(); ++index) {
    llvm::OperandBundleUse bundle = call.getOperandBundleAt(index);
    for (llvm::Value *input : bundle.Inputs) {
      if (isa<llvm::MetadataAsValue>(input))
        return;
      FailureOr<Value> operand = importer.convertValue(input);
      if (failed(operand))
        return;
      operands.push_back(*operand);
    }
    sizes.push_back(bundle.Inputs.size());
    tags.push_back(bundle.getTagName());
  }
  op->insertOperands(op->getNumOperands(), operands);
  op.getProperties().operandSegmentSizes.back() = operands.size();
  op.setOpBundleSizes(sizes);
  op.setOpBundleTagsAttr(Builder(op).getStrArrayAttr(tags));
}

void restoreInstruction(const llvm::Instruction &instruction, Operation *op,
                        LLVM::ModuleImport &importer) {
  // MLIR's parser would mix up the operands of the bundles with those that are
  // passed to the successors.
  if (auto invoke = dyn_cast<LLVM::InvokeOp>(op);
      invoke && !(invoke.getNormalDestOperands().empty() &&
                  invoke.getUnwindDestOperands().empty()))
    return;
  llvm::TypeSwitch<Operation *>(op)
      .Case<LLVM::CallOp, LLVM::InvokeOp, LLVM::CallIntrinsicOp>(
          [&](auto call) {
            restoreBundles(cast<llvm::CallBase>(instruction), call, importer);
          });
}

void dropStaticMembers(llvm::Module &module) {
  auto isStaticMember = [](const llvm::Metadata *element) {
    const auto *member = dyn_cast_if_present<llvm::DIDerivedType>(element);
    return member && member->getTag() == llvm::dwarf::DW_TAG_variable;
  };
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  for (llvm::DIType *type : finder.types()) {
    auto *composite = dyn_cast<llvm::DICompositeType>(type);
    llvm::MDTuple *elements =
        composite ? composite->getElements().get() : nullptr;
    if (!elements || llvm::none_of(elements->operands(), isStaticMember))
      continue;
    SmallVector<llvm::Metadata *> others(elements->operands());
    llvm::erase_if(others, isStaticMember);
    for (unsigned index = 0; index < composite->getNumOperands(); ++index)
      if (composite->getOperand(index) == elements)
        composite->replaceOperandWith(
            index, llvm::MDTuple::get(module.getContext(), others));
  }
}

void restoreGlobal(const llvm::GlobalValue &global, Operation *op) {
  if (auto variable = dyn_cast<LLVM::GlobalOp>(op))
    variable.setExternallyInitialized(
        cast<llvm::GlobalVariable>(global).isExternallyInitialized());
}

} // namespace llvmlsp
