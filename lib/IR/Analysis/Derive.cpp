#include "Analysis/Derive.h"

#include "Analysis/Budget.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace llvmlsp {

using namespace mlir;
using Path = ArrayRef<int64_t>;

namespace {

bool startsWith(Path path, Path prefix) {
  return path.take_front(prefix.size()) == prefix;
}

bool throughAggregate(OpOperand &operand, Path path, DerivedCallback visit) {
  if (auto extract = dyn_cast<LLVM::ExtractValueOp>(operand.getOwner())) {
    if (startsWith(path, extract.getPosition()))
      visit(extract, path.drop_front(extract.getPosition().size()));
    return true;
  }
  auto insert = dyn_cast<LLVM::InsertValueOp>(operand.getOwner());
  if (!insert)
    return false;
  if (&operand == &insert.getValueMutable()) {
    FieldPath inner(insert.getPosition());
    llvm::append_range(inner, path);
    visit(insert, inner);
  } else if (!startsWith(path, insert.getPosition())) {
    visit(insert, path);
  }
  return true;
}

void throughShuffle(LLVM::ShuffleVectorOp shuffle, bool isSecond, int64_t lane,
                    DerivedCallback visit) {
  int64_t width = shuffle.getV1().getType().getNumElements();
  auto isTaken = [&](int64_t from) {
    from -= isSecond ? width : 0;
    return lane == kAnyLane ? 0 <= from && from < width : from == lane;
  };
  if (llvm::all_of(shuffle.getMask(), isTaken))
    return visit(shuffle, kAnyLane);
  for (auto [to, from] : llvm::enumerate(shuffle.getMask()))
    if (isTaken(from))
      visit(shuffle, static_cast<int64_t>(to));
}

bool throughVector(OpOperand &operand, Path path, DerivedCallback visit) {
  Operation *op = operand.getOwner();
  int64_t lane = path.empty() ? kAnyLane : path.front();
  unsigned number = operand.getOperandNumber();
  if (auto extract = dyn_cast<LLVM::ExtractElementOp>(op)) {
    if (number == 0 &&
        (lane == kAnyLane ||
         literalOf(extract.getPosition()).value_or(lane) == lane))
      visit(extract, {});
  } else if (auto insert = dyn_cast<LLVM::InsertElementOp>(op)) {
    std::optional<int64_t> position = literalOf(insert.getPosition());
    if (number == 1)
      visit(insert, position.value_or(kAnyLane));
    else if (number == 0 && position != lane)
      visit(insert, lane);
  } else if (auto shuffle = dyn_cast<LLVM::ShuffleVectorOp>(op)) {
    throughShuffle(shuffle, number == 1, lane, visit);
  } else {
    return false;
  }
  return true;
}

/// An address as an integer is still that pointer after an offset or a
/// rounding, but not in a difference or in its low bits.
bool keepsAddress(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (isa<LLVM::AddOp, LLVM::OrOp>(op))
    return true;
  if (isa<LLVM::SubOp>(op))
    return literalOf(op->getOperand(1)).has_value();
  return isa<LLVM::AndOp>(op) &&
         literalOf(op->getOperand(1 - operand.getOperandNumber())).value_or(0) <
             0;
}

bool throughValue(OpOperand &operand, Path path, DerivedCallback visit) {
  Operation *op = operand.getOwner();
  bool isFirst = operand.getOperandNumber() == 0;
  if (isa<LLVM::GEPOp>(op) && isFirst) {
    bool isSplat = path.empty() && isa<VectorType>(op->getResult(0).getType());
    visit(op->getResult(0), isSplat ? Path(kAnyLane) : path);
    return true;
  }
  if (isa<LLVM::SelectOp, SelectLikeOpInterface>(op)
          ? !isFirst
          : (isFirst && isPointerCast(op)) || keepsAddress(operand) ||
                isa<LLVM::PtrToIntOp, LLVM::IntToPtrOp>(op)) {
    visit(op->getResult(0), path);
    return true;
  }
  auto view = dyn_cast<ViewLikeOpInterface>(op);
  if (!view || view.getViewSource() != operand.get() || !isMemoryEffectFree(op))
    return false;
  visit(view.getViewDest(), path);
  return true;
}

/// AMDGPU's descriptor for the memory at its first operand.
bool makesBufferResource(Operation *op) {
  auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
  return call ? call.getIntrin().starts_with("llvm.amdgcn.make.buffer.rsrc") &&
                    op->getNumOperands() > 0 && op->getNumResults() == 1
              : op->getName().getStringRef() == "rocdl.make.buffer.rsrc";
}

bool throughControlFlow(OpOperand &operand, Path path, DerivedCallback visit) {
  Operation *op = operand.getOwner();
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    auto argument =
        branch.getSuccessorBlockArgument(operand.getOperandNumber());
    if (argument)
      visit(*argument, path);
    return argument.has_value();
  }
  auto regions = dyn_cast<RegionBranchOpInterface>(
      isa<RegionBranchTerminatorOpInterface>(op) ? op->getParentOp() : op);
  if (!regions)
    return false;
  RegionBranchSuccessorMapping inputs;
  regions.getSuccessorOperandInputMapping(inputs);
  for (Value input : inputs.lookup(&operand))
    visit(input, path);
  return inputs.contains(&operand);
}

} // namespace

