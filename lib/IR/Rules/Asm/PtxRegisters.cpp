// This file reports asm-early-clobber, asm-input-written and asm-output-unset
// for PTX, for which LLVM has no assembler that could read the instructions.
#include "Rules/Asm/Rules.h"
#include "Syntax/Ptx.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Returns the width of the registers that the constraint asks for, or 0.
unsigned registerBitsOf(const Constraint &constraint) {
  if (constraint.codes.size() != 1 || constraint.isIndirect)
    return 0;
  return llvm::StringSwitch<unsigned>(constraint.codes.front())
      .Case("b", 1)
      .Cases({"c", "h"}, 16)
      .Cases({"r", "f"}, 32)
      .Cases({"l", "d"}, 64)
      .Case("q", 128)
      .Default(0);
}

bool isKernel(Operation *function) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function);
  return function->hasAttr("nvvm.kernel") || function->hasAttr("gpu.kernel") ||
         (lowered && lowered.getCConv() == LLVM::CConv::PTX_Kernel);
}

/// The values that are joined to some starting values by copies. PTX has no
/// allocator, so only such values can end up in one register, when LLVM removes
/// the copies.
class CopyWeb {
public:
  explicit CopyWeb(ValueRange starts) : values(starts.begin(), starts.end()) {
    // The set grows during the loop.
    for (size_t visited = 0; visited < values.size();) {
      Value value = values[visited++];
      addSourcesOf(value);
      for (OpOperand &use : value.getUses())
        addCopiesAt(use);
    }
  }

  /// A loop in a caller may feed a result back as an argument, once the
  /// function is inlined.
  bool mayJoin(const CopyWeb &input) const {
    return values.contains(input.values.front()) ||
           (isReturned && input.isArgument);
  }

private:
  void addSourcesOf(Value value) {
    if (auto cast = value.getDefiningOp<LLVM::BitcastOp>())
      add(cast.getArg());
    if (auto load = value.getDefiningOp<LLVM::LoadOp>())
      addContentsOf(load.getAddr());
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument)
      return;
    Block *block = argument.getOwner();
    isArgument |= block->isEntryBlock() &&
                  isa<FunctionOpInterface>(block->getParentOp()) &&
                  !isKernel(block->getParentOp());
    for (BlockOperand &edge : block->getUses())
      if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
        add(branch.getSuccessorOperands(
            edge.getOperandNumber())[argument.getArgNumber()]);
  }

  void addCopiesAt(OpOperand &use) {
    Operation *user = use.getOwner();
    isReturned |= user->hasTrait<OpTrait::ReturnLike>() &&
                  isa<FunctionOpInterface>(user->getParentOp());
    if (isa<LLVM::BitcastOp>(user))
      add(user->getResult(0));
    else if (auto store = dyn_cast<LLVM::StoreOp>(user);
             store && &use == &store.getValueMutable())
      addContentsOf(store.getAddr());
    else if (auto branch = dyn_cast<BranchOpInterface>(user))
      add(branch.getSuccessorBlockArgument(use.getOperandNumber())
              .value_or(BlockArgument()));
  }

  /// The optimiser turns the loads and stores of a stack slot into copies.
  void addContentsOf(Value address) {
    if (!address.getDefiningOp<LLVM::AllocaOp>() ||
        !slots.insert(address).second)
      return;
    for (Operation *user : address.getUsers())
      if (auto load = dyn_cast<LLVM::LoadOp>(user))
        add(load);
      else if (auto store = dyn_cast<LLVM::StoreOp>(user))
        add(store.getValue());
  }

  /// A constant is made anew wherever it is needed.
  void add(Value value) {
    if (value && !(value.getDefiningOp() &&
                   value.getDefiningOp()->hasTrait<OpTrait::ConstantLike>()))
      values.insert(value);
  }

  llvm::SetVector<Value> values;
  llvm::SmallDenseSet<Value> slots;
  bool isReturned = false;
  bool isArgument = false;
};

class PtxRegisterCheck {
public:
  PtxRegisterCheck(RuleContext &context, const AsmStatement &statement,
                   ArrayRef<PtxInstruction> instructions)
      : context(context), statement(statement), instructions(instructions) {}

