#include "Explain/InstructionCounts.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp {

namespace {

/// A memory operand has a size and an address, but has lost its type.
class AccessWidths {
public:
  explicit AccessWidths(const llvm::Function &function) {
    for (const llvm::Instruction &each : llvm::instructions(function))
      if (const llvm::Value *address = llvm::getLoadStorePointerOperand(&each))
        if (llvm::Type *type = llvm::getLoadStoreType(&each)->getScalarType();
            !type->isAggregateType())
          elementBytes[address] = function.getDataLayout()
                                      .getTypeStoreSize(type)
                                      .getKnownMinValue();
  }

  /// Whether the access moves several elements at once.
  bool isVector(const llvm::MachineMemOperand &access) const {
    constexpr uint64_t kWidestScalar = 8;
    llvm::LocationSize size = access.getSize();
    return size.isScalable() ||
           size.getValue().getFixedValue() >
               elementBytes.lookup_or(access.getValue(), kWidestScalar);
  }

private:
  llvm::DenseMap<const llvm::Value *, uint64_t> elementBytes;
};

/// The register classes in the instruction's description decide, since `xmm0`
/// holds scalars too.
bool hasVectorOperand(const llvm::MachineInstr &instruction) {
  const llvm::TargetSubtargetInfo &target = instruction.getMF()->getSubtarget();
  for (unsigned index = 0; index < instruction.getDesc().getNumOperands();
       ++index)
    if (const llvm::TargetRegisterClass *kind =
            target.getInstrInfo()->getRegClass(instruction.getDesc(), index);
        kind &&
        llvm::MVT(*target.getRegisterInfo()->legalclasstypes_begin(*kind))
            .isVector())
      return true;
  return false;
}

/// Returns false if the instruction has no memory operand, as a push has none.
bool countAccesses(const llvm::MachineInstr &instruction,
                   const AccessWidths &widths, InstructionCounts &counts) {
  bool loads = false, stores = false, isVector = false;
  for (const llvm::MachineMemOperand *access : instruction.memoperands()) {
    loads |= access->isLoad() && instruction.mayLoad();
    stores |= access->isStore() && instruction.mayStore();
    isVector |= access->getSize().hasValue() ? widths.isVector(*access)
                                             : hasVectorOperand(instruction);
  }
  (isVector ? counts.vectorLoads : counts.scalarLoads) += loads;
  (isVector ? counts.vectorStores : counts.scalarStores) += stores;
  return loads || stores;
}

} // namespace

InstructionCounts countInstructions(const llvm::MachineFunction &function) {
  constexpr auto kAlone = llvm::MachineInstr::IgnoreBundle;
  AccessWidths widths(function.getFunction());
  InstructionCounts counts;
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &each : block.instrs()) {
      if (each.isMetaInstruction() || each.isBundle())
        continue;
      if (each.isInlineAsm())
        ++counts.asmStatements;
      else if (each.isCall(kAlone))
        ++counts.calls;
      else if (each.isBranch(kAlone))
        ++counts.branches;
      else if (!countAccesses(each, widths, counts))
        ++(hasVectorOperand(each) ? counts.vectorOperations : counts.others);
    }
  return counts;
}

} // namespace llvmlsp
