#include "Analysis/OpEffects.h"

#include "Analysis/Fields.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

namespace {

bool holdsPointers(Value value) {
  return isPointer(value.getType()) || isPointer(getElementTypeOrSelf(value));
}

Effects accessByIntrinsic(llvm::Intrinsic::ID intrinsic, OpOperand &operand,
                          IntrinsicFacts &intrinsics) {
  switch (intrinsic) {
  case llvm::Intrinsic::assume:
  case llvm::Intrinsic::dbg_declare:
  case llvm::Intrinsic::dbg_value:
  case llvm::Intrinsic::is_constant:
  case llvm::Intrinsic::lifetime_start:
  case llvm::Intrinsic::lifetime_end:
  case llvm::Intrinsic::objectsize:
    return 0;
  default:
    break;
  }

  llvm::AttributeList attributes = intrinsics.attributesOf(intrinsic);
  llvm::AttributeSet own = attributes.getParamAttrs(operand.getOperandNumber());
  Effects doubts =
      llvm::capturesNothing(own.getCaptureInfo()) ? 0 : kMayCapture;
  if (own.hasAttribute(llvm::Attribute::ReadOnly))
    return kReads | doubts;
  if (own.hasAttribute(llvm::Attribute::WriteOnly))
    return kWrites | doubts;

  // What the whole intrinsic does, it does through its only pointer.
  llvm::MemoryEffects memory = attributes.getMemoryEffects();
  Operation *op = operand.getOwner();
  bool isOnlyAddress =
      llvm::none_of(op->getOpOperands(), [&](OpOperand &other) {
        return &other != &operand && isPointer(other.get().getType());
      });
  if (memory.doesNotAccessMemory() || !isOnlyAddress)
    return kUnknown;
  // If an intrinsic takes a pointer of any type, that pointer may be the value
  // that it stores.
  bool mayBeValue =
      llvm::Intrinsic::isOverloaded(intrinsic) &&
      !llvm::Intrinsic::getBaseName(intrinsic).contains("scatter") &&
      !memory.onlyAccessesInaccessibleOrArgMem();
  if (memory.onlyWritesMemory())
    return mayBeValue ? kUnknown : kWrites | doubts;
  // Among the operands of a gather, a later vector of pointers is only a value.
  bool isAddress =
      isPointer(operand.get().getType()) || operand.getOperandNumber() == 0;
  if (!memory.onlyReadsMemory() || !isAddress)
    return kUnknown;
  return doubts && llvm::any_of(op->getResults(), holdsPointers)
             ? kReads | kUnknown
             : kReads | doubts;
}

Effects accessByAsm(LLVM::InlineAsmOp op, unsigned number,
                    const AsmReader &readAsm) {
  // The text of the asm can take the address, and do anything with it.
  Effects effects = kUnknown;
  for (auto [index, constraint] : llvm::enumerate(
           llvm::InlineAsm::ParseConstraints(op.getConstraints()))) {
    if (!constraint.hasArg() || number-- != 0)
      continue;
    if (constraint.isIndirect)
      return effects |
             (constraint.Type == llvm::InlineAsm::isOutput ? kWrites : kReads);
    for (const AsmAccess &access : readAsm(op))
      effects |= access.operand == index ? access.effects : 0;
    break;
  }
  return effects;
}

/// Returns what MLIR says that the op does to this very value, or zero if it
/// says nothing.
Effects accessByInterface(OpOperand &operand) {
  auto op = dyn_cast<MemoryEffectOpInterface>(operand.getOwner());
  if (!op)
    return 0;
  SmallVector<MemoryEffects::EffectInstance, 4> instances;
  op.getEffects(instances);
  Effects found = 0;
  for (const MemoryEffects::EffectInstance &instance : instances) {
    auto *target = instance.getEffectValue<OpOperand *>();
    if (target ? target != &operand : instance.getValue() != operand.get())
      continue;
    if (isa<MemoryEffects::Read>(instance.getEffect()))
      found |= kReads;
    else
      found |=
          isa<MemoryEffects::Write>(instance.getEffect()) ? kWrites : kUnknown;
  }
  return found;
}

/// The address of a volatile access is observable, so it counts as escaped.
Effects volatilityDoubts(Operation *op) {
  auto flag = op->getAttrOfType<BoolAttr>("isVolatile");
  return op->getAttr("volatile_") || (flag && flag.getValue()) ? kUnknown : 0;
}

} // namespace

