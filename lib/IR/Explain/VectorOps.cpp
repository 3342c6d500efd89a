#include "Explain/VectorOps.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

#include <map>

namespace llvmlsp {

namespace {

using VectorOp = VectorOps::VectorOp;
using Emitted = ArrayRef<const llvm::MachineInstr *>;

/// Leaves out what only moves elements about, and calls that were written.
std::optional<VectorOp> vectorOpOf(const llvm::Instruction &instruction) {
  if (llvm::isa<llvm::ReturnInst>(instruction)) {
    const auto *result =
        instruction.getNumOperands() == 0
            ? nullptr
            : llvm::dyn_cast<llvm::BinaryOperator>(instruction.getOperand(0));
    std::optional<VectorOp> op = result ? vectorOpOf(*result) : std::nullopt;
    if (op)
      op->kind = VectorOp::Return;
    return op;
  }
  const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (!intrinsic &&
      (llvm::isa<llvm::BitCastInst>(instruction) ||
       !llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::BinaryOperator,
                  llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst,
                  llvm::SelectInst>(instruction)))
    return std::nullopt;
  // A store's data, and a reduction's, is its first vector operand.
  llvm::Type *data = instruction.getType();
  for (const llvm::Value *operand : instruction.operands())
    if (!data->isVectorTy() || data->isIntOrIntVectorTy(1))
      data = operand->getType()->isVectorTy() ? operand->getType() : data;
  // A mask is rightly kept in a scalar register.
  const auto *type = llvm::dyn_cast<llvm::FixedVectorType>(data);
  if (!type || type->getNumElements() < 2 || type->isIntOrIntVectorTy(1))
    return std::nullopt;

  VectorOp::Kind kind = VectorOp::Arithmetic;
  if (instruction.mayReadOrWriteMemory() &&
      !(intrinsic && intrinsic->onlyAccessesInaccessibleMemory()))
    kind = instruction.getType()->isVoidTy() ? VectorOp::Store : VectorOp::Load;
  return VectorOp{
      kind, type->getNumElements(),
      instruction.getDataLayout().getTypeStoreSize(type->getElementType()),
      intrinsic
          ? llvm::Intrinsic::getBaseName(intrinsic->getIntrinsicID()).str()
          : instruction.getOpcodeName()};
}

std::string calleeOf(const llvm::MachineInstr &call) {
  for (const llvm::MachineOperand &operand : call.operands()) {
    if (operand.isSymbol())
      return ("'" + Twine(operand.getSymbolName()) + "'").str();
    if (operand.isGlobal())
      return ("'" + operand.getGlobal()->getName() + "'").str();
    if (operand.isMCSymbol())
      return ("'" + operand.getMCSymbol()->getName() + "'").str();
  }
  return "a library";
}

/// Returns words such as "16 calls to 'expf'", or none.
std::string describeCalls(Emitted emitted) {
  std::map<std::string, unsigned> counts;
  for (const llvm::MachineInstr *each : emitted)
    if (each->isCall())
      ++counts[calleeOf(*each)];
  SmallVector<std::string> parts;
  for (const auto &[callee, count] : counts)
    parts.push_back(llvm::formatv("{0} call{1} to {2}", count,
                                  count == 1 ? "" : "s", callee));
  return llvm::join(parts, " and ");
}

/// The backend's own stack slots and constants are pseudo-values.
bool accessesEachElement(const VectorOp &op, Emitted emitted) {
  unsigned count = 0;
  for (const llvm::MachineInstr *each : emitted)
    for (const llvm::MachineMemOperand *access : each->memoperands()) {
      llvm::LocationSize size = access->getSize();
      if (access->getPseudoValue() ||
          !(op.kind == VectorOp::Load ? access->isLoad() : access->isStore()))
        continue;
      if (!size.hasValue() || size.isScalable() ||
          size.getValue().getFixedValue() > op.elementBytes)
        return false;
      ++count;
    }
  return count >= op.elements;
}

/// Whether the instruction computes from registers, none of which can hold a
/// vector. The register classes in its description decide, since `xmm0` itself
/// holds both kinds.
bool isScalarArithmetic(const llvm::MCInstrDesc &description,
                        const llvm::TargetSubtargetInfo &target) {
  if (description.mayLoad() || description.mayStore() ||
      description.isBranch() || description.isMoveReg())
    return false;
  const llvm::TargetRegisterInfo &registers = *target.getRegisterInfo();
  bool readsRegister = false;
  for (unsigned index = 0; index < description.getNumOperands(); ++index) {
    const llvm::TargetRegisterClass *kind =
        target.getInstrInfo()->getRegClass(description, index);
    if (!kind)
      continue;
    if (std::any_of(registers.legalclasstypes_begin(*kind),
                    registers.legalclasstypes_end(*kind), [](llvm::MVT type) {
                      return type.isVector() || type == llvm::MVT::Untyped;
                    }))
      return false;
    readsRegister |= index >= description.getNumDefs();
  }
  return readsRegister;
}

/// Counts within a block, since the backend copies some blocks whole.
bool computesEachElement(const VectorOp &op, Emitted emitted) {
  const llvm::TargetSubtargetInfo &target =
      emitted.front()->getMF()->getSubtarget();
  const llvm::TargetInstrInfo &info = *target.getInstrInfo();
  llvm::DenseMap<std::pair<const void *, unsigned>, unsigned> counts;
  return llvm::any_of(emitted, [&](const llvm::MachineInstr *each) {
    // A folded memory operand does not make it a different operation.
    unsigned opcode = each->getOpcode();
    if (each->mayLoad())
      opcode = info.getOpcodeAfterMemoryUnfold(opcode, /*UnfoldLoad=*/true,
                                               /*UnfoldStore=*/false);
    return opcode != 0 && !each->getFlag(llvm::MachineInstr::FrameDestroy) &&
           !info.isCopyInstr(*each) &&
           isScalarArithmetic(info.get(opcode), target) &&
           ++counts[{each->getParent(), opcode}] >= op.elements;
  });
}

/// Returns the rest of a sentence about the op, or nothing if all is well.
std::string verdictOn(const VectorOp &op, Emitted emitted, bool isGpu) {
  if (op.kind == VectorOp::Load || op.kind == VectorOp::Store)
    return !accessesEachElement(op, emitted) ? ""
           : op.kind == VectorOp::Load
               ? "is scalarised: each is loaded on its own"
               : "is scalarised: each is stored on its own";
  if (std::string calls = describeCalls(emitted); !calls.empty())
    return "becomes " + calls;
  // A GPU's thread does all arithmetic on scalars.
  return !isGpu && computesEachElement(op, emitted)
             ? "is scalarised: each is computed on its own"
             : "";
}

} // namespace

VectorOps::VectorOps(llvm::Module &module, const LineTable &lines) {
  llvm::DenseMap<unsigned, unsigned> lastColumns;
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      const llvm::DILocation *place = instruction.getDebugLoc();
      std::optional<VectorOp> op = vectorOpOf(instruction);
      std::optional<Range> source = op ? lines.sourceAt(place) : std::nullopt;
      if (!source)
        continue;
      // A column too large for a location becomes 0, which is no op's.
      place = llvm::DILocation::get(module.getContext(), place->getLine(),
                                    ++lastColumns[place->getLine()],
                                    place->getScope(), place->getInlinedAt());
      instruction.setDebugLoc(place);
      op->source = *source;
      if (place->getColumn() != 0)
        ops.try_emplace({place->getLine(), place->getColumn()}, std::move(*op));
    }
}

std::vector<Remark>
VectorOps::remarksOn(const llvm::MachineFunction &function) const {
  llvm::MapVector<const VectorOp *, SmallVector<const llvm::MachineInstr *>>
      emitted;
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &each : block.instrs())
      if (const llvm::DebugLoc &place = each.getDebugLoc();
          place && !each.isBundle() && !each.isMetaInstruction())
        if (auto op = ops.find({place.getLine(), place.getCol()});
            op != ops.end())
          emitted[&op->second].push_back(&each);

  bool isGpu = function.getTarget().getTargetTriple().isGPU();
  std::vector<Remark> remarks;
  for (const auto &[op, instructions] : emitted)
    if (std::string verdict = verdictOn(*op, instructions, isGpu);
        !verdict.empty())
      remarks.push_back({op->source, Remark::Missed, "codegen",
                         llvm::formatv("{0} {1} elements {2}",
                                       op->kind == VectorOp::Return
                                           ? "an op on the returned vector of"
                                           : "'" + op->name + "' of",
                                       op->elements, verdict),
                         function.getName().str()});
  return remarks;
}

} // namespace llvmlsp
