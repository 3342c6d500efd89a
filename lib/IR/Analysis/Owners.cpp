#include "Analysis/Owners.h"

#include "Analysis/Derive.h"

#include "llvm/ADT/SetVector.h"

namespace llvmlsp {

using namespace mlir;
using Values = llvm::SmallSetVector<Value, 8>;

namespace {

/// Adds the values whose memory lives as long as that of the op's result. False
/// if there are none to be seen.
bool addOrigins(Operation *op, Slots &slots, Values &origins) {
  if (isa<LLVM::GEPOp>(op) || isPointerCast(op)) {
    origins.insert(op->getOperand(0));

  } else if (isa<LLVM::InsertElementOp, LLVM::ShuffleVectorOp>(op)) {
    origins.insert_range(op->getOperands().take_front(2));
  } else if (auto insert = dyn_cast<LLVM::InsertValueOp>(op)) {
    origins.insert(insert.getContainer());
    if (!pointerFields(insert.getValue().getType()).empty())
      origins.insert(insert.getValue());
  } else if (auto extract = dyn_cast<LLVM::ExtractValueOp>(op)) {
    origins.insert(partBehind({extract}).value);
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

Owners ownerOf(FunctionOpInterface function, unsigned index) {
  TypeRange types = function.getArgumentTypes();
  SmallVector<FieldPath, 2> fields = pointerFields(types[index]);
  if (function.getArgAttr(index, "llvm.byval"))
    return 0;
  return owner::parameter(
      fields.empty() ? kNoIndex : fieldNumber(types, index, fields.front()));
}

} // namespace

Owners ownersOf(Value address, Slots &slots,
                function_ref<Owners(Value)> keepersOf) {
  Values origins;
  origins.insert(address);
  Owners owners = 0;
  // The set grows under the loop.
  for (size_t i = 0; i < origins.size(); ++i) {
    if (i == kMostOrigins)
      return 0;
    Value origin = origins[i];
    Operation *op = origin.getDefiningOp();
    auto argument = dyn_cast<BlockArgument>(origin);
    auto function =
        dyn_cast<FunctionOpInterface>(origin.getParentBlock()->getParentOp());
    if (SmallVector<Value> incoming = incomingValues(origin);
        !incoming.empty()) {
      origins.insert_range(incoming);
      continue;
    }
    Owners found = 0;
    if (argument && function && argument.getOwner()->isEntryBlock())
      found = ownerOf(function, argument.getArgNumber());
    else if (isa_and_present<LLVM::AddressOfOp>(op))
      found = owner::kProgram;
    else if (isa_and_present<CallOpInterface>(op))
      found = keepersOf(origin);
    else if (op && addOrigins(op, slots, origins))
      continue;
    if (!found)
      return 0;
    owners |= found;
  }
  return owners;
}

} // namespace llvmlsp
