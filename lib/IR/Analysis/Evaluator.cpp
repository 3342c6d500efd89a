#include "Analysis/Evaluator.h"

#include "Analysis/Conditions.h"
#include "Analysis/MemoryModel.h"

#include "mlir/IR/Matchers.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;
using llvm::ConstantRange;
using llvm::Instruction;

namespace {

/// Returns LLVM's opcode for an op's arithmetic or cast of integers, or zero.
unsigned opcodeOf(Operation *op) {
  static const llvm::StringMap<unsigned> kOpcodes = [] {
    llvm::StringMap<unsigned> opcodes;
    using enum Instruction::BinaryOps;
    using enum Instruction::CastOps;
    constexpr std::pair<unsigned, StringRef> kInArith[] = {
        {Add, "addi"},   {Sub, "subi"},   {Mul, "muli"},   {UDiv, "divui"},
        {SDiv, "divsi"}, {URem, "remui"}, {SRem, "remsi"}, {Shl, "shli"},
        {LShr, "shrui"}, {AShr, "shrsi"}, {And, "andi"},   {Or, "ori"},
        {Xor, "xori"},   {ZExt, "extui"}, {SExt, "extsi"}, {Trunc, "trunci"}};
    for (auto [opcode, name] : kInArith)
      opcodes[("arith." + name).str()] =
          opcodes[std::string("llvm.") + Instruction::getOpcodeName(opcode)] =
              opcode;
    opcodes["arith.index_cast"] = SExt;
    opcodes["arith.index_castui"] = ZExt;
    opcodes[UnrealizedConversionCastOp::getOperationName()] = SExt;
    return opcodes;
  }();
  return kOpcodes.lookup(op->getName().getStringRef());
}

llvm::Intrinsic::ID extremumOf(Operation *op) {
  return isa<LLVM::SMinOp, LLVM::SMaxOp, LLVM::UMinOp, LLVM::UMaxOp>(op)
             ? intrinsicOf(op)
             : 0;
}

/// Whether the op's value is that of its first operand.
bool isIdentity(Operation *op) {
  return isa<LLVM::FreezeOp, LLVM::ExpectOp, LLVM::SSACopyOp>(op);
}

bool isAffineApply(Operation *op) {
  return op->getName().getStringRef() == "affine.apply";
}

/// Returns the offset of a GEP from null, if it is constant.
std::optional<int64_t> sizeSpeltBy(LLVM::GEPOp gep, Places &places) {
  std::optional<Place> place = places.exactly(gep);
  return place && place->object->kind == Object::Null ? place->offset()
                                                      : std::nullopt;
}

ConstantRange numberOf(int64_t number, unsigned width) {
  return {APInt(64, number).sextOrTrunc(width)};
}

} // namespace

std::optional<int64_t> numberOf(std::optional<OpFoldResult> bound,
                                Evaluator &constants) {
  if (!bound)
    return std::nullopt;
  auto literal = dyn_cast_if_present<IntegerAttr>(dyn_cast<Attribute>(*bound));
  return literal ? literal.getValue().trySExtValue()
                 : constants.of(cast<Value>(*bound));
}

bool isDivision(Operation *op) {
  return Instruction::isIntDivRem(opcodeOf(op));
}
bool isShift(Operation *op) { return Instruction::isShift(opcodeOf(op)); }

bool isEvaluated(Operation *op) {
  return opcodeOf(op) || IntegerComparison::of(op) || extremumOf(op) ||
         isIdentity(op) || isAffineApply(op);
}

unsigned widthOf(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth();
  return isa<IndexType, LLVM::LLVMPointerType>(type)
             ? IndexType::kInternalStorageBitWidth
             : 0;
}

std::optional<int64_t> Evaluator::of(Value value) {
  if (!widthOf(value.getType()))
    return std::nullopt;
  ConstantRange range = rangeOf({value});
  return range.isSingleElement() ? range.getLower().trySExtValue()
                                 : std::nullopt;
}

std::optional<int64_t> Evaluator::apply(AffineMap map, unsigned result,
                                        ValueRange operands) {
  SmallVector<Attribute> numbers;
  for (Value operand : operands) {
    std::optional<int64_t> number = of(operand);
    numbers.push_back(number ? IntegerAttr::get(operand.getType(), *number)
                             : nullptr);
  }
  SmallVector<Attribute, 1> folded;
  if (failed(map.getSubMap(result).constantFold(numbers, folded)))
    return std::nullopt;
  return cast<IntegerAttr>(folded.front()).getInt();
}

