#include "Analysis/MemoryModel.h"

#include "Syntax/Ptx.h"

#include "llvm/ADT/TypeSwitch.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

MutableArrayRef<OpOperand> argumentsOf(CallOpInterface call) {
  OperandRange values = call.getArgOperands();
  return call->getOpOperands().slice(
      values.empty() ? 0 : values.getBeginOperandIndex(), values.size());
}

MemoryModel::MemoryModel(RuleContext &context, FunctionOpInterface function)
    : function(function),
      facts(context.memo.factsAround(function, context.targets)),
      slots(facts.layout), constants(slots),
      order(function.getFunctionBody(), constants),
      places(slots, constants, facts.translatorLayout, context.symbols),
      tracer(function, slots, order, context.intrinsics,
             [this](LLVM::InlineAsmOp op) { return readAsm(op); }),
      lifetimes(places, order), context(context) {
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!order.isReachable(op) ||
        (op->getNumRegions() > 0 && (isa<FunctionOpInterface>(op) ||
                                     op->hasTrait<OpTrait::SymbolTable>())))
      return WalkResult::skip();
    ops.push_back(op);
    lifetimes.note(op);
    return WalkResult::advance();
  });
}

LLVM::LLVMFuncOp MemoryModel::calleeOf(Operation *op) {
  FlatSymbolRefAttr name =
      llvm::TypeSwitch<Operation *, FlatSymbolRefAttr>(op)
          .Case<LLVM::CallOp, LLVM::InvokeOp>(
              [](auto call) { return call.getCalleeAttr(); })
          .Default(nullptr);
  return name ? context.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(op,
                                                                          name)
              : nullptr;
}

std::optional<Call> MemoryModel::callAt(Operation *op) {
  return Call::of(op, context.symbols);
}

ArrayRef<Operation *> MemoryModel::writersOf(const Object &slot) {
  auto [entry, isNew] = writers.try_emplace(&slot);
  if (isNew)
    entry->second = tracer.trace(slot.pointer, {}).writers;
  return entry->second;
}

std::vector<AsmAccess> accessesOfPtx(StringRef text,
                                     const llvm::Triple &triple) {
  std::vector<AsmAccess> accesses;
  if (triple.isNVPTX() || triple.getArch() == llvm::Triple::UnknownArch)
    for (const PtxInstruction &instruction : readPtx(text))
      for (const PtxAddress &address : instruction.addresses)
        if (triple.isNVPTX() || !address.space.empty())
          accesses.push_back(
              {address.operand.index,
               static_cast<Effects>((address.isRead ? kReads : 0) |
                                    (address.isWritten ? kWrites : 0))});
  return accesses;
}

std::vector<AsmAccess> MemoryModel::readAsm(LLVM::InlineAsmOp op) {
  // Each takes a process, and the check waits for it.
  constexpr size_t kMostAssembled = 8;
  if (!facts.native || facts.triple.isNVPTX())
    return accessesOfPtx(op.getAsmString(), facts.triple);
  if (assembled.size() < kMostAssembled)
    assembled.insert(op.getAsmStringAttr());
  const AsmReading *reading =
      context.assemble && assembled.contains(op.getAsmStringAttr())
          ? context.assemble(context, op, function)
          : nullptr;
  return reading ? reading->accesses : std::vector<AsmAccess>();
}

SmallVector<Access, 2> MemoryModel::accessesOfCall(CallOpInterface call) {
  SmallVector<Access, 2> accesses;
  LLVM::LLVMFuncOp callee = calleeOf(call);
  const CPrototype *prototype = facts.library.prototypeOf(callee);
  if (!prototype)
    return accesses;
  MutableArrayRef<OpOperand> arguments = argumentsOf(call);
  for (auto [parameter, argument] : llvm::zip(prototype->parameters, arguments))
    if (parameter.effects && isPointer(argument.get().getType()))
      accesses.push_back({&argument, parameter.effects});
  // `memset` and its kin touch as many bytes as their last argument says.
  if (llvm::is_contained({"memcpy", "memmove", "memset"}, callee.getName()) &&
      arguments.size() == 3)
    for (Access &access : accesses)
      access.size = constants.of(arguments[2].get());
  return accesses;
}

