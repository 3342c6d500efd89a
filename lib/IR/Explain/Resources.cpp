#include "Explain/Resources.h"

#include "Codegen/BackendDriver.h"
#include "Explain/InstructionCounts.h"
#include "Explain/Outlined.h"
#include "Explain/Spills.h"
#include "Explain/VectorOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

namespace {

/// `eax` and `rax` count as one, and reserved ones not at all.
uint64_t registersOf(const llvm::MachineFunction &function) {
  const llvm::TargetRegisterInfo &info =
      *function.getSubtarget().getRegisterInfo();
  llvm::BitVector isSeen(info.getNumRegUnits());
  uint64_t count = 0;
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &instruction : block)
      for (const llvm::MachineOperand &operand :
           instruction.explicit_operands()) {
        if (!operand.isReg() || !operand.getReg().isPhysical() ||
            !function.getRegInfo().isAllocatable(operand.getReg()))
          continue;
        bool isNew = true;
        for (auto unit : info.regunits(operand.getReg())) {
          isNew &= !isSeen[static_cast<unsigned>(unit)];
          isSeen.set(static_cast<unsigned>(unit));
        }
        count += isNew;
      }
  return count;
}

/// The size of the frame leaves out what is allocated at run time.
std::vector<Remark> remarksOnDynamicStack(const llvm::MachineFunction &function,
                                          const LineTable &lines) {
  std::vector<Remark> remarks;
  if (!function.getFrameInfo().hasVarSizedObjects())
    return remarks;
  for (const llvm::Instruction &each :
       llvm::instructions(function.getFunction()))
    if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&each);
        slot && !slot->isStaticAlloca())
      if (std::optional<Range> op = lines.sourceAt(slot->getDebugLoc()))
        remarks.push_back({*op, Remark::Analysis, "codegen",
                           "this is allocated at run time, in addition to the "
                           "function's stack frame",
                           function.getName().str()});
  return remarks;
}

Resources::Figure numberIn(StringRef text) {
  uint64_t number = 0;
  return llvm::to_integer(llvm::getToken(text).first, number)
             ? std::optional(number)
             : std::nullopt;
}

/// The totals are only in the comment after the function, since they depend on
/// its callees.
void readAmdgpu(Resources &resources, StringRef assembly,
                const RemarkListener &listener) {
  StringRef comment = assembly.split("\n" + resources.name + ":")
                          .second.split(" info:\n")
                          .second.split("\n\t")
                          .first;
  auto field = [&](StringRef key) {
    return numberIn(comment.split(key).second);
  };
  resources.registers = comment.contains("TotalNumVgprs")
                            ? field("; TotalNumVgprs:")
                            : field("; NumVgprs:");
  resources.scalarRegisters = field("; TotalNumSgprs:");
  resources.stackBytes = field("; ScratchSize:");
  resources.occupancy = field("; Occupancy:");
  resources.sharedBytes = field("; LDSByteSize:");
  if (auto usage = listener.kernelUsage.find(resources.name);
      usage != listener.kernelUsage.end())
    resources.spills = numberIn(usage->second.lookup("VGPRSpill")).value_or(0) +
                       numberIn(usage->second.lookup("SGPRSpill")).value_or(0);
}

} // namespace

Compiled measureResources(ReadyModule &ready, const BackendDriver &driver,
                          const LineTable &lines, RemarkListener &listener) {
  const llvm::TargetMachine &machine = driver.machine();
  const llvm::Triple &triple = machine.getTargetTriple();
  Compiled result;
  VectorOps vectorOps(ready.module, lines);
  auto measure = [&](llvm::MachineFunction &function) {
    std::optional<Range> source =
        sourceOf(function.getFunction(), ready.sources);
    if (!source)
      return;
    Resources &resources = result.functions.emplace_back(
        Resources{function.getName().str(), *source});
    resources.instructions = countInstructions(function);
    listener.addToDigest(vectorOps.remarksOn(function));
    listener.addToDigest(remarksOnDynamicStack(function, lines));
    // Other targets leave registers to a later compiler.
    if (!machine.usesPhysRegsForValues() || triple.isNVPTX() ||
        triple.isSPIRV())
      return;
    resources.registers = registersOf(function);
    resources.spills = countSpills(function);
    listener.addToDigest(remarksOnSpills(function, *source, lines));
    resources.stackBytes = function.getFrameInfo().getStackSize();
  };
  result.assembly =
      driver.printAssembly(ready.module, {.beforeFunction = measure});
  if (triple.isAMDGCN())
    for (Resources &resources : result.functions)
      readAmdgpu(resources, result.assembly, listener);
  return result;
}

} // namespace llvmlsp
