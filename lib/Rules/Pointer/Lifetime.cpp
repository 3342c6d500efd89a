#include "lib/Rules/Pointer/Lifetime.h"

#include "lib/Rules/Pointer/Derive.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

using namespace mlir;
using Values = llvm::SmallSetVector<Value, 8>;

namespace {

bool addIncoming(BlockArgument argument, Values &origins) {
  Block *block = argument.getOwner();
  for (auto edge = block->pred_begin(); edge != block->pred_end(); ++edge) {
    auto branch = dyn_cast<BranchOpInterface>((*edge)->getTerminator());
    Value value = branch
                      ? branch.getSuccessorOperands(
                            edge.getSuccessorIndex())[argument.getArgNumber()]
                      : Value();
    if (!value)
      return false;
    origins.insert(value);
  }
  return !block->isEntryBlock();
}

Value fieldOf(LLVM::ExtractValueOp extract) {
  Values containers;
  Value container = extract.getContainer();
  while (auto insert = container.getDefiningOp<LLVM::InsertValueOp>()) {
    if (insert.getPosition() == extract.getPosition())
      return insert.getValue();
    if (insert.getPosition().front() == extract.getPosition().front() ||
        !containers.insert(container))
      break;
    container = insert.getContainer();
  }
  return container;
}

/// Adds the values whose memory lives as long as that of the op's result. False
/// if there are none to be seen.
bool addOrigins(Operation *op, Slots &slots, Values &origins) {
  if (isa<LLVM::GEPOp>(op) || isPointerCast(op)) {
    origins.insert(op->getOperand(0));
  } else if (isa<LLVM::SelectOp>(op)) {
    origins.insert_range(op->getOperands().drop_front());
  } else if (isa<LLVM::InsertElementOp, LLVM::ShuffleVectorOp>(op)) {
    origins.insert_range(op->getOperands().take_front(2));
  } else if (auto insert = dyn_cast<LLVM::InsertValueOp>(op)) {
    origins.insert(insert.getContainer());
    if (!pointerFields(insert.getValue().getType()).empty())
      origins.insert(insert.getValue());
  } else if (auto extract = dyn_cast<LLVM::ExtractValueOp>(op)) {
    origins.insert(fieldOf(extract));
  } else if (auto load = dyn_cast<LLVM::LoadOp>(op)) {
    std::optional<Slots::Address> local = slots.addressOf(load.getAddr());
    // What lasting memory points to is taken to last as well.
    auto values =
        local ? slots.valuesAt(*local) : SmallVector<Value>{load.getAddr()};
    if (!values)
      return false;
    origins.insert_range(*values);
  } else {
    return isa<LLVM::ZeroOp, LLVM::UndefOp, LLVM::PoisonOp>(op);
  }
  return true;
}

} // namespace

bool outlivesCall(Value address, Slots &slots,
                  function_ref<bool(Value)> isPublished) {
  Values origins;
  origins.insert(address);
  bool foundLasting = false;
  // The set grows under the loop.
  for (size_t i = 0; i < origins.size(); ++i) {
    Value origin = origins[i];
    if (auto argument = dyn_cast<BlockArgument>(origin)) {
      auto function =
          dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
      if (function && argument.getOwner()->isEntryBlock()) {
        if (function.getArgAttr(argument.getArgNumber(), "llvm.byval"))
          return false;
        foundLasting = true;
      } else if (!addIncoming(argument, origins)) {
        return false;
      }
      continue;
    }
    Operation *op = origin.getDefiningOp();
    if (isa<LLVM::AddressOfOp>(op) ||
        (isa<CallOpInterface>(op) && isPublished(origin)))
      foundLasting = true;
    else if (!addOrigins(op, slots, origins))
      return false;
  }
  return foundLasting;
}

} // namespace llvmlsp
