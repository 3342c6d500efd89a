#include "Syntax/Ptx.h"

#include "Rules/Asm/Rules.h"
#include "Rules/Memo.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/NVPTXAddrSpace.h"

namespace llvmlsp {

using namespace mlir;

using namespace llvm::NVPTXAS;

namespace {

unsigned spaceNamed(StringRef name) {
  return llvm::StringSwitch<unsigned>(name.split("::").first)
      .Case("global", ADDRESS_SPACE_GLOBAL)
      .Case("shared", ADDRESS_SPACE_SHARED)
      .Case("local", ADDRESS_SPACE_LOCAL)
      .Case("const", ADDRESS_SPACE_CONST)
      .Case("param", ADDRESS_SPACE_PARAM)
      .Default(ADDRESS_SPACE_GENERIC);
}

/// A generic address of global memory is the same as its global address.
bool isWide(unsigned space) {
  return space == ADDRESS_SPACE_GENERIC || space == ADDRESS_SPACE_GLOBAL;
}

std::optional<unsigned> spaceOf(Value address) {
  if (auto number = address.getDefiningOp<LLVM::PtrToIntOp>())
    address = number.getArg();
  auto pointer = dyn_cast<LLVM::LLVMPointerType>(address.getType());
  if (!pointer)
    return std::nullopt;
  unsigned space = pointer.getAddressSpace();
  return space == ADDRESS_SPACE_SHARED_CLUSTER ? ADDRESS_SPACE_SHARED : space;
}

class PtxCheck {
public:
  PtxCheck(RuleContext &context, const AsmStatement &statement,
           const llvm::Triple &triple)
      : context(context), statement(statement), triple(triple) {}

  void run() {
    std::vector<PtxInstruction> instructions =
        readPtx(statement.op.getAsmString());
    if (triple.isNVPTX())
      checkPtxRegisters(context, statement, instructions);
    for (const PtxInstruction &instruction : instructions) {
      if (instruction.guard && triple.isNVPTX())
        checkGuard(*instruction.guard);
      for (const PtxAddress &address : instruction.addresses)
        // Without a triple, only a state space shows that it is PTX.
        if (triple.isNVPTX() || !address.space.empty()) {
          checkAddress(address);
          checkDeclared(instruction, address);
        }
    }
  }

private:
  StringRef letterOf(PtxOperand operand) const {
    const Constraint &constraint = statement.constraints[operand.index];
    return constraint.codes.size() == 1 ? StringRef(constraint.codes.front())
                                        : "";
  }

  /// `letter` is offered unless it is empty.
  void reportLetter(PtxOperand operand, const Twine &message,
                    StringRef letter) {
    if (!reported.insert(operand.index).second)
      return;
    Range constraint = statement.constraints[operand.index].range;
    Finding &finding =
        context
            .report(Code::AsmOperandType, statement.inConstraints(constraint),
                    message)
            .note(statement.inTemplate(operand.range), "it is used here");
    if (!letter.empty() && statement.constraintSyntax())
      finding.offer(
          "Change to '" + letter + "'",
          {{statement.inConstraints({constraint.end - 1, constraint.end}),
            letter.str()}});
    // The backend and `ptxas` would only say the same.
    context.repaired.insert(statement.op);
    withdrawProbe();
  }

  /// A function's probes are listed before the rules see its ops.
  void withdrawProbe() {
    for (Probe &probe : context.item->probes)
      std::erase_if(probe.ops, [&](const ProbedOp &each) {
        return each.op == context.source.nameRange(statement.op);
      });
  }

  void checkGuard(PtxOperand guard) {
    Value value = statement.operandAt(guard.index);
    if (StringRef letter = letterOf(guard);
        value && letter.size() == 1 && StringRef("chrlfd").contains(letter))
      reportLetter(guard,
                   llvm::formatv("${0} guards an instruction, which takes a "
                                 "predicate, and '{1}' is a register of data, "
                                 "so 'ptxas' refuses it; pass an 'i1' as 'b'",
                                 guard.index, letter),
                   value.getType().isInteger(1) ? "b" : "");
  }

  void checkAddress(const PtxAddress &address) {
    Value value = statement.operandAt(address.operand.index);
    if (!value)
      return;
    unsigned wanted = spaceNamed(address.space);
    std::optional<unsigned> given = spaceOf(value);
    if (given && given != wanted && !(isWide(*given) && isWide(wanted)) &&
        wanted != ADDRESS_SPACE_PARAM) {
      if (reported.insert(address.operand.index).second)
        context.report(
            Code::AsmOperandType, statement.inTemplate(address.operand.range),
            llvm::formatv(
                "the instruction takes a {0} address, and ${1} points into "
                "address space {2}, so it reaches other memory; cast the "
                "pointer to space {3}, or change the instruction",
                address.space.empty() ? "generic" : "." + address.space.str(),
                address.operand.index, *given, wanted));
    } else if (isWide(wanted) && letterOf(address.operand) == "r" &&
               !triple.isArch32Bit()) {
      reportLetter(address.operand,
                   llvm::formatv("${0} is an address of 64 bits, and 'r' keeps "
                                 "only 32 of them; pass it as 'l'",
                                 address.operand.index),
                   value.getType().isInteger(32) ? "" : "l");
    }
  }

  void checkDeclared(const PtxInstruction &instruction,
                     const PtxAddress &address) {
    unsigned space = spaceNamed(address.space);
    bool isUnchanging =
        instruction.has("nc") || instruction.mnemonic() == "ldu" ||
        space == ADDRESS_SPACE_CONST || space == ADDRESS_SPACE_PARAM;
    if (isUnchanging || !statement.claimsNoMemory() ||
        std::exchange(isUndeclared, true))
      return;
    context.item->findings.push_back(
        undeclaredMemory(statement.nameRange(),
                         {address.operand.index,
                          address.isWritten ? effect::kWrites : effect::kReads},
                         statement.declareMemory()));
    context.item->findings.back().op = statement.nameRange();
  }

  RuleContext &context;
  const AsmStatement &statement;
  const llvm::Triple &triple;
  llvm::SmallDenseSet<unsigned> reported;
  bool isUndeclared = false;
};

} // namespace

void checkPtx(RuleContext &context, const AsmStatement &statement) {
  const llvm::Triple &triple =
      context.memo.factsAround(statement.op, context.targets).triple;
  if (triple.isNVPTX() || triple.getArch() == llvm::Triple::UnknownArch)
    PtxCheck(context, statement, triple).run();
}

} // namespace llvmlsp