bool isPointerCast(Operation *op) {
  if (makesBufferResource(op) ||
      isa<LLVM::AddrSpaceCastOp, LLVM::FreezeOp, LLVM::SSACopyOp,
          LLVM::PtrMaskOp, LLVM::LaunderInvariantGroupOp,
          LLVM::StripInvariantGroupOp, LLVM::ThreadlocalAddressOp,
          LLVM::PtrAnnotation>(op))
    return true;
  return isa<LLVM::BitcastOp, UnrealizedConversionCastOp, CastOpInterface>(
             op) &&
         op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         isPointer(op->getOperand(0).getType()) &&
         isPointer(op->getResult(0).getType());
}

bool isUndefined(Value value) {
  return isa_and_present<LLVM::UndefOp, LLVM::PoisonOp>(value.getDefiningOp());
}

bool forEachDerived(OpOperand &operand, Path path, DerivedCallback visit) {
  return throughValue(operand, path, visit) ||
         throughAggregate(operand, path, visit) ||
         throughVector(operand, path, visit) ||
         throughControlFlow(operand, path, visit);
}

Value valueOnEdge(BlockArgument argument, Block::pred_iterator edge) {
  auto branch = dyn_cast<BranchOpInterface>((*edge)->getTerminator());
  return branch ? branch.getSuccessorOperands(
                      edge.getSuccessorIndex())[argument.getArgNumber()]
                : Value();
}

static SmallVector<Value> valuesOnEdges(BlockArgument argument) {
  SmallVector<Value> values;
  Block *block = argument.getOwner();
  for (auto edge = block->pred_begin(); edge != block->pred_end(); ++edge)
    if (!values.emplace_back(valueOnEdge(argument, edge)))
      return {};
  return values;
}

SmallVector<Value> incomingValues(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && !argument.getOwner()->isEntryBlock())
    return valuesOnEdges(argument);
  Operation *op =
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp();
  if (isa<LLVM::SelectOp, SelectLikeOpInterface>(op))
    return llvm::to_vector(op->getOperands().drop_front());
  // The results of a parallel loop are reduced from what it yields.
  auto regions =
      op->getNumRegions() > 0 ? dyn_cast<RegionBranchOpInterface>(op) : nullptr;
  if (!regions || op->hasTrait<OpTrait::HasParallelRegion>())
    return {};
  RegionBranchInverseSuccessorMapping operands;
  regions.getSuccessorInputOperandMapping(operands);
  return llvm::map_to_vector(operands.lookup(value),
                             std::mem_fn(&OpOperand::get));
}

ValuePart partBehind(ValuePart part) {
  for (size_t steps = 0; steps < kMostFieldsSearched; ++steps) {
    auto &[value, path] = part;
    if (auto extract = value.getDefiningOp<LLVM::ExtractValueOp>()) {
      path.insert(path.begin(), extract.getPosition().begin(),
                  extract.getPosition().end());
      value = extract.getContainer();
      continue;
    }
    auto insert = value.getDefiningOp<LLVM::InsertValueOp>();
    if (insert && startsWith(path, insert.getPosition())) {
      path.erase(path.begin(), path.begin() + insert.getPosition().size());
      value = insert.getValue();
    } else if (insert && !startsWith(insert.getPosition(), path)) {
      value = insert.getContainer();
    } else {
      break;
    }
  }
  return part;
}

} // namespace llvmlsp
