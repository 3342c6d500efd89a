// The part of `ParsedSlice` that fits stand-ins into the IR.
#include "Parse/NewerDialect.h"
#include "Parse/ParsedSlice.h"
#include "Parse/StandInDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

using namespace mlir;

/// The values were parsed last, after the uses that give their types.
static void moveValuesToFront(ParsedSlice &parsed, Operation *values) {
  if (values->getNumResults() == 0)
    return parsed.retire(values);
  // Some ops add a terminator to a region whose last op is not one.
  Operation *last = values->getPrevNode(), *added = values->getNextNode();
  if (last && added && last->hasTrait<OpTrait::IsTerminator>())
    parsed.retire(added);
  Block &entry = values->getParentRegion()->front();
  values->moveBefore(&entry, entry.begin());
}

static bool isVisibleFrom(Value value, Operation *user) {
  Region *region = user->getParentRegion();
  while (region && region != value.getParentRegion() &&
         !region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
    region = region->getParentRegion();
  return region == value.getParentRegion();
}

void ParsedSlice::connectStandIns() {
  foreignSymbols = std::move(standIns->symbols);
  DenseMap<std::pair<Offset, unsigned>, Value> values;
  for (const auto &block : parserState.getBlockDefs())
    for (auto [index, argument] : llvm::enumerate(block.arguments))
      if (argument.loc.isValid())
        values[{toRange(argument.loc).begin, 0}] =
            block.block->getArgument(index);

  SmallVector<Operation *> users;
  DenseMap<std::pair<Region *, StringRef>, ValueRange> madeUpValues;
  for (const Definition &definition : parserState.getOpDefs()) {
    Operation *op = definition.op;
    if (op->getName().getStringRef() == kStandInValues) {
      unsigned end = op->getNumResults();
      for (const auto &group : llvm::reverse(definition.resultGroups)) {
        auto [start, stop] = group.definition.loc;
        StringRef name(start.getPointer(),
                       stop.getPointer() - start.getPointer());
        madeUpValues[{op->getParentRegion(), name}] =
            op->getResults().slice(group.startIndex, end - group.startIndex);
        end = group.startIndex;
      }
      moveValuesToFront(*this, op);
      continue;
    }
    if (isStandIn(op))
      users.push_back(op);
    unsigned end = op->getNumResults();
    for (const auto &group : llvm::reverse(definition.resultGroups))
      for (Offset at = toRange(group.definition.loc).begin;
           end > group.startIndex; --end)
        values[{at, end - 1 - group.startIndex}] = op->getResult(end - 1);
  }

  for (Operation *user : users) {
    auto standIn = standIns->standIns.find(nameRange(user).begin);
    if (standIn == standIns->standIns.end())
      continue;
    // Rules must see that a value is used, and that a pointer escapes.
    for (const auto &operand : standIn->second.operands)
      if (Value value = values.lookup(operand);
          value && isVisibleFrom(value, user))
        user->insertOperands(user->getNumOperands(), value);
    for (StringRef name : standIn->second.results)
      llvm::append_range(standInResults[user],
                         madeUpValues.lookup({user->getParentRegion(), name}));
  }
}

void ParsedSlice::markGaps(const DenseMap<Offset, StringRef> &missing) {
  SmallVector<Operation *> candidates, definers;
  root()->walk([&](Operation *op) {
    if (op->getName().getStringRef() == kStandInValues)
      definers.push_back(op);
    else if (isStandIn(op) && missing.contains(nameRange(op).begin))
      candidates.push_back(op);
  });

  for (Operation *standIn : candidates) {
    Range name = nameRange(standIn);
    Gap &found = allGaps.emplace_back(
        Gap{name, missing.at(name.begin).str(),
            standIn->getParentWithTrait<OpTrait::SymbolTable>()});
    if (!standIn->getParentOfType<FunctionOpInterface>() ||
        standIn->getNumRegions() > 0 || !standIn->getNextNode())
      continue;
    // Only its uses tell a result's type.
    SmallVector<Value, 1> results = standInResults.lookup(standIn);
    llvm::append_range(results, standIn->getResults());
    llvm::erase_if(results, [](Value result) { return result.use_empty(); });
    if (!llvm::all_of(ValueRange(results).getTypes(), LLVM::isCompatibleType) ||
        !llvm::all_of(standIn->getOperandTypes(), LLVM::isCompatibleType))
      continue;
    OpBuilder builder(standIn);
    Operation *gap = builder.create(
        standIn->getLoc(), builder.getStringAttr(kGap), standIn->getOperands(),
        ValueRange(results).getTypes(),
        builder.getNamedAttr("what", builder.getStringAttr(found.what)));
    for (auto [result, own] : llvm::zip(results, gap->getResults()))
      result.replaceAllUsesWith(own);
    Operation *original = replaced.lookup_or(standIn, standIn);
    replaced.erase(standIn);
    replaced[gap] = original;
    found.isMarked = true;
    standIn->dropAllReferences();
    retire(standIn);
  }
  for (Operation *definer : definers)
    if (definer->use_empty())
      retire(definer);
}

Operation *ParsedSlice::replaceByStandIn(Operation *op) {
  OperationState state(op->getLoc(), kStandIn, op->getOperands(),
                       op->getResultTypes(), {}, op->getSuccessors());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *standIn = OpBuilder(op).create(state);
  op->replaceAllUsesWith(standIn);
  if (auto name =
          op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    foreignSymbols.insert(name);

  if (auto tag = dyn_cast<OpaqueLoc>(op->getLoc()))
    standIn->setLoc(tag.getFallbackLocation());
  replaced[standIn] = op;
  for (ItemOp &item : outermost)
    if (item.op == op)
      item.op = standIn;
  op->dropAllReferences();
  retire(op);
  return standIn;
}

} // namespace llvmlsp
