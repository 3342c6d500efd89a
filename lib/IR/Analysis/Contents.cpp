#include "Analysis/Contents.h"

#include "Analysis/MemoryModel.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

ValuePart Contents::originOf(ValuePart part) {
  for (size_t steps = 0; steps < kMostOrigins; ++steps) {
    Operation *op = part.value.getDefiningOp();
    ValuePart next;
    if (isa_and_present<LLVM::ExtractValueOp, LLVM::InsertValueOp>(op))
      next = partBehind(part);
    else if (auto load = dyn_cast_if_present<LLVM::LoadOp>(op))
      next = valueLoadedBy(load, part.path);
    if (!next.value || next == part)
      break;
    part = std::move(next);
  }
  return part;
}

Block *Contents::blockOf(Value value) const {
  if (value.getParentBlock() != &scratch)
    return value.getParentBlock();
  auto phi = dyn_cast<BlockArgument>(value);
  return phi ? phis[phi.getArgNumber()].block : &model.function.front();
}

ValuePart Contents::valueLoadedBy(LLVM::LoadOp load, ArrayRef<int64_t> path) {
  Type type = typeAt(load.getType(), path);
  if (load.getVolatile_() || !widthOf(type))
    return {};
  // A load that depends on itself finds this placeholder entry.
  if (path.empty())
    if (auto [entry, isNew] = loads.try_emplace(load); !isNew)
      return entry->second;
  std::optional<Place> place = model.places.accessed(load.getAddr());
  std::optional<int64_t> within =
      model.facts.layout.offsetOf(load.getType(), path);
  if (!place || !place->object->isLocal() || !place->offset() || !within ||
      !llvm::isInt<48>(*place->offset()))
    return {};
  ValuePart part =
      valueAt(*place->object, *place->offset() + *within, type, load);
  if (path.empty())
    loads[load] = part;
  return part;
}

ValuePart Contents::valueAt(const Object &object, int64_t offset, Type type,
                            Operation *op) {
  if (std::optional<StringRef> text = textAt({&object, Displacement{offset}}))
    return type.isInteger(8) ? filledWith(text->front(), type) : ValuePart();
  const Footprint *footprint = model.footprints.of(object);
  if (!footprint || !footprint->home->findAncestorOpInRegion(*op) ||
      !model.order.dominance.isReachableFromEntry(op->getBlock()) ||
      footprint->mayHaveLeaked(op) || model.depth >= kDeepestQuery)
    return {};
  llvm::SaveAndRestore nested(model.depth, model.depth + 4);
  // Most slots are written once, before they are read.
  if (ArrayRef<Footprint::Entry> writes = footprint->writes;
      writes.size() == 1 && writes.front().begin == offset &&
      model.order.dominance.properlyDominates(writes.front().op, op,
                                              /*enclosingOpOk=*/false))
    return valueWrittenBy(writes.front(), object, offset, type);
  if (!budget.spend(1))
    return {};
  return valueOf(variableAt(object, *footprint, offset, type), op->getBlock(),
                 op);
}

Contents::Variable &Contents::variableAt(const Object &object,
                                         const Footprint &footprint,
                                         int64_t offset, Type type) {
  std::unique_ptr<Variable> &variable = variables[{&object, offset, type}];
  if (variable)
    return *variable;
  variable = std::make_unique<Variable>(object, offset, type);
  int64_t size = model.facts.layout.accessSizeOf(type).value_or(1);
  auto add = [&](const Footprint::Entry &write) {
    variable->writes[write.op->getBlock()].push_back(write);
  };
  add({object.definition});
  for (const Footprint::Entry &write : footprint.writes) {
    if (!write.mayOverlap(offset, size))
      continue;
    add(write);
    for (Operation *op = write.op; op->getParentRegion() != footprint.home;)
      add({op = op->getParentOp()});
  }

  llvm::SmallPtrSet<Block *, 8> defining;
  for (auto &[block, writes] : variable->writes) {
    llvm::stable_sort(writes, [](const auto &one, const auto &other) {
      return one.op != other.op && one.op->isBeforeInBlock(other.op);
    });
    if (block->getParent() == footprint.home && !block->isEntryBlock())
      defining.insert(block);
  }
  budget.spend(footprint.writes.size() +
               (defining.empty() ? 0 : model.order.blockCount()));
  if (defining.empty())
    return *variable;
  llvm::IDFCalculatorBase<Block, false> frontier(
      model.order.dominance.getDomTree(footprint.home));
  frontier.setDefiningBlocks(defining);
  SmallVector<Block *> merges;
  frontier.calculate(merges);
  for (Block *block : merges)
    variable->phis.try_emplace(block);
  return *variable;
}