  void run() {
    llvm::BitVector isTied(statement.constraints.size());
    for (const Constraint &constraint : statement.constraints)
      for (StringRef code : constraint.codes)
        if (unsigned output = 0; !code.getAsInteger(10, output))
          isTied.set(output);
    for (auto [index, constraint] : llvm::enumerate(statement.constraints))
      if (registerBitsOf(constraint) == 0)
        continue;
      else if (constraint.kind == Constraint::Input)
        checkInput(index);
      else if (constraint.givesResult() && !isTied[index])
        checkOutput(index);
  }

private:
  static size_t count(ArrayRef<PtxOperand> operands, unsigned index) {
    return std::ranges::count(operands, index, &PtxOperand::index);
  }
  Range constraintOf(unsigned index) const {
    return statement.inConstraints(statement.constraints[index].range);
  }
  Range mnemonicOf(const PtxInstruction &instruction) const {
    return statement.inTemplate(Range::sized(
        instruction.opcode.data() - statement.op.getAsmString().data(),
        instruction.opcode.size()));
  }
  Finding &report(Finding finding) {
    finding.op = statement.nameRange();
    return context.item->findings.emplace_back(std::move(finding));
  }

  /// An input is certain to stay changed only if a single instruction writes
  /// it, and that one neither copies the input to itself nor may restore a
  /// saved copy.
  void checkInput(unsigned input) {
    const PtxInstruction *writer = nullptr;
    for (const PtxInstruction &instruction : instructions)
      if (count(instruction.leading, input) > 0 &&
          (!instruction.computesLeading() ||
           std::exchange(writer, &instruction)))
        return;
    if (writer && writer->mnemonic() != "mov")
      report(inputWritten(input, mnemonicOf(*writer), constraintOf(input)));
  }

  void checkOutput(unsigned output) {
    // After a branch, the order of the text is not that of the run.
    ArrayRef straight = instructions.take_until(
        [](const PtxInstruction &each) { return each.mayJump(); });
    for (auto [index, instruction] : llvm::enumerate(straight)) {
      if (instruction.isArithmetic() &&
          count(instruction.others, output) == 1 &&
          llvm::none_of(straight.take_front(index),
                        [&](const PtxInstruction &each) {
                          return count(each.leading, output) > 0 ||
                                 count(each.others, output) > 0;
                        })) {
        report(
            outputUnset(output, mnemonicOf(instruction), constraintOf(output)));
        return;
      }
      if (count(instruction.leading, output) > 0 && !instruction.guard)
        return checkReadsAfter(output, straight.drop_front(index + 1));
    }
  }

  void checkReadsAfter(unsigned output, ArrayRef<PtxInstruction> later) {
    const Constraint &constraint = statement.constraints[output];
    if (constraint.isEarlyClobber)
      return;
    std::optional<CopyWeb> web;
    for (auto [input, other] : llvm::enumerate(statement.constraints)) {
      if (other.kind != Constraint::Input ||
          registerBitsOf(other) != registerBitsOf(constraint) ||
          llvm::none_of(later, [&](const PtxInstruction &each) {
            return count(each.others, input) > 0 ||
                   count(each.leading, input) > 0;
          }))
        continue;
      if (!web)
        web.emplace(valuesOf(output));
      if (!web->mayJoin(CopyWeb(statement.operandAt(input))))
        continue;
      Finding &finding =
          report(earlyClobber({output, static_cast<uint32_t>(input)},
                              constraintOf(output), constraintOf(input)));
      if (statement.constraintSyntax())
        finding.offer(
            "Add '&'",
            {{statement.inConstraints(Range::sized(constraint.range.begin, 1)),
              "=&"}});
      return;
    }
  }

  SmallVector<Value> valuesOf(unsigned output) const {
    Value result = statement.op->getResult(0);
    if (statement.outputCount() == 1)
      return {result};
    int64_t field =
        llvm::count_if(ArrayRef(statement.constraints).take_front(output),
                       std::mem_fn(&Constraint::givesResult));
    SmallVector<Value> values;
    for (Operation *user : result.getUsers())
      if (auto extract = dyn_cast<LLVM::ExtractValueOp>(user);
          extract && extract.getPosition() == ArrayRef(field))
        values.push_back(extract);
    return values;
  }

  RuleContext &context;
  const AsmStatement &statement;
  ArrayRef<PtxInstruction> instructions;
};

} // namespace

void checkPtxRegisters(RuleContext &context, const AsmStatement &statement,
                       ArrayRef<PtxInstruction> instructions) {
  PtxRegisterCheck(context, statement, instructions).run();
}

} // namespace llvmlsp
