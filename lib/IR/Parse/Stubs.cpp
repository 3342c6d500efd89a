#include "Parse/Stubs.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

namespace {

void stub(LLVM::LLVMFuncOp function) {
  function.removeComdatAttr();
  function.removePersonalityAttr();
  if (!function.getFunctionTypeAttr() ||
      !isa<LLVM::LLVMFunctionType>(function.getFunctionTypeAttr().getValue()))
    return;
  OpBuilder builder(function.getContext());
  builder.setInsertionPointToEnd(function.addEntryBlock(builder));
  LLVM::UnreachableOp::create(builder, builder.getUnknownLoc());
}

void stub(LLVM::GlobalOp global) {
  global.removeComdatAttr();
  if (global.getValueAttr() || !global.getGlobalTypeAttr())
    return;
  OpBuilder builder(global.getContext());
  Location location = builder.getUnknownLoc();
  builder.createBlock(&global.getInitializerRegion());
  Value zero = LLVM::ZeroOp::create(builder, location, global.getType());
  LLVM::ReturnOp::create(builder, location, zero);
}

void endRun(Operation *function) {
  if (function->getNumRegions() != 1 || function->getRegion(0).empty())
    return;
  Block &body = function->getRegion(0).back();
  auto builder = OpBuilder::atBlockEnd(&body);
  if (body.empty() || !body.back().hasTrait<OpTrait::IsTerminator>())
    LLVM::UnreachableOp::create(builder, builder.getUnknownLoc());
}

void completeElided(Operation *op) {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    stub(function);
  else if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    stub(global);
  else if (auto function = dyn_cast<func::FuncOp>(op))
    function.setPrivate();
  else if (op->getNumRegions() == 1 && op->getRegion(0).empty())
    op->getRegion(0).emplaceBlock();
}

template <typename CallOp>
LLVM::LLVMFunctionType calleeType(CallOp call) {
  return call.getVarCalleeType().value_or(call.getCalleeFunctionType());
}

void declareForUse(Operation *user, StringRef name, OpBuilder &builder) {
  Location location = builder.getUnknownLoc();
  if (auto call = dyn_cast<LLVM::CallOp>(user)) {
    LLVM::LLVMFuncOp::create(builder, location, name, calleeType(call));
  } else if (auto invoke = dyn_cast<LLVM::InvokeOp>(user)) {
    LLVM::LLVMFuncOp::create(builder, location, name, calleeType(invoke));
  } else if (auto call = dyn_cast<func::CallOp>(user)) {
    func::FuncOp::create(builder, location, name, call.getCalleeType())
        .setPrivate();
  } else if (isa<LLVM::AddressOfOp>(user) && user->getNumResults() == 1) {
    if (auto pointer =
            dyn_cast<LLVM::LLVMPointerType>(user->getResultTypes()[0]))
      LLVM::GlobalOp::create(builder, location, builder.getI8Type(),
                             /*isConstant=*/false, LLVM::Linkage::External,
                             name, Attribute(), /*alignment=*/0,
                             pointer.getAddressSpace());
  }
}

void forEachQuarantined(const Slice &slice, Operation *op,
                        function_ref<void(StringRef)> visit) {
  op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
    for (StringAttr name :
         {reference.getRootReference(), reference.getLeafReference()})
      if (llvm::is_contained(slice.quarantined, name.getValue()))
        visit(name.getValue());
  });
}

void declareQuarantined(ParsedSlice &parsed) {
  parsed.root().walk([&](Operation *user) {
    forEachQuarantined(parsed.slice, user, [&](StringRef name) {
      Operation *table = user->getParentWithTrait<OpTrait::SymbolTable>();
      if (!table || SymbolTable::lookupSymbolIn(table, name))
        return;
      auto builder = OpBuilder::atBlockBegin(&table->getRegion(0).front());
      declareForUse(user, name, builder);
    });
  });
}

} // namespace

void completeSlice(ParsedSlice &parsed) {
  for (const ParsedSlice::ItemOp &item : parsed.itemOps())
    if (parsed.segmentOf(item).isElided)
      completeElided(item.op);
    else if (parsed.slice.isRun &&
             parsed.segmentOf(item).role == Segment::Subject)
      endRun(item.op);
  if (!parsed.slice.quarantined.empty())
    declareQuarantined(parsed);
}

void stubBody(ParsedSlice &parsed, Operation *op) {
  // A copy takes its place, so that the ops of the original keep their text.
  completeElided(OpBuilder(op).cloneWithoutRegions(*op));
  parsed.retire(op);
}

bool namesQuarantinedSymbol(const Slice &slice, Operation *op) {
  bool found = false;
  if (!slice.quarantined.empty())
    forEachQuarantined(slice, op, [&](StringRef name) {
      found |= !SymbolTable::lookupNearestSymbolFrom(
          op->getParentOp() ? op->getParentOp() : op,
          StringAttr::get(op->getContext(), name));
    });
  return found;
}

} // namespace llvmlsp