ConstantRange Evaluator::rangeOf(const ValuePart &written) {
  unsigned width = widthOf(typeAt(written.value.getType(), written.path));
  if (auto literal = written.value.getDefiningOp<LLVM::ConstantOp>())
    if (auto number = dyn_cast<IntegerAttr>(literal.getValue()))
      return {number.getValue().sextOrTrunc(width)};
  ConstantRange unknown = ConstantRange::getFull(width);
  if (model.depth >= kDeepestQuery || !budget.spend(1))
    return unknown;
  llvm::SaveAndRestore nested(model.depth, model.depth + 4);

  ValuePart part = model.contents.originOf(written);
  if (!part.path.empty())
    return compute(part, width);
  // A value that depends on itself finds this placeholder entry.
  if (auto [entry, isNew] = known.try_emplace(part.value, unknown); !isNew)
    return entry->second;
  size_t circularQuestions = model.footprints.circularQuestions;
  ConstantRange range = compute(part, width);
  // There is no value where the op is undefined, as for a division by zero.
  if (range.isEmptySet())
    range = unknown;
  known.find(part.value)->second = range;
  if (range.isFullSet() &&
      model.footprints.circularQuestions != circularQuestions)
    known.erase(part.value);
  return range;
}

ConstantRange Evaluator::compute(const ValuePart &part, unsigned width) {
  if (part.path.empty()) {
    if (std::optional<ConstantRange> range = inIteration(part.value))
      return *range;
    if (Operation *op = part.value.getDefiningOp();
        op && op->getNumResults() == 1)
      if (std::optional<ConstantRange> range = fold(op, width))
        return *range;
  }
  ConstantRange all = ConstantRange::getEmpty(width);
  for (const Incoming &source : model.contents.incomingOf(part)) {
    if (source.part == part || isUndefined(source.part.value))
      continue;
    // The assumed iterations and conditions do not apply to an earlier
    // iteration.
    all = all.unionWith(
        (source.cycle ? model.constants : *this).rangeOf(source.part));
    if (all.isFullSet() || (!usesRanges && !all.isSingleElement()))
      return ConstantRange::getFull(width);
  }
  return all.isEmptySet() ? ConstantRange::getFull(width) : all;
}

std::optional<int64_t> Evaluator::iterationOf(Value induction) const {
  for (const Iteration &iteration : iterations)
    if (isa<BlockArgument>(induction) &&
        iteration.header == model.contents.blockOf(induction))
      return iteration.number;
  return std::nullopt;
}

std::optional<ConstantRange> Evaluator::inIteration(Value value) {
  std::optional<int64_t> iteration = iterationOf(value);
  std::optional<Induction> induction = iteration && !isPointer(value.getType())
                                           ? model.loops.inductionOf(value)
                                           : std::nullopt;
  if (!induction)
    return std::nullopt;
  unsigned width = widthOf(value.getType());
  ConstantRange moved =
      numberOf(induction->step, width).multiply(numberOf(*iteration, width));
  return moved.add(induction->start ? rangeOf({induction->start})
                                    : numberOf(induction->literalStart, width));
}

std::optional<ConstantRange> Evaluator::fold(Operation *op, unsigned width) {
  if (isa<LLVM::ZeroOp>(op))
    return numberOf(0, width);
  if (APInt number; op->getNumOperands() == 0)
    return matchPattern(op, m_ConstantInt(&number))
               ? std::optional<ConstantRange>(number.sextOrTrunc(width))
               : std::nullopt;
  if (isIdentity(op))
    return rangeOf({op->getOperand(0)});
  std::optional<int64_t> number;
  if (auto gep = isa<LLVM::PtrToIntOp>(op)
                     ? op->getOperand(0).getDefiningOp<LLVM::GEPOp>()
                     : nullptr;
      gep && gep.getBase().getDefiningOp<LLVM::ZeroOp>())
    number = sizeSpeltBy(gep, model.places);
  else if (isAffineApply(op))
    number = apply(op->getAttrOfType<AffineMapAttr>("map").getValue(), 0,
                   op->getOperands());
  else if (std::optional<Call> call = model.callAt(op))
    number = model.library.lengthReturnedBy(*call);
  else if (auto comparison = dyn_cast<LLVM::ICmpOp>(op);
           comparison && isPointer(comparison.getLhs().getType()))
    number = compareAddresses(comparison);
  if (number)
    return numberOf(*number, width);

  std::optional<IntegerComparison> comparison = IntegerComparison::of(op);
  unsigned opcode = comparison ? 0 : opcodeOf(op);
  if (!(comparison || opcode || extremumOf(op)) ||
      op->getNumOperands() != (Instruction::isCast(opcode) ? 1 : 2) ||
      !widthOf(op->getOperand(0).getType()))
    return std::nullopt;
  ConstantRange left = rangeOf({op->getOperand(0)});
  // One constant operand of `and` or `or` can decide.
  if (!usesRanges && !left.isSingleElement() && (width != 1 || comparison))
    return ConstantRange::getFull(width);
  if (Instruction::isCast(opcode))
    return opcode == Instruction::ZExt ? left.zextOrTrunc(width)
                                       : left.sextOrTrunc(width);
  ConstantRange right = rangeOf({op->getOperand(1)});
  if (opcode)
    return left.binaryOp(static_cast<Instruction::BinaryOps>(opcode), right);
  if (!comparison)
    return ConstantRange::intrinsic(extremumOf(op), {left, right});
  for (bool holds : {true, false})
    if (left.icmp(
            holds ? comparison->predicate
                  : llvm::CmpInst::getInversePredicate(comparison->predicate),
            right))
      return numberOf(holds, 1);
  return ConstantRange::getFull(1);
}

