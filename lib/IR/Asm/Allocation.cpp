#include "Asm/Allocation.h"

#include "Syntax/AsmStrings.h"

#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"

namespace llvmlsp {

using llvm::MCRegister;

namespace {

/// Debug information gives all the parts of a register one number, and each
/// member of a tuple its own.
bool isSingleRegister(MCRegister candidate, const llvm::MCRegisterInfo &info) {
  int64_t number = info.getDwarfRegNum(candidate, /*isEH=*/false);
  return number >= 0 &&
         llvm::all_of(info.subregs(candidate), [&](MCRegister part) {
           int64_t own = info.getDwarfRegNum(part, /*isEH=*/false);
           return own < 0 || own == number;
         });
}

/// The machine operands that stand for one constraint.
struct OperandGroup {
  llvm::InlineAsm::Flag flag;
  /// The positions of those that are registers.
  SmallVector<unsigned, 2> positions = {};
  const llvm::TargetRegisterClass *choices = nullptr;
};

const llvm::TargetRegisterClass *
largestClassOf(MCRegister member, const llvm::TargetRegisterInfo &info) {
  const llvm::TargetRegisterClass *largest = nullptr;
  for (const llvm::TargetRegisterClass *each : info.regclasses())
    if (each->isAllocatable() && each->contains(member) &&
        (!largest || each->getNumRegs() > largest->getNumRegs()))
      largest = each;
  return largest;
}

SmallVector<OperandGroup> groupsOf(const llvm::MachineInstr &statement) {
  const llvm::MachineRegisterInfo &function = statement.getMF()->getRegInfo();
  const llvm::TargetRegisterInfo &info = *function.getTargetRegisterInfo();
  SmallVector<OperandGroup> groups;
  for (unsigned at = llvm::InlineAsm::MIOp_FirstOperand;
       at < statement.getNumOperands() && statement.getOperand(at).isImm();) {
    OperandGroup &group = groups.emplace_back(OperandGroup{
        llvm::InlineAsm::Flag(statement.getOperand(at++).getImm())});
    for (unsigned end = at + group.flag.getNumOperandRegisters(); at < end;
         ++at)
      if (const llvm::MachineOperand &operand = statement.getOperand(at);
          operand.isReg() && operand.getReg().isPhysical())
        group.positions.push_back(at);
    if (group.positions.empty())
      continue;
    MCRegister first = statement.getOperand(group.positions.front()).getReg();
    if (function.isReserved(first))
      continue;
    if (unsigned id = 0; group.flag.isMemKind())
      group.choices = largestClassOf(first, info);
    else if (group.flag.hasRegClassConstraint(id))
      group.choices = info.getRegClass(id);
  }
  return groups;
}

/// This knows only LLVM's own names. Missing another name costs at most a
/// finding.
bool namesPartOf(const llvm::MachineInstr &statement, MCRegister candidate) {
  const llvm::MCRegisterInfo &info =
      *statement.getMF()->getSubtarget().getRegisterInfo();
  SmallVector<StringRef> words = wordsOfAsm(
      statement.getOperand(llvm::InlineAsm::MIOp_AsmString).getSymbolName());
  for (MCRegister whole : wholeRegistersOf(candidate, info))
    for (MCRegister part : info.subregs_inclusive(whole))
      for (StringRef word : words)
        if (word.ltrim('%').equals_insensitive(info.getName(part)))
          return true;
  return false;
}

} // namespace

Registers wholeRegistersOf(MCRegister part, const llvm::MCRegisterInfo &info) {
  Registers singles;
  auto add = [&](MCRegister each) {
    if (isSingleRegister(each, info))
      singles.push_back(each);
  };
  llvm::for_each(info.subregs_inclusive(part), add);
  llvm::for_each(info.superregs(part), add);
  Registers widest;
  for (MCRegister each : singles)
    if (llvm::none_of(singles, [&](MCRegister other) {
          return info.isSuperRegister(each, other);
        }))
      widest.push_back(each);
  return widest.empty() ? Registers{part} : widest;
}

AsmAllocation::AsmAllocation(const llvm::MachineInstr &statement)
    : subtarget(&statement.getMF()->getSubtarget()),
      reserved(statement.getMF()->getRegInfo().getReservedRegs()) {
  for (const OperandGroup &group : groupsOf(statement)) {
    Registers &registers =
        group.flag.isClobberKind()
            ? clobbered
            : operands
                  .emplace_back(
                      Operand{{}, group.choices, group.flag.isMemKind()})
                  .registers;
    for (unsigned position : group.positions)
      registers.append(wholeRegistersOf(statement.getOperand(position).getReg(),
                                        *subtarget->getRegisterInfo()));
  }
}

bool AsmAllocation::overlap(ArrayRef<MCRegister> some,
                            ArrayRef<MCRegister> others) const {
  const llvm::MCRegisterInfo &info = *subtarget->getRegisterInfo();
  return llvm::any_of(some, [&](MCRegister one) {
    return llvm::any_of(
        others, [&](MCRegister other) { return info.regsOverlap(one, other); });
  });
}

MCRegister AsmAllocation::stackPointer() const {
  return subtarget->getTargetLowering()->getStackPointerRegisterToSaveRestore();
}

std::string AsmAllocation::clobberNameOf(MCRegister whole) const {
  const llvm::TargetRegisterInfo &info = *subtarget->getRegisterInfo();
  const llvm::TargetLowering &lowering = *subtarget->getTargetLowering();
  llvm::SmallPtrSet<const llvm::TargetRegisterClass *, 8> classesInUse;
  for (llvm::MVT type : llvm::MVT::all_valuetypes())
    if (lowering.isTypeLegal(type))
      for (bool isDivergent : {false, true})
        classesInUse.insert(lowering.getRegClassFor(type, isDivergent));

  Registers parts(info.subregs_inclusive(whole));
  std::ranges::stable_sort(parts, std::greater(), [&](MCRegister each) {
    return llvm::range_size(info.subregs(each));
  });
  // The function's features may give it only a part, as `xmm0` of `zmm0`.
  for (MCRegister part : parts) {
    if (reserved[part.id()] || !info.isInAllocatableClass(part) ||
        llvm::none_of(classesInUse, [&](const llvm::TargetRegisterClass *each) {
          return each->contains(part);
        }))
      continue;
    // SystemZ's names end in a letter for the width, which clobbers leave out.
    std::string own = info.getRegAsmName(part).lower();
    // PowerPC's assembly and clang say `r3` for all of `x3`.
    if (subtarget->getTargetTriple().isPPC() && own.starts_with('x'))
      own.front() = 'r';
    for (StringRef name : {StringRef(own), StringRef(own).drop_back()})
      if (MCRegister named =
              lowering
                  .getRegForInlineAsmConstraint(&info, ("{" + name + "}").str(),
                                                llvm::MVT::Other)
                  .first;
          named && overlap(named, part))
        return name.str();
  }
  return "";
}

bool hasOperandInNamedRegister(const llvm::MachineInstr &statement) {
  return llvm::any_of(groupsOf(statement), [&](const OperandGroup &group) {
    return group.choices &&
           namesPartOf(statement,
                       statement.getOperand(group.positions.front()).getReg());
  });
}

void reallocate(llvm::MachineInstr &statement) {
  const llvm::MachineFunction &function = *statement.getMF();
  const llvm::MCRegisterInfo &info = *function.getSubtarget().getRegisterInfo();
  SmallVector<OperandGroup> groups = groupsOf(statement);
  auto registerAt = [&](unsigned position) -> MCRegister {
    return statement.getOperand(position).getReg();
  };
  auto isMovable = [&](const OperandGroup &group) {
    return group.choices && group.positions.size() == 1 &&
           group.choices->contains(registerAt(group.positions.front()));
  };
  // A tied input goes where its output does.
  auto leaderOf = [&](const OperandGroup &group) {
    unsigned output = 0;
    return group.flag.isUseOperandTiedToDef(output) ? &groups[output] : &group;
  };

  Registers former, taken;
  for (const OperandGroup &group : groups)
    for (unsigned position : group.positions)
      (isMovable(*leaderOf(group)) ? former : taken)
          .append(wholeRegistersOf(registerAt(position), info));
  auto firstOutside = [&](const OperandGroup &group, Registers avoided,
                          bool mayBeNamed) {
    avoided.append(taken);
    for (MCRegister each : group.choices->getRawAllocationOrder(function))
      if (!function.getRegInfo().isReserved(each) &&
          llvm::none_of(avoided,
                        [&](MCRegister other) {
                          return info.regsOverlap(each, other);
                        }) &&
          (mayBeNamed || !namesPartOf(statement, each)))
        return each;
    return MCRegister();
  };

  llvm::SmallDenseMap<const OperandGroup *, MCRegister> moves;
  for (const OperandGroup &group : llvm::make_filter_range(groups, isMovable)) {
    MCRegister chosen = firstOutside(group, former, /*mayBeNamed=*/false);
    if (!chosen)
      chosen = firstOutside(group, former, /*mayBeNamed=*/true);
    if (!chosen)
      chosen = firstOutside(
          group, wholeRegistersOf(registerAt(group.positions.front()), info),
          /*mayBeNamed=*/true);
    if (!chosen)
      return;
    moves[&group] = chosen;
    taken.append(wholeRegistersOf(chosen, info));
  }
  for (const OperandGroup &group : groups)
    if (MCRegister chosen = moves.lookup(leaderOf(group));
        chosen && !group.positions.empty())
      statement.getOperand(group.positions.front()).setReg(chosen);
}

} // namespace llvmlsp
