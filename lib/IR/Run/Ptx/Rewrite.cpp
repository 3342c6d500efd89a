#include "Run/Ptx/Rewrite.h"

#include "Run/Machine/Machine.h"
#include "Run/Ptx/Lowering.h"
#include "Translate/Sources.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// Each label and each guard costs some work for each register.
constexpr size_t kMostJoinedRegisters = 1 << 22;

/// Lays out the control flow of one statement, and keeps its registers in SSA
/// form. LLVM's promotion of stack slots would give `undef` a value.
class StatementRewriter {
public:
  StatementRewriter(CallInst &call, const PtxProgram &program,
                    PtxFunctionState &shared)
      : call(call), program(program), statement(call, program, shared),
        builder(statement.builder) {}

  void rewrite(Sources &sources);

private:
  /// A block that has a phi for each register that can change.
  struct Target {
    BasicBlock *block = nullptr;
    SmallVector<std::pair<PtxRegister *, PHINode *>> phis;
  };

  BasicBlock *newBlock();
  void makeTargets();
  Target *findTarget(StringRef name, unsigned scope);
  void arriveAt(Target &target);
  void lowerBranch(PtxLowering &ptx);
  void lower(const PtxInstruction &instruction);
  void lowerGuarded(const PtxInstruction &instruction, Value *condition);
  Value *conditionOf(const PtxInstruction &instruction);
  Value *lowerAll();
  Value *gatherOutputs();

  CallInst &call;
  const PtxProgram &program;
  PtxStatement statement;
  PtxBuilder &builder;
  /// Once the statement has blocks, the call and all that follows it are here.
  BasicBlock *rest = nullptr;
  std::map<std::pair<unsigned, StringRef>, Target> targets;
};

BasicBlock *StatementRewriter::newBlock() {
  if (!rest) {
    BasicBlock *head = call.getParent();
    rest = head->splitBasicBlock(&call);
    head->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(head);
  }
  return BasicBlock::Create(call.getContext(), "", call.getFunction(), rest);
}

void StatementRewriter::makeTargets() {
  for (const PtxLabel &label : program.labels) {
    Target &target = targets[{label.scope, label.name}];
    target.block = newBlock();
    IRBuilderBase::InsertPointGuard guard(builder);
    builder.SetInsertPoint(target.block);
    for (PtxRegister &each : statement.registers)
      if (!each.isImmediate && !each.slot)
        target.phis.emplace_back(&each, builder.CreatePHI(each.type, 2));
  }
}

StatementRewriter::Target *StatementRewriter::findTarget(StringRef name,
                                                         unsigned scope) {
  for (;; scope = program.enclosingScopes[scope]) {
    if (auto found = targets.find({scope, name}); found != targets.end())
      return &found->second;
    if (scope == 0)
      return nullptr;
  }
}

void StatementRewriter::arriveAt(Target &target) {
  for (auto [each, phi] : target.phis)
    phi->addIncoming(std::exchange(each->value, phi), builder.GetInsertBlock());
  builder.CreateBr(target.block);
  target.block->moveBefore(rest);
  builder.SetInsertPoint(target.block);
}

void StatementRewriter::lowerBranch(PtxLowering &ptx) {
  ptx.take("uni");
  Target *target = findTarget(ptx.takeOperand().name, ptx.instruction.scope);
  if (!target)
    ptx.refuse("its label is not in this statement");
  ptx.finish();
  if (!target)
    return;
  for (auto [each, phi] : target->phis)
    phi->addIncoming(each->value, builder.GetInsertBlock());
  builder.CreateBr(target->block);
  builder.SetInsertPoint(newBlock());
}

void StatementRewriter::lower(const PtxInstruction &instruction) {
  if (instruction.opcode == ".pragma" ||
      (instruction.opcode.starts_with(".reg") && instruction.isReadable))
    return;
  if (instruction.opcode.starts_with("."))
    return emitPtxRefusal(statement, "the PTX directive '" +
                                         instruction.opcode +
                                         "' cannot be run in this form");
  PtxLowering ptx(instruction, statement);
  if (!instruction.isReadable)
    ptx.refuse("its operands cannot be read");
  else if (ptx.mnemonic == "bra")
    return lowerBranch(ptx);
  else if (none_of(std::array{lowerPtxAccess, lowerPtxBits, lowerPtxComparison,
                              lowerPtxConversion, lowerPtxFloats,
                              lowerPtxIntegers, lowerPtxSynchronisation},
                   [&](auto lowerKind) { return lowerKind(ptx); }))
    lowerPtxToCall(ptx);
  ptx.finish();
}

