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

/// An alias must point to a definition, so it keeps the first that it names.
void stub(LLVM::AliasOp alias, LLVM::AliasOp original) {
  OpBuilder builder(alias.getContext());
  Location location = builder.getUnknownLoc();
  builder.createBlock(&alias.getInitializerRegion());
  Block &body = original.getInitializerBlock();
  Type type = body.getTerminator()->getOperand(0).getType();
  auto addresses = body.getOps<LLVM::AddressOfOp>();
  Value address;
  if (addresses.empty()) {
    // LLVM's verifier refuses a null pointer, but takes any other number.
    Value one =
        LLVM::ConstantOp::create(builder, location, builder.getI64Type(), 1);
    address = LLVM::IntToPtrOp::create(builder, location, type, one);
  } else {
    address = builder.clone(**addresses.begin())->getResult(0);
  }
  if (address.getType() != type)
    address = LLVM::AddrSpaceCastOp::create(builder, location, type, address);
  LLVM::ReturnOp::create(builder, location, address);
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
  OpBuilder builder(op);
  Operation *copy = builder.cloneWithoutRegions(*op);
  if (auto alias = dyn_cast<LLVM::AliasOp>(op))
    stub(cast<LLVM::AliasOp>(copy), alias);
  else
    completeElided(copy);
  // Other ops may take the addresses of its blocks.
  op->walk([&](LLVM::BlockTagOp tag) {
    builder.createBlock(&copy->getRegion(0), copy->getRegion(0).end());
    LLVM::BlockTagOp::create(builder, builder.getUnknownLoc(), tag.getTag());
    LLVM::UnreachableOp::create(builder, builder.getUnknownLoc());
  });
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
