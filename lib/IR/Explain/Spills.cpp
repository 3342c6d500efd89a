#include "Explain/Spills.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

#include <map>

namespace llvmlsp {

namespace {

bool keepsCallersRegister(const llvm::MachineInstr &instruction) {
  if (instruction.getFlag(llvm::MachineInstr::FrameSetup) ||
      instruction.getFlag(llvm::MachineInstr::FrameDestroy))
    return true;
  // Not every target sets those flags.
  const auto &saved = instruction.getMF()->getFrameInfo().getCalleeSavedInfo();
  return llvm::any_of(instruction.memoperands(), [&](const auto *access) {
    const auto *slot =
        llvm::dyn_cast_if_present<llvm::FixedStackPseudoSourceValue>(
            access->getPseudoValue());
    return slot && llvm::any_of(saved, [&](const llvm::CalleeSavedInfo &each) {
             return !each.isSpilledToReg() &&
                    each.getFrameIdx() == slot->getFrameIndex();
           });
  });
}

struct SpillCounts {
  void add(const llvm::MachineBasicBlock &block) {
    const llvm::TargetInstrInfo *info =
        block.getParent()->getSubtarget().getInstrInfo();
    auto isSome = [](std::optional<llvm::LocationSize> size) {
      return size && (!size->hasValue() || !size->isZero());
    };
    for (const llvm::MachineInstr &each : block) {
      if (keepsCallersRegister(each))
        continue;
      spills += isSome(each.getSpillSize(info)) ||
                isSome(each.getFoldedSpillSize(info));
      reloads += isSome(each.getRestoreSize(info)) ||
                 isSome(each.getFoldedRestoreSize(info));
    }
  }

  bool empty() const { return spills + reloads == 0; }

  std::string describe(StringRef place) const {
    return llvm::formatv("{0} spill{1} and {2} reload{3} in this {4}", spills,
                         spills == 1 ? "" : "s", reloads,
                         reloads == 1 ? "" : "s", place);
  }

  uint64_t spills = 0, reloads = 0;
};

SpillCounts countsOf(const llvm::MachineFunction &function) {
  SpillCounts counts;
  for (const llvm::MachineBasicBlock &block : function)
    counts.add(block);
  return counts;
}

} // namespace

uint64_t countSpills(const llvm::MachineFunction &function) {
  return countsOf(function).spills;
}

std::vector<Remark> remarksOnSpills(llvm::MachineFunction &function,
                                    Range header, const LineTable &lines) {
  SpillCounts whole = countsOf(function);
  if (whole.empty())
    return {};
  std::vector<Remark> remarks;
  auto add = [&](Range range, std::string message) {
    remarks.push_back({range, Remark::Missed, "regalloc", std::move(message),
                       function.getName().str()});
  };
  // AMDGPU's figure is of registers, so a count of stores would contradict it.
  bool showsCounts = !function.getTarget().getTargetTriple().isAMDGCN();
  if (showsCounts)
    add(header, whole.describe("function"));

  // The optimiser's copies of a loop, such as a remainder, add up to one.
  std::map<Range, llvm::SmallPtrSet<const llvm::MachineBasicBlock *, 8>> blocks;
  llvm::MachineDominatorTree dominators(function);
  llvm::MachineLoopInfo loops(dominators);
  for (const llvm::MachineLoop *loop : loops.getLoopsInPreorder())
    if (llvm::DebugLoc start = loop->getStartLoc())
      if (std::optional<Range> op = lines.sourceAt(start.getLine(), 0))
        blocks[*op].insert_range(loop->blocks());
  for (const auto &[op, body] : blocks) {
    SpillCounts counts;
    for (const llvm::MachineBasicBlock *block : body)
      counts.add(*block);
    if (!counts.empty())
      add(op, showsCounts ? counts.describe("loop")
                          : "this loop spills to scratch memory, or reloads");
  }
  return remarks;
}

} // namespace llvmlsp