std::optional<bool> Evaluator::compareAddresses(LLVM::ICmpOp op) {
  std::optional<Place> left = model.places.exactly(op.getLhs()),
                       right = left ? model.places.exactly(op.getRhs()) : left;
  if (!right)
    return std::nullopt;
  llvm::CmpInst::Predicate predicate = IntegerComparison::of(op)->predicate;
  std::optional<int64_t> one = left->offsetIn(*this),
                         other = right->offsetIn(*this);
  if (!one || !other)
    return std::nullopt;
  if (left->object == right->object)
    return llvm::ICmpInst::compare(
        APInt(64, *one), APInt(64, *other),
        llvm::ICmpInst::getSignedPredicate(predicate));
  // One past the end of an object may be the start of the next.
  auto isApart = [](const Place &place, int64_t offset) {
    const Object &object = *place.object;
    return object.kind == Object::Null
               ? offset == 0
               : object.kind != Object::Heap && 0 <= offset &&
                     offset < object.size.value_or(0);
  };
  // The linker may merge equal constants.
  if (!llvm::ICmpInst::isEquality(predicate) || !isApart(*left, *one) ||
      !isApart(*right, *other) ||
      (left->object->isConstant && right->object->isConstant))
    return std::nullopt;
  return predicate == llvm::CmpInst::ICMP_NE;
}

bool Evaluator::assumeReached(Operation *op) {
  assert(this != &model.constants);
  usesRanges = true;
  return llvm::all_of(guardsOf(op, model.order.dominance),
                      [&](const Guard &guard) {
                        return learn(guard.condition, {guard.value});
                      });
}

bool Evaluator::learn(Value written, const ConstantRange &range) {
  ConstantRange before = rangeOf({written});
  ConstantRange both = before.intersectWith(range);
  ValuePart origin = model.contents.originOf({written});
  if (both.isEmptySet() || before.isSingleElement() || range.isFullSet() ||
      !origin.path.empty() || model.depth >= kDeepestQuery)
    return !both.isEmptySet();
  llvm::SaveAndRestore nested(model.depth, model.depth + 4);
  known.insert_or_assign(origin.value, both);
  facts.emplace_back(origin.value, range);

  Operation *op = origin.value.getDefiningOp();
  if (!op || op->getNumOperands() == 0 || !widthOf(op->getOperand(0).getType()))
    return true;
  Value first = op->getOperand(0);
  if (isIdentity(op))
    return learn(first, range);
  if (std::optional<IntegerComparison> comparison = IntegerComparison::of(op)) {
    llvm::CmpInst::Predicate holds =
        both.getLower().isOne()
            ? comparison->predicate
            : llvm::CmpInst::getInversePredicate(comparison->predicate);
    return learn(comparison->left, ConstantRange::makeAllowedICmpRegion(
                                       holds, rangeOf({comparison->right}))) &&
           learn(comparison->right,
                 ConstantRange::makeAllowedICmpRegion(
                     llvm::CmpInst::getSwappedPredicate(holds),
                     rangeOf({comparison->left})));
  }
  unsigned opcode = opcodeOf(op), width = widthOf(first.getType());
  if (opcode == Instruction::ZExt || opcode == Instruction::SExt)
    return width > both.getBitWidth() || learn(first, both.sextOrTrunc(width));
  if (!Instruction::isBinaryOp(opcode))
    return true;
  Value second = op->getOperand(1);
  if (ConstantRange other = rangeOf({second}); other.isSingleElement()) {
    if (opcode == Instruction::Xor)
      return learn(first, both.binaryXor(other));
    if (opcode == Instruction::Add)
      return learn(first, both.sub(other));
  }
  bool holdsForBoth =
      width == 1 &&
      opcode == (both.getLower().isOne() ? Instruction::And : Instruction::Or);
  return !holdsForBoth || (learn(first, both) && learn(second, both));
}

bool Evaluator::demandsMoreThan(int64_t count) {
  return llvm::any_of(facts, [&](const auto &fact) {
    auto [value, range] = fact;
    unsigned width = range.getBitWidth();
    if (isPointer(value.getType()) || count <= 0 || !llvm::isIntN(width, count))
      return false;
    ConstantRange excluded = range.inverse().intersectWith(
        {APInt(width, count / 2 + 1), APInt(width, count + 1)});
    return !excluded.isEmptySet() &&
           rangeOf({value}).getSignedMax().sgt(excluded.getUnsignedMax()) &&
           !model.loops.inductionOf(value);
  });
}

bool Evaluator::testsContentsOf(const Object &object) {
  return llvm::any_of(llvm::make_first_range(facts), [&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && IntegerComparison::of(op) &&
           llvm::any_of(op->getOperands(), [&](Value compared) {
             Operation *load = compared.getDefiningOp();
             if (isa_and_present<LLVM::SExtOp, LLVM::ZExtOp>(load))
               load = load->getOperand(0).getDefiningOp();
             return isa_and_present<LLVM::LoadOp>(load) &&
                    model.places.ifAll({load->getOperand(0)},
                                       [&](const Place &place) {
                                         return place.object == &object;
                                       });
           });
  });
}

} // namespace llvmlsp
