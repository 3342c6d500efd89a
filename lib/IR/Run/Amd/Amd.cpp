#include "Run/Amd/Amd.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace llvmlsp::run {

using namespace llvm;

Builtin findAmdOperation(const Function &declaration) {
  for (auto find : {findAmdPosition, findAmdWait, findAmdWaveOperation,
                    findAmdBufferOperation, findAmdArithmetic, findInOcml})
    if (Builtin builtin = find(declaration))
      return builtin;
  return nullptr;
}

StringRef nameOfChipCalling(const Function &declaration) {
  StringRef chip;
  for (const User *user : declaration.users())
    if (const auto *call = dyn_cast<CallBase>(user); call && chip.empty())
      chip = call->getCaller()->getFnAttribute("target-cpu").getValueAsString();
  return chip;
}

AMDGPU::IsaVersion chipCalling(const Function &declaration) {
  return AMDGPU::getIsaVersion(nameOfChipCalling(declaration));
}

/// Returns the intrinsic that does all that a statement does, if there is one.
static std::optional<Intrinsic::ID> intrinsicForAsm(StringRef text) {
  SmallVector<StringRef> barriers;
  for (StringRef line : split(text, '\n')) {
    line = line.split(';').first.split("//").first.trim();
    StringRef opcode = getToken(line).first;
    if (opcode.starts_with("s_barrier"))
      barriers.push_back(line);
    else if (!line.empty() && !opcode.starts_with("s_waitcnt") &&
             !opcode.starts_with("s_wait_") && opcode != "s_nop" &&
             opcode != "s_setprio" && opcode != "s_sleep")
      return std::nullopt;
  }
  if (barriers.empty())
    return Intrinsic::donothing;
  std::string all = join(barriers, ";");
  if (all == "s_barrier" || all == "s_barrier_signal -1;s_barrier_wait -1")
    return Intrinsic::amdgcn_s_barrier;
  return std::nullopt;
}

/// Upstream's `gpu.lane_id` promises that the count of the lower 32 lanes is
/// below 32. That is untrue in the upper lanes of every wide wave.
static void mendRangeOfLaneCount(CallInst &call) {
  auto below = [](unsigned end) {
    return ConstantRange(APInt(32, 0), APInt(32, end));
  };
  if (call.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_lo &&
      call.getRange() == below(32))
    call.addRangeRetAttr(below(33));
}

void prepareAmdCode(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (call)
      mendRangeOfLaneCount(*call);
    if (!call || !call->isInlineAsm() || !call->getType()->isVoidTy() ||
        !call->arg_empty())
      continue;
    // The call stays, since the source map knows it.
    if (std::optional<Intrinsic::ID> id = intrinsicForAsm(
            cast<InlineAsm>(call->getCalledOperand())->getAsmString()))
      call->setCalledFunction(
          Intrinsic::getOrInsertDeclaration(function.getParent(), *id));
  }
}

} // namespace llvmlsp::run