llvm::Intrinsic::ID intrinsicOf(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallIntrinsicOp>(op))
    return llvm::Intrinsic::lookupIntrinsicID(call.getIntrin());
  if (auto call = dyn_cast<LLVM::CallOp>(op)) {
    StringRef callee = call.getCallee().value_or("");
    return callee.starts_with("llvm.")
               ? llvm::Intrinsic::lookupIntrinsicID(callee)
               : 0;
  }
  StringRef name = op->getName().getStringRef();
  return name.consume_front("llvm.intr.")
             ? llvm::Intrinsic::lookupIntrinsicID(("llvm." + name).str())
             : 0;
}

Effects accessThrough(OpOperand &operand, IntrinsicFacts &intrinsics,
                      const AsmReader &readAsm) {
  Operation *op = operand.getOwner();
  // These are by far the commonest.
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return kReads | (load.getVolatile_() ? kUnknown : 0);
  if (auto store = dyn_cast<LLVM::StoreOp>(op);
      store && &operand == &store.getAddrMutable())
    return kWrites | (store.getVolatile_() ? kUnknown : 0);
  if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp, LLVM::DbgDeclareOp,
          LLVM::DbgValueOp>(op))
    return 0;
  if (auto assembly = dyn_cast<LLVM::InlineAsmOp>(op))
    return accessByAsm(assembly, operand.getOperandNumber(), readAsm);
  if (!holdsPointers(operand.get()))
    return kUnknown;
  // Prefetches count as accesses only so that they stay in place.
  llvm::Intrinsic::ID intrinsic = intrinsicOf(op);
  if ((intrinsic ? llvm::Intrinsic::getBaseName(intrinsic)
                 : op->getName().getStringRef())
          .contains("prefetch"))
    return kMayRead;
  if (Effects effects = accessByInterface(operand))
    return effects | volatilityDoubts(op);
  if (isa<LLVM::ICmpOp>(op))
    return kMayCapture;
  if (isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>(op))
    return operand.getOperandNumber() == 0
               ? kReads | kWrites | volatilityDoubts(op)
               : kMayCapture;
  if (isa<LLVM::VaArgOp>(op))
    return kReads | kWrites;
  if (isa<LLVM::VaStartOp>(op))
    return kWrites;
  if (isa<LLVM::VaCopyOp>(op))
    return operand.getOperandNumber() == 0 ? kWrites : kReads;

  if (intrinsic)
    return accessByIntrinsic(intrinsic, operand, intrinsics) |
           volatilityDoubts(op);
  return kUnknown;
}

Value destinationOf(OpOperand &operand, IntrinsicFacts &intrinsics) {
  Operation *op = operand.getOwner();
  unsigned number = operand.getOperandNumber();
  if (isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>(op))
    return number + 1 == op->getNumOperands() ? op->getOperand(0) : Value();
  if (number != 0 || op->getNumOperands() < 2)
    return {};
  if (isa<LLVM::StoreOp>(op))
    return op->getOperand(1);
  // Masked stores, scatters and the like take the vector, then the address.
  llvm::Intrinsic::ID intrinsic =
      isa<VectorType>(operand.get().getType()) ? intrinsicOf(op) : 0;
  if (intrinsic && op->getNumResults() == 0 &&
      holdsPointers(op->getOperand(1)) &&
      intrinsics.attributesOf(intrinsic).getMemoryEffects().onlyWritesMemory())
    return op->getOperand(1);
  return {};
}

bool callsFunction(Operation *op) {
  return isa<CallOpInterface>(op) && !intrinsicOf(op);
}

} // namespace llvmlsp
