// What steers a thread, and the hints that change no result.

#include "Run/Nvidia/Nvidia.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

void exitThread(const BuiltinCall &call) {
  Machine &machine = call.machine;
  Grid::of(machine).thread().state = Thread::Exited;
  if (!machine.frames.front().plan->callee.getReturnType()->isVoidTy())
    machine.unsupported("this ends a thread that has to give a result");
  machine.lastReturn = call.instruction;
  machine.pause();
}

/// This answers as LLVM's pass `nvvm-reflect` does.
void reflectOnTarget(const BuiltinCall &call) {
  Machine &machine = call.machine;
  StringRef question = machine.memory.stringAt(call.arguments[0].cell());
  uint64_t answer = 0;
  if (const auto *flag = mdconst::extract_or_null<ConstantInt>(
          machine.module.getModuleFlag("nvvm-reflect-ftz"));
      flag && question == "__CUDA_FTZ")
    answer = flag->getZExtValue();
  if (question == "__CUDA_ARCH") {
    StringRef chip = machine.frames.front()
                         .plan->callee.getFnAttribute("target-cpu")
                         .getValueAsString();
    if (!chip.consume_front("sm_") || chip.consumeInteger(10, answer))
      machine.unsupported("this asks for the chip, and none is named");
    answer *= 10;
  }
  call.result.set(answer);
}

} // namespace

Builtin findNvidiaControl(Opcode &opcode) {
  if (opcode.result == 'i' && opcode.parameters == "p" &&
      opcode.takeFront("reflect"))
    return reflectOnTarget;
  if (opcode.result != 'v')
    return nullptr;
  if (opcode.takeFront("exit"))
    return exitThread;
  if (opcode.takeFront("nanosleep")) {
    opcode.take("u32");
    return [](const BuiltinCall &call) { Grid::of(call.machine).yield(); };
  }
  // Proxies are not told apart, and a launch starts when the last has ended.
  for (StringRef hint :
       {"fence.proxy", "fence.mbarrier.init", "setmaxnreg", "griddepcontrol",
        "prefetch", "prefetchu", "cp.async.bulk.prefetch", "applypriority",
        "pm.event", "pmevent"})
    if (opcode.takeFront(hint)) {
      while (!opcode.isSpent())
        opcode.takeWord();
      return [](const BuiltinCall &) {};
    }
  return nullptr;
}

} // namespace llvmlsp::run