void StatementRewriter::lowerGuarded(const PtxInstruction &instruction,
                                     Value *condition) {
  SmallVector<Value *> before =
      map_to_vector(statement.registers, std::mem_fn(&PtxRegister::value));
  BasicBlock *guarded = newBlock(), *next = newBlock(),
             *skipping = builder.GetInsertBlock();
  builder.CreateCondBr(condition, guarded, next);
  builder.SetInsertPoint(guarded);
  lower(instruction);
  guarded = builder.GetInsertBlock();
  builder.CreateBr(next);
  builder.SetInsertPoint(next);
  for (auto [each, old] : zip(statement.registers, before))
    if (each.value != old) {
      PHINode *phi = builder.CreatePHI(each.type, 2);
      phi->addIncoming(old, skipping);
      phi->addIncoming(std::exchange(each.value, phi), guarded);
    }
}

/// Returns null if the instruction is always done.
Value *StatementRewriter::conditionOf(const PtxInstruction &instruction) {
  if (!instruction.condition)
    return nullptr;
  if (!statement.registerOf(*instruction.condition, instruction.scope)) {
    emitPtxRefusal(statement, "the guard of the PTX instruction '" +
                                  instruction.opcode +
                                  "' is not a known register");
    return nullptr;
  }
  Value *condition = PtxLowering(instruction, statement)
                         .read(*instruction.condition, builder.getInt1Ty());
  return condition == builder.getTrue() ? nullptr : condition;
}

/// Returns an instruction of the statement's own, so that it can be observed
/// and blamed.
Value *StatementRewriter::gatherOutputs() {
  Type *type = call.getType();
  if (type->isVoidTy())
    return nullptr;
  if (!type->isStructTy()) {
    Value *value = statement.registers.front().value;
    return !statement.made.empty() && statement.made.back() == value
               ? value
               : builder.Insert(new BitCastInst(value, type));
  }
  auto outputs = enumerate(make_range(
      statement.registers.begin(),
      std::next(statement.registers.begin(), type->getStructNumElements())));
  // Often they are the results of one call, in order.
  auto wholeOf = [&](size_t index, const PtxRegister &output) -> Value * {
    auto *part = dyn_cast<ExtractValueInst>(output.value);
    return part && part->getIndices().front() == index
               ? part->getAggregateOperand()
               : nullptr;
  };
  if (Value *whole = wholeOf(0, statement.registers.front());
      whole && whole->getType() == type &&
      is_contained(statement.made, whole) &&
      all_of(outputs, [&](const auto &each) {
        return wholeOf(each.index(), each.value()) == whole;
      }))
    return whole;
  Value *whole = Constant::getNullValue(type);
  for (auto [index, output] : outputs)
    whole = builder.CreateInsertValue(whole, output.value, index);
  return whole;
}

/// Returns the statement's result, or null if it has none.
Value *StatementRewriter::lowerAll() {
  auto refuse = [&](StringRef reason) -> Value * {
    emitPtxRefusal(statement, "this inline PTX cannot be run: " + reason);
    return call.getType()->isVoidTy() ? nullptr
                                      : UndefValue::get(call.getType());
  };
  if (!statement.hasPlainOperands)
    return refuse("one of its operands is neither a register nor a number");
  if (statement.registers.size() *
          (program.labels.size() + count_if(program.instructions,
                                            [](const PtxInstruction &each) {
                                              return each.condition ||
                                                     each.mayJump();
                                            })) >
      kMostJoinedRegisters)
    return refuse("it has too many registers and branches");
  for (const PtxLabel &label : program.labels)
    if (!targets.try_emplace({label.scope, label.name}).second)
      return refuse("it defines a label twice");
  makeTargets();
  ArrayRef<PtxLabel> labels = program.labels;
  for (size_t position :
       seq_inclusive<size_t>(0, program.instructions.size())) {
    for (; !labels.empty() && labels.front().position == position;
         labels = labels.drop_front())
      arriveAt(targets[{labels.front().scope, labels.front().name}]);
    if (position == program.instructions.size())
      break;
    const PtxInstruction &instruction = program.instructions[position];
    if (Value *condition = conditionOf(instruction))
      lowerGuarded(instruction, condition);
    else
      lower(instruction);
  }
  return gatherOutputs();
}

