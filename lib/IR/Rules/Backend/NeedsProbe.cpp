#include "Rules/Backend/NeedsProbe.h"

#include "Rules/Backend/Isolate.h"

#include "llvm/IR/Intrinsics.h"

namespace llvmlsp {

using namespace mlir;

bool mayCallTargetIntrinsic(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallIntrinsicOp>(op))
    return llvm::Intrinsic::isTargetIntrinsic(
        llvm::Intrinsic::lookupIntrinsicID(call.getIntrin()));
  if (!op->getDialect() || isa<LLVM::LLVMDialect>(op->getDialect()))
    return false;
  StringRef name = op->getName().getStringRef();
  auto isLlvmType = [](Type type) { return LLVM::isCompatibleType(type); };
  return (name.starts_with("nvvm.") || name.starts_with("rocdl.") ||
          name.contains(".intr.")) &&
         op->getNumRegions() == 0 && op->getNumResults() <= 1 &&
         llvm::all_of(op->getOperandTypes(), isLlvmType) &&
         llvm::all_of(op->getResultTypes(), isLlvmType);
}

static bool isPlain(Type type) {
  auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
  return pointer ? pointer.getAddressSpace() == 0
                 : isa<LLVM::LLVMVoidType>(type) ||
                       (type.isInteger() && type.getIntOrFloatBitWidth() <= 64);
}

/// A larger value takes the backend longer than the question is worth.
static bool fitsProbe(Type type, Layout &layout) {
  constexpr int64_t kMostBytes = 256;
  auto vector = dyn_cast<VectorType>(type);
  return isa<LLVM::LLVMVoidType>(type) ||
         (vector && vector.isScalable() &&
          LLVM::isCompatibleVectorType(type)) ||
         layout.sizeOf(type).value_or(INT64_MAX) <= kMostBytes;
}

static bool isPlainSignature(TypeRange arguments, TypeRange results,
                             LLVM::CConv convention, bool isVariadic) {
  constexpr size_t kFewestRegisters = 5;
  return convention == LLVM::CConv::C && !isVariadic &&
         arguments.size() <= kFewestRegisters &&
         llvm::all_of(arguments, isPlain) && llvm::all_of(results, isPlain);
}

/// Whether the op becomes no instruction, or is rewritten with the rest of its
/// function.
static bool meansNothingAlone(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (auto call = dyn_cast<LLVM::CallIntrinsicOp>(op))
    name = call.getIntrin();
  name.consume_front("llvm.");
  name.consume_front("intr.");
  return llvm::any_of(
             std::initializer_list<StringRef>{
                 "mlir.", "coro.", "dbg.", "eh.", "lifetime.", "matrix.",
                 "invariant.", "experimental.noalias.", "local",
                 "experimental.gc.", "experimental.deoptimize"},
             [&](StringRef prefix) { return name.starts_with(prefix); }) ||
         op->hasTrait<OpTrait::IsTerminator>() || op->getNumRegions() > 0 ||
         op->getNumResults() > 1 ||
         isa<LLVM::LandingpadOp, LLVM::FreezeOp, LLVM::BlockAddressOp,
             LLVM::BlockTagOp, LLVM::DSOLocalEquivalentOp, LLVM::AssumeOp>(op);
}

bool needsProbe(Operation *op, Layout &layout) {
  // These are most of a large function, and need no look at their types.
  if (isa<LLVM::InsertValueOp, LLVM::ExtractValueOp, LLVM::GEPOp,
          LLVM::ConstantOp, LLVM::BrOp, LLVM::CondBrOp>(op))
    return false;
  auto all = [&](auto test) {
    return llvm::all_of(op->getOperandTypes(), test) &&
           llvm::all_of(op->getResultTypes(), test);
  };
  bool isBasic = isa<LLVM::AddOp, LLVM::SubOp, LLVM::MulOp, LLVM::AndOp,
                     LLVM::OrOp, LLVM::XOrOp, LLVM::ICmpOp, LLVM::SelectOp,
                     LLVM::TruncOp, LLVM::ZExtOp, LLVM::SExtOp,
                     LLVM::PtrToIntOp, LLVM::IntToPtrOp, LLVM::BitcastOp>(op);
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    isBasic = load.getOrdering() == LLVM::AtomicOrdering::not_atomic;
  else if (isa<LLVM::ShlOp, LLVM::LShrOp, LLVM::AShrOp>(op))
    isBasic = !op->getResult(0).getType().isInteger(1); // AVR fails on that.
  else if (auto store = dyn_cast<LLVM::StoreOp>(op))
    isBasic = store.getOrdering() == LLVM::AtomicOrdering::not_atomic;
  else if (isa<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemsetOp>(op))
    isBasic = isConstant(op->getOperand(2));
  if ((isBasic && all(isPlain)) ||
      !isa_and_present<LLVM::LLVMDialect>(op->getDialect()) ||
      meansNothingAlone(op))
    return false;
  if (auto call = dyn_cast<LLVM::CallOp>(op);
      call && (call.getCallee().value_or("").starts_with("llvm.") ||
               isPlainSignature(call.getArgOperands().getTypes(),
                                call->getResultTypes(), call.getCConv(),
                                call.getVarCalleeType().has_value())))
    return false;
  if (auto slot = dyn_cast<LLVM::AllocaOp>(op);
      slot && isConstant(slot.getArraySize()) &&
      layout.sizeOf(slot.getElemType()))
    return false;
  return all([&](Type type) { return fitsProbe(type, layout); }) &&
         (op->getNumResults() == 0 || !isConstant(op->getResult(0)));
}

bool signatureNeedsProbe(LLVM::LLVMFuncOp function, Layout &layout) {
  auto fits = [&](Type type) { return fitsProbe(type, layout); };
  // Such a function may be inlined everywhere, and then deleted.
  bool mayVanish = function.getLinkage() != LLVM::Linkage::External;
  return !function.isExternal() && !mayVanish &&
         !isPlainSignature(function.getArgumentTypes(),
                           function.getResultTypes(), function.getCConv(),
                           function.isVarArg()) &&
         llvm::all_of(function.getArgumentTypes(), fits) &&
         llvm::all_of(function.getResultTypes(), fits);
}

bool needsProbe(LLVM::GlobalOp global) {
  return !global.getName().starts_with("llvm.") &&
         global.getLinkage() != LLVM::Linkage::Appending &&
         (global.getAddrSpace() != 0 || global.getThreadLocal_() ||
          global.getSection());
}

} // namespace llvmlsp
