#include "Run/Gpu/Preparation.h"

#include "Run/Gpu/Warps.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

constexpr StringRef kInStep = "llvm.run.gpu.step",
                    kTogether = "llvm.run.gpu.together",
                    kYield = "llvm.run.gpu.yield",
                    kFence = "llvm.run.gpu.fence";

bool mayReachOtherThreads(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!instruction.mayReadOrWriteMemory() ||
      (call && !(callee && callee->isDeclaration())))
    return false;
  return any_of(call ? call->args() : instruction.operands(),
                [](const Value *operand) {
                  return operand->getType()->isPtrOrPtrVectorTy() &&
                         !isa<AllocaInst>(getUnderlyingObject(operand));
                });
}

/// Whether a loop around the instruction may be waiting for another thread.
bool mayPoll(const Instruction &instruction) {
  return (instruction.isAtomic() || instruction.isVolatile()) &&
         !instruction.use_empty();
}

/// A loop around a `cmpxchg` starts from a plain load, which is only a guess:
/// if it is stale, the exchange fails. So the load is made a relaxed one.
void relaxFirstGuess(AtomicCmpXchgInst &exchange) {
  SetVector<Value *> guesses;
  guesses.insert(exchange.getCompareOperand());
  for (size_t done = 0; done < guesses.size();) {
    Value *guess = guesses[done++];
    if (isa<PHINode, BitCastInst>(guess))
      guesses.insert_range(cast<User>(guess)->operand_values());
    auto *load = dyn_cast<LoadInst>(guess);
    if (!load)
      continue;
    Value *address = load->getPointerOperand();
    if (!isa<AllocaInst>(address->stripPointerCasts())) {
      load->setVolatile(true);
      continue;
    }
    for (User *user : address->users())
      if (auto *store = dyn_cast<StoreInst>(user))
        guesses.insert(store->getValueOperand());
  }
}

void addCall(StringRef name, BasicBlock::iterator before,
             ArrayRef<Value *> arguments = {}) {
  IRBuilder<> builder(before->getParent(), before);
  SmallVector<Type *> types =
      map_to_vector(arguments, std::mem_fn(&Value::getType));
  builder.CreateCall(before->getModule()->getOrInsertFunction(
                         name, FunctionType::get(builder.getVoidTy(), types,
                                                 /*isVarArg=*/false)),
                     arguments);
}

} // namespace

SmallVector<Function *> deviceFunctionsOf(Module &module,
                                          const Function *entry) {
  SetVector<Constant *> reached;
  for (Function &function : module)
    if (isKernel(function) || &function == entry)
      reached.insert(&function);
  auto reachOperands = [&](User &user) {
    for (Value *operand : user.operand_values())
      if (auto *constant = dyn_cast<Constant>(operand);
          constant && !isa<ConstantData>(constant))
        reached.insert(constant);
  };
  SmallVector<Function *> functions;
  for (size_t done = 0; done < reached.size();) {
    Constant *next = reached[done++];
    reachOperands(*next);
    if (auto *function = dyn_cast<Function>(next);
        function && !function->isDeclaration()) {
      functions.push_back(function);
      for_each(instructions(*function), reachOperands);
    }
  }
  return functions;
}

void addSwitchPoints(Function &function, const Device &device) {
  CycleInfo cycles;
  cycles.compute(function);
  bool isConvergent = device.isAmd;
  SmallVector<AtomicCmpXchgInst *> exchanges;
  for (Instruction *instruction :
       to_vector(make_pointer_range(instructions(function)))) {
    BasicBlock::iterator at = instruction->getIterator();
    if (const auto *fence = dyn_cast<FenceInst>(instruction))
      addCall(kFence, at,
              ConstantInt::get(Type::getInt32Ty(function.getContext()),
                               static_cast<unsigned>(fence->getOrdering())));
    else if (device.isAmd && mayReachOtherThreads(*instruction))
      addCall(kInStep, at);
    else if (instruction->isVolatile() && mayReachOtherThreads(*instruction)) {
      // Warp-synchronous code counts on this, and has no race to report.
      addCall(kTogether, at);
      isConvergent = true;
    }
    if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(instruction))
      exchanges.push_back(exchange);
    if (mayPoll(*instruction) &&
        (!isKernel(function) || cycles.getCycle(instruction->getParent())))
      addCall(kYield, std::next(at));
  }
  for (AtomicCmpXchgInst *exchange : exchanges)
    relaxFirstGuess(*exchange);
  // Elsewhere, nothing depends on which lanes are active.
  if (isConvergent || Intrinsic::getDeclarationIfExists(
                          function.getParent(), Intrinsic::nvvm_activemask))
    addRoundPoints(function);
}

void addRoundPoints(Function &function) {
  CycleInfo cycles;
  cycles.compute(function);
  for (BasicBlock &block : function) {
    const Cycle *cycle = cycles.getCycle(&block);
    if (!cycle || cycle->getHeader() != &block)
      continue;
    const auto *first = dyn_cast<CallBase>(block.getFirstInsertionPt());
    if (!first || first->getCalledOperand()->getName() != kNextRound)
      addCall(kNextRound, block.getFirstInsertionPt());
  }
}

Builtin onlyInKernel(Builtin builtin) {
  return [builtin = std::move(builtin)](const BuiltinCall &call) {
    if (Grid::running(call.machine))
      builtin(call);
  };
}

Builtin findSwitchPoint(StringRef name) {
  Builtin builtin;
  if (name == kInStep || name == kTogether || name == kNextRound)
    builtin = warpWide({.participation = Participation::Active,
                        .work = [](const WarpCall &) {},
                        .ordersAccesses = name == kInStep});
  else if (name == kYield)
    builtin = [](const BuiltinCall &call) { Grid::of(call.machine).yield(); };
  else if (name == kFence)
    builtin = [](const BuiltinCall &call) {
      Grid::of(call.machine)
          .fence(static_cast<AtomicOrdering>(call.arguments[0].zeroExtended()));
    };
  else
    return nullptr;
  return onlyInKernel(std::move(builtin));
}

} // namespace llvmlsp::run