SmallVector<Access, 2> MemoryModel::accessesOf(Operation *op) {
  SmallVector<Access, 2> accesses;
  auto addTyped = [&](OpOperand &pointer, Effects effects, Type type,
                      std::optional<uint64_t> alignment) {
    uint64_t claimed = alignment.value_or(0)
                           ? *alignment
                           : std::min(facts.translatorLayout.alignmentOf(type),
                                      facts.layout.alignmentOf(type));
    accesses.push_back({&pointer, effects, facts.layout.accessSizeOf(type),
                        std::max<uint64_t>(claimed, 1)});
  };
  auto addBulk = [&](unsigned index, Effects effects,
                     std::optional<int64_t> size) {
    DictionaryAttr attrs = argumentAttrs(op, index);
    auto alignment = attrs ? attrs.getAs<IntegerAttr>("llvm.align") : nullptr;
    accesses.push_back(
        {&op->getOpOperand(index), effects, size,
         alignment ? alignment.getValue().getLimitedValue() : 1});
  };
  auto lengthOf = [&](auto bulk) {
    if constexpr (std::is_same_v<decltype(bulk.getLen()), APInt>)
      return bulk.getLen().trySExtValue();
    else
      return constants.of(bulk.getLen());
  };

  llvm::TypeSwitch<Operation *>(op)
      .Case([&](LLVM::LoadOp load) {
        addTyped(load.getAddrMutable(), kReads, load.getType(),
                 load.getAlignment());
      })
      .Case([&](LLVM::StoreOp store) {
        addTyped(store.getAddrMutable(), kWrites, store.getValue().getType(),
                 store.getAlignment());
      })
      .Case<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>([&](auto atomic) {
        addTyped(atomic.getPtrMutable(), kReads | kWrites,
                 atomic.getVal().getType(), atomic.getAlignment());
      })
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemcpyInlineOp>(
          [&](auto copy) {
            addBulk(0, kWrites, lengthOf(copy));
            addBulk(1, kReads, lengthOf(copy));
          })
      .Case<LLVM::MemsetOp, LLVM::MemsetInlineOp>(
          [&](auto fill) { addBulk(0, kWrites, lengthOf(fill)); })
      .Case<LLVM::GEPOp, LLVM::InsertValueOp, LLVM::ICmpOp, LLVM::BrOp,
            LLVM::CondBrOp>([](auto) {})
      .Default([&](Operation *) {
        if (callsFunction(op)) {
          accesses = accessesOfCall(cast<CallOpInterface>(op));
          return;
        }
        for (OpOperand &operand : op->getOpOperands())
          if (isa<LLVM::LLVMPointerType>(operand.get().getType()))
            if (Effects effects =
                    accessThrough(operand, tracer.intrinsics,
                                  [&](LLVM::InlineAsmOp assembly) {
                                    return accessesOfPtx(
                                        assembly.getAsmString(), facts.triple);
                                  }) &
                    (kReads | kWrites))
              accesses.push_back({&operand, effects});
      });
  llvm::erase_if(accesses,
                 [](const Access &access) { return access.size == 0; });
  return accesses;
}

static bool isNeeded(Value value, bool countsCopies, unsigned depth) {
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
           if (isa<CallOpInterface>(op) ||
               (op->hasTrait<OpTrait::ReturnLike>() &&
                isa<FunctionOpInterface>(op->getParentOp())))
             return countsCopies;
           return op->isRegistered() && op->getNumResults() == 1 &&
                  op->getNumRegions() == 0 && !op->use_empty() &&
                  !isa<LLVM::InsertValueOp, LLVM::InsertElementOp,
                       LLVM::ShuffleVectorOp, LLVM::FreezeOp, LLVM::InlineAsmOp,
                       UnrealizedConversionCastOp>(op);
         });
}

bool isNeeded(Value value, bool countsCopies) {
  return isNeeded(value, countsCopies, /*depth=*/6);
}

} // namespace llvmlsp
