#include "Analysis/Access.h"

#include "Analysis/MemoryModel.h"

#include "llvm/ADT/TypeSwitch.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

namespace {

Access typedAccess(OpOperand &pointer, Effects effects, Type type,
                   std::optional<uint64_t> alignment, ModuleFacts &facts) {
  Access access = bulkAccess(pointer, effects, facts.layout.accessSizeOf(type));
  access.touch.alignment = std::max<uint64_t>(
      alignment.value_or(0) ? *alignment
                            : std::min(facts.translatorLayout.alignmentOf(type),
                                       facts.layout.alignmentOf(type)),
      1);
  return access;
}

/// Returns the accesses of `memcpy`, `memset` and the like.
Accesses accessesOfBulk(auto op, Access::Content content,
                        Evaluator &constants) {
  std::optional<int64_t> size;
  if constexpr (std::is_same_v<decltype(op.getLen()), APInt>)
    size = op.getLen().trySExtValue();
  else
    size = constants.of(op.getLen());
  Accesses accesses = {bulkAccess(op->getOpOperand(0), kWrites, size)};
  accesses.front().content = content;
  accesses.front().source = op->getOperand(1);
  if (content == Access::Copied)
    accesses.push_back(bulkAccess(op->getOpOperand(1), kReads, size));
  for (auto [index, access] : llvm::enumerate(accesses))
    if (DictionaryAttr attrs = argumentAttrs(op, index))
      if (auto alignment = attrs.getAs<IntegerAttr>("llvm.align"))
        access.touch.alignment =
            std::max<uint64_t>(alignment.getValue().getLimitedValue(), 1);
  return accesses;
}

Accesses accessesOfOther(Operation *op, MemoryModel &model) {
  Accesses accesses;
  if (op->getName().getStringRef() == "memref.dealloc")
    return {{&op->getOpOperand(0),
             {.effects = kFrees, .allocator = kMemRefAllocator}}};
  auto readPtx = [&](LLVM::InlineAsmOp assembly) {
    return accessesOfPtx(assembly.getAsmString(), model.facts.triple);
  };
  for (OpOperand &operand : op->getOpOperands())
    if (isPointer(operand.get().getType()))
      if (Effects effects = accessThrough(operand, model.intrinsics, readPtx) &
                            (kReads | kWrites))
        accesses.push_back({&operand, {effects}});
  return accesses;
}

bool isNeeded(Value value, bool countsCopies, unsigned depth) {
  return depth > 0 && llvm::any_of(value.getUses(), [&](OpOperand &use) {
           Operation *op = use.getOwner();
           bool isFirst = use.getOperandNumber() == 0;
           // These set a bit field in a word whose other bits are still
           // undefined.
           if (isa<LLVM::AndOp, LLVM::OrOp>(op))
             return isNeeded(op->getResult(0), /*countsCopies=*/false,
                             depth - 1);
           if (isa<LLVM::ZExtOp, LLVM::SExtOp, LLVM::TruncOp, LLVM::BitcastOp,
                   LLVM::IntToPtrOp, LLVM::PtrToIntOp, LLVM::ShlOp,
                   LLVM::LShrOp, LLVM::ExtractValueOp>(op))
             return isNeeded(op->getResult(0), countsCopies, depth - 1);
           if (isa<LLVM::CondBrOp, LLVM::SwitchOp, LLVM::SelectOp>(op))
             return isFirst;
           if (isa<LLVM::StoreOp>(op))
             return countsCopies || !isFirst;
           if (auto call = dyn_cast<CallOpInterface>(op)) {
             DictionaryAttr attrs =
                 argumentAttrs(op, use.getOperandNumber() -
                                       isa<Value>(call.getCallableForCallee()));
             return countsCopies || (attrs && attrs.contains("llvm.noundef"));
           }
           if (op->hasTrait<OpTrait::ReturnLike>() &&
               isa<FunctionOpInterface>(op->getParentOp()))
             return countsCopies;
           return op->isRegistered() && op->getNumResults() == 1 &&
                  op->getNumRegions() == 0 && !op->use_empty() &&
                  !isa<LLVM::InsertValueOp, LLVM::InsertElementOp,
                       LLVM::ShuffleVectorOp, LLVM::FreezeOp, LLVM::InlineAsmOp,
                       UnrealizedConversionCastOp>(op);
         });
}

} // namespace

bool isNeeded(Value value, bool countsCopies) {
  return isNeeded(value, countsCopies, /*depth=*/6);
}

bool Access::needsValue(bool mayHaveGaps) const {
  if (StringRef name = op()->getName().getStringRef();
      touch.needsValue || name == "memref.load" || name == "affine.load")
    return touch.needsValue || isNeeded(op()->getResult(0), !mayHaveGaps);
  auto load = dyn_cast<LLVM::LoadOp>(op());
  if (!load || load.getVolatile_() || !isExact)
    return false;
  // An empty struct is returned as one byte.
  bool isReturned =
      touch.size > 1 &&
      llvm::any_of(load->getUsers(), llvm::IsaPred<LLVM::ReturnOp>);
  return isReturned || isNeeded(load, !mayHaveGaps);
}

Access bulkAccess(OpOperand &pointer, Effects effects,
                  std::optional<int64_t> size) {
  return {&pointer,
          {.effects = effects, .size = std::max<int64_t>(size.value_or(0), 0)},
          size >= 0};
}

Accesses accessesOf(Operation *op, MemoryModel &model) {
  ModuleFacts &facts = model.facts;
  Accesses accesses =
      llvm::TypeSwitch<Operation *, Accesses>(op)
          .Case([&](LLVM::LoadOp load) {
            return Accesses{typedAccess(load.getAddrMutable(), kReads,
                                        load.getType(), load.getAlignment(),
                                        facts)};
          })
          .Case([&](LLVM::StoreOp store) {
            Access access = typedAccess(store.getAddrMutable(), kWrites,
                                        store.getValue().getType(),
                                        store.getAlignment(), facts);
            access.content = Access::Stored;
            access.source = store.getValue();
            return Accesses{access};
          })
          .Case<LLVM::GEPOp, LLVM::InsertValueOp, LLVM::ICmpOp, LLVM::BrOp,
                LLVM::CondBrOp, LLVM::ConstantOp>(
              [](auto) { return Accesses(); })
          .Case<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>([&](auto atomic) {
            return Accesses{typedAccess(
                atomic.getPtrMutable(), kReads | kWrites,
                atomic.getVal().getType(), atomic.getAlignment(), facts)};
          })
          .Case<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemcpyInlineOp>(
              [&](auto copy) {
                return accessesOfBulk(copy, Access::Copied, model.constants);
              })
          .Case<LLVM::MemsetOp, LLVM::MemsetInlineOp>([&](auto fill) {
            return accessesOfBulk(fill, Access::Filled, model.constants);
          })
          .Default([&](Operation *) {
            if (std::optional<Call> call = model.callAt(op))
              return model.library.accessesOf(*call);
            return callsFunction(op) ? Accesses() : accessesOfOther(op, model);
          });
  llvm::erase_if(accesses, [](const Access &access) {
    return access.isExact && access.touch.size == 0;
  });
  return accesses;
}

} // namespace llvmlsp