void StatementRewriter::rewrite(Sources &sources) {
  Value *result = lowerAll();
  if (result)
    call.replaceAllUsesWith(result);
  std::optional<Range> range;
  if (auto found = sources.instructions.find(&call);
      found != sources.instructions.end()) {
    range = found->second;
    sources.instructions.erase(found);
  }
  if (rest) {
    BasicBlock *last = builder.GetInsertBlock();
    last->splice(last->end(), rest);
    last->replaceSuccessorsPhiUsesWith(rest, last);
    rest->eraseFromParent();
  }
  call.removeFromParent();
  call.dropAllReferences();
  for (Instruction *each : reverse(statement.made))
    if (each != result && each->use_empty() &&
        isa<CastInst, ExtractValueInst, ExtractElementInst, PHINode>(each))
      each->eraseFromParent();
    else if (range)
      sources.instructions[each] = *range;
}

/// Finds the registers that one statement declares and another uses.
void findSharedRegisters(const DenseMap<Value *, PtxProgram> &programs,
                         ArrayRef<CallInst *> calls, PtxFunctionState &shared) {
  std::vector<PtxDeclaration> outermost;
  SmallPtrSet<Value *, 16> seen;
  for (CallInst *call : calls)
    if (seen.insert(call->getCalledOperand()).second)
      copy_if(programs.at(call->getCalledOperand()).declarations,
              std::back_inserter(outermost),
              [](const PtxDeclaration &each) { return each.scope == 0; });
  PtxScopes everywhere(outermost, {});
  for (const PtxProgram &program : make_second_range(programs)) {
    PtxScopes own(program.declarations, program.enclosingScopes);
    for (const PtxInstruction &instruction : program.instructions)
      forEachName(instruction, [&](StringRef name) {
        const PtxDeclaration *declaration = everywhere.find(name, 0);
        if (!declaration || own.find(name, instruction.scope))
          return;
        if (std::optional<PtxType> type =
                PtxType::named(declaration->type, shared.function.getContext()))
          shared.sharedRegisters[name] = type->type;
      });
  }
}

/// Returns the statements, which are then in no block.
SmallVector<CallInst *> rewriteStatements(Function &function,
                                          Sources &sources) {
  SmallVector<CallInst *> calls;
  DenseMap<Value *, PtxProgram> programs;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction);
        call && call->isInlineAsm()) {
      calls.push_back(call);
      auto *assembly = cast<InlineAsm>(call->getCalledOperand());
      if (!programs.contains(assembly))
        programs[assembly] = readPtxProgram(assembly->getAsmString());
    }
  PtxFunctionState shared = {function};
  findSharedRegisters(programs, calls, shared);
  // From the end, so that splitting a block moves each instruction only once.
  for (CallInst *call : reverse(calls))
    StatementRewriter(*call, programs.at(call->getCalledOperand()), shared)
        .rewrite(sources);
  return calls;
}

} // namespace

void rewriteInlinePtx(ArrayRef<Function *> functions, Sources &sources) {
  SmallVector<CallInst *> replaced;
  for (Function *function : functions)
    replaced.append(rewriteStatements(*function, sources));
  // The translation knows them by address, which no new instruction may get.
  for (CallInst *call : replaced)
    call->deleteValue();
}

Builtin findPtxRefusal(const Function &declaration) {
  StringRef message =
      declaration.getFnAttribute(kPtxRefusal).getValueAsString();
  if (message.empty())
    return nullptr;
  return
      [message](const BuiltinCall &call) { call.machine.unsupported(message); };
}

} // namespace llvmlsp::run