ValuePart Contents::valueOf(Variable &variable, Block *block,
                            Operation *before) {
  Region *home = variable.object.definition->getParentRegion();
  for (bool hasLeftRegion = false; budget.spend(1);) {
    if (auto found = variable.writes.find(block);
        found != variable.writes.end()) {
      ArrayRef<Footprint::Entry> writes = found->second;
      const auto *after = llvm::partition_point(writes, [&](const auto &write) {
        return write.op == before
                   ? hasLeftRegion
                   : !before || write.op->isBeforeInBlock(before);
      });
      if (after != writes.begin())
        return valueWrittenBy(*std::prev(after), variable.object,
                              variable.offset, variable.type);
    }
    if (block->getParent() != home) {
      before = block->getParentOp();
      // Any other region may run later, after more writes.
      if (!isa<RegionBranchOpInterface>(before))
        break;
      block = before->getBlock();
      hasLeftRegion = true;
      continue;
    }
    if (auto phi = variable.phis.find(block); phi != variable.phis.end()) {
      if (!phi->second) {
        phi->second =
            scratch.addArgument(variable.type, model.function.getLoc());
        phis.push_back({&variable, block});
      }
      return {phi->second};
    }
    // On this path the object has not been created.
    if (block->isEntryBlock())
      return filledWith(std::nullopt, variable.type);
    block = model.order.dominance.getNode(block)->getIDom()->getBlock();
    before = nullptr;
  }
  return {};
}

ValuePart Contents::valueWrittenBy(const Footprint::Entry &write,
                                   const Object &object, int64_t offset,
                                   Type type) {
  if (write.op == object.definition && object.filling != Filling::Unknown)
    return filledWith(object.filling == Filling::Zeros
                          ? std::optional<uint8_t>(0)
                          : std::nullopt,
                      type);
  Layout &layout = model.facts.layout;
  int64_t within = offset - write.begin.value_or(0);
  if (!write.begin || within < 0 ||
      within + layout.accessSizeOf(type).value_or(1) > write.size)
    return {};
  if (write.content == Access::Stored) {
    std::optional<FieldPath> path =
        layout.fieldAt(write.source.getType(), within);
    return path && typeAt(write.source.getType(), *path) == type
               ? ValuePart{write.source, *path}
               : ValuePart();
  }
  if (write.content == Access::Filled) {
    std::optional<int64_t> byte = model.constants.of(write.source);
    return byte ? filledWith(*byte, type) : ValuePart();
  }
  std::optional<Place> original = write.content == Access::Copied
                                      ? model.places.accessed(write.source)
                                      : std::nullopt;
  return original && original->offset() && llvm::isInt<48>(*original->offset())
             ? valueAt(*original->object, *original->offset() + within, type,
                       write.op)
             : ValuePart();
}

ValuePart Contents::filledWith(std::optional<uint8_t> byte, Type type) {
  Value &value = fillings[{type, byte ? *byte : -1}];
  if (value)
    return {value};
  OpBuilder builder(type.getContext());
  builder.setInsertionPointToEnd(&scratch);
  Location location = model.function.getLoc();
  if (!byte)
    value = LLVM::UndefOp::create(builder, location, type);
  else if (*byte == 0)
    value = LLVM::ZeroOp::create(builder, location, type);
  else if (type.isInteger() && widthOf(type) % 8 == 0)
    value = LLVM::ConstantOp::create(
        builder, location, type,
        APInt::getSplat(widthOf(type), APInt(8, *byte)));
  return {value};
}

SmallVector<Incoming, 2> Contents::incomingOnEdges(
    Block *block, function_ref<ValuePart(Block::pred_iterator)> partOnEdge) {
  SmallVector<Incoming, 2> all;
  for (auto edge = block->pred_begin(); edge != block->pred_end(); ++edge) {
    if (!model.order.canTake(*edge, block))
      continue;
    ValuePart part = partOnEdge(edge);
    if (!part.value)
      return {};
    all.push_back({std::move(part),
                   model.order.leadsBack(*edge, block) ? block : nullptr});
  }
  return all;
}

/// Returns the vectors or scalars that the lanes of an op's result come from.
static SmallVector<Incoming, 2> lanesOf(Operation *op) {
  if (isa_and_present<LLVM::ShuffleVectorOp>(op))
    return {{{op->getOperand(0), {kAnyLane}}},
            {{op->getOperand(1), {kAnyLane}}}};
  if (isa_and_present<LLVM::InsertElementOp>(op))
    return {{{op->getOperand(0), {kAnyLane}}}, {{op->getOperand(1)}}};
  return {};
}

SmallVector<Incoming, 2> Contents::incomingOf(const ValuePart &origin) {
  auto argument = dyn_cast<BlockArgument>(origin.value);
  if (argument && argument.getOwner() == &scratch) {
    auto [variable, block] = phis[argument.getArgNumber()];
    return incomingOnEdges(block, [&](Block::pred_iterator edge) {
      return valueOf(*variable, *edge, nullptr);
    });
  }
  if (argument && !argument.getOwner()->isEntryBlock())
    return incomingOnEdges(argument.getOwner(), [&](Block::pred_iterator edge) {
      return ValuePart{valueOnEdge(argument, edge), origin.path};
    });

  Operation *op = argument ? argument.getOwner()->getParentOp()
                           : origin.value.getDefiningOp();
  if (origin.path == FieldPath{kAnyLane} && !lanesOf(op).empty())
    return lanesOf(op);
  if (auto select = dyn_cast<LLVM::SelectOp>(op))
    if (std::optional<int64_t> way = model.constants.of(select.getCondition()))
      return {{{select->getOperand(*way ? 1 : 2), origin.path}}};
  Block *cycle = op->getNumRegions() > 0 && isa<LoopLikeOpInterface>(op)
                     ? &op->getRegion(0).front()
                     : nullptr;
  SmallVector<Incoming, 2> all;
  for (Value value : incomingValues(origin.value))
    all.push_back({{value, origin.path}, cycle});
  return all;
}

} // namespace llvmlsp
