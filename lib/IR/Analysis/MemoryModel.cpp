#include "Analysis/MemoryModel.h"

#include "Syntax/Ptx.h"

namespace llvmlsp {

using namespace mlir;
using namespace effect;

MemoryModel::MemoryModel(FunctionOpInterface function, ModuleFacts &facts,
                         SymbolTableCollection &symbols,
                         IntrinsicFacts &intrinsics, Assemble assemble)
    : function(function), facts(facts), symbols(symbols),
      intrinsics(intrinsics), order(function.getFunctionBody()),
      assemble(assemble) {
  order.findDeadCode(constants);
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!order.isReachable(op) ||
        (op->getNumRegions() > 0 && (isa<FunctionOpInterface>(op) ||
                                     op->hasTrait<OpTrait::SymbolTable>())))
      return WalkResult::skip();
    ops.push_back(op);
    lifetimes.note(op);
    zeroTests.note(op);
    if (isa<LLVM::PtrToIntOp>(op) && isPointer(op->getOperand(0).getType()))
      for (const Place &place : places.of(op->getOperand(0)))
        inspections[place.object].push_back(op);
    return WalkResult::advance();
  });
}

bool MemoryModel::hasInspected(const Object &object, Operation *op) {
  auto casts = inspections.find(&object);
  return casts != inspections.end() &&
         llvm::any_of(casts->second, [&](Operation *cast) {
           return order.dominance.properlyDominates(cast->getBlock(),
                                                    op->getBlock());
         });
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
  // Assembling a statement takes a process, and the check waits for it.
  constexpr size_t kMostAssembled = 8;
  if (!facts.native || facts.triple.isNVPTX())
    return accessesOfPtx(op.getAsmString(), facts.triple);
  if (assembled.size() < kMostAssembled)
    assembled.insert(op.getAsmStringAttr());
  const AsmReading *reading =
      assembled.contains(op.getAsmStringAttr()) ? assemble(op) : nullptr;
  return reading ? reading->accesses : std::vector<AsmAccess>();
}

} // namespace llvmlsp
