// The part of `Tracer` that finds who keeps some memory after the function.
#include "Analysis/MemoryModel.h"

#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

Owners Tracer::ownersOf(const Object &object) {
  if (object.kind == Object::Global || object.kind == Object::Function)
    return owner::kProgram;
  if (object.isOnStack || depth == kDeepestOwner)
    return 0;
  FunctionOpInterface function = model.function;
  if (auto argument = dyn_cast<BlockArgument>(object.pointer);
      argument && argument.getOwner() == &function.front() &&
      argument.getArgNumber() < function.getNumArguments()) {
    SmallVector<FieldPath, 2> fields = pointerFields(argument.getType());
    return owner::parameter(
        fields.empty() ? kNoIndex
                       : fieldNumber(function.getArgumentTypes(),
                                     argument.getArgNumber(), fields.front()));
  }
  Operation *op = object.pointer.getDefiningOp();
  // What a call returns may be freed again, so it matters who gets it.
  if (isa_and_present<CallOpInterface>(op))
    return keepersOf(object.pointer);
  // What lasting memory points to is taken to last as well.
  auto load = dyn_cast_if_present<LLVM::LoadOp>(op);
  if (!load)
    return 0;
  // A list leads back to its own load, which adds no owner.
  if (llvm::is_contained(loadsFollowed, op))
    return kNoNewOwner;
  llvm::SaveAndRestore nested(depth, depth + 1);
  loadsFollowed.push_back(op);
  Owners owners = ownersOf(load.getAddr());
  loadsFollowed.pop_back();
  return owners;
}

Owners Tracer::ownersOf(Value address) {
  Owners owners = 0;
  for (const FieldPath &path : pointerFields(address.getType()))
    for (const Place &place : model.places.of({address, path})) {
      Owners found = ownersOf(*place.object);
      if (!found)
        return 0;
      owners |= found == kNoNewOwner ? 0 : found;
    }
  return owners;
}

Owners Tracer::keepersOf(Value result) {
  if (depth == kDeepestOwner || !isPointer(result.getType()))
    return 0;
  if (auto [known, isNew] = keepers.try_emplace(result, 0); !isNew)
    return known->second;
  llvm::SaveAndRestore nested(depth, depth + 1);
  Owners found = 0;
  for (const Trace::Use &use : trace(result, {}).uses)
    found |= use.kind == PointerUse::Return ? owner::kResult : use.keepers;
  return keepers[result] = found;
}

} // namespace llvmlsp
