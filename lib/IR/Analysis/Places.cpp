#include "Analysis/Places.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// A pointer with more of them is an object of its own.
constexpr size_t kMostPlaces = 4;

using Shift = std::optional<Displacement>;

Shift sum(Shift one, const Shift &other) {
  if (!one || !other || llvm::AddOverflow(one->fixed, other->fixed, one->fixed))
    return std::nullopt;
  one->terms.append(other->terms);
  return one;
}

/// The op that makes the pointer from its first operand, or null.
Operation *derivationOf(const ValuePart &pointer) {
  Operation *op =
      pointer.path.empty() ? pointer.value.getDefiningOp() : nullptr;
  return op && (isa<LLVM::GEPOp>(op) || isPointerCast(op)) &&
                 isPointer(op->getOperand(0).getType())
             ? op
             : nullptr;
}

bool pointsNowhere(const ValuePart &pointer) {
  return isa_and_present<LLVM::ZeroOp, LLVM::UndefOp, LLVM::PoisonOp>(
      pointer.value.getDefiningOp());
}

/// C declares with such a type what has any length.
bool endsInEmptyArray(Type type) {
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return !record.getBody().empty() &&
           endsInEmptyArray(record.getBody().back());
  auto array = dyn_cast<LLVM::LLVMArrayType>(type);
  return array && array.getNumElements() == 0;
}

} // namespace

Places::List Places::of(const ValuePart &pointer) {
  if (!pointer.path.empty())
    return find(pointer);
  if (auto entry = known.find(pointer.value); entry != known.end())
    return entry->second;
  List places = find(pointer);
  return known[pointer.value] = places;
}

std::optional<Place> Places::ifAll(const ValuePart &pointer,
                                   function_ref<bool(const Place &)> test) {
  List places = of(pointer);
  return !places.empty() && llvm::all_of(places, test)
             ? std::optional(places.front())
             : std::nullopt;
}

Shift Places::displacementOf(Operation *op) {
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    return slots.layout.displacementOf(
        gep, [&](Value index) { return constants.of(index); });
  return isa<LLVM::PtrMaskOp>(op) ? Shift() : Displacement();
}

Places::List Places::find(const ValuePart &pointer) {
  Operation *op = derivationOf(pointer);
  if (!op || depth == kMostOrigins)
    return merge(pointer);
  llvm::SaveAndRestore nested(depth, depth + 1);
  List places = of(op->getOperand(0));
  Shift step = displacementOf(op);
  for (Place &place : places)
    place.displacement = sum(place.displacement, step);
  return places;
}

/// A search and no recursion, since loops lead back to where it started.
Places::List Places::merge(const ValuePart &pointer) {
  using Visit = std::pair<ValuePart, Shift>;
  SmallVector<Visit, 4> visits = {{pointer, Displacement()}};
  auto reach = [&](ValuePart part, Shift shift) {
    // To come by again and again, each time further on, is to go round a loop.
    if (std::cmp_greater_equal(std::ranges::count(visits, part, &Visit::first),
                               2))
      shift.reset();
    if (Visit visit = {std::move(part), std::move(shift)};
        !llvm::is_contained(visits, visit))
      visits.push_back(std::move(visit));
  };

  List places;
  // The list grows under the loop.
  for (size_t next = 0; next < visits.size(); ++next) {
    if (visits.size() > kMostMerges || places.size() > kMostPlaces)
      return {{objectAt(pointer), Displacement()}};
    auto [part, shift] = visits[next];
    if (Operation *op = derivationOf(part)) {
      reach({op->getOperand(0)}, sum(shift, displacementOf(op)));
      continue;
    }
    SmallVector<ValuePart, 2> sources = slots.sourcesOf(part);
    for (ValuePart &source : sources)
      reach(std::move(source), shift);
    if (sources.empty() && !pointsNowhere(part))
      if (Place place = {objectAt(part), shift};
          !llvm::is_contained(places, place))
        places.push_back(std::move(place));
  }
  return places;
}

const Object *Places::objectAt(const ValuePart &pointer) {
  Operation *op =
      pointer.path.empty() ? pointer.value.getDefiningOp() : nullptr;
  Operation *symbol = nullptr;
  if (auto address = dyn_cast_if_present<LLVM::AddressOfOp>(op))
    symbol = symbols.lookupNearestSymbolFrom(op, address.getGlobalNameAttr());
  std::unique_ptr<Object> &object =
      objects[{symbol ? symbol : pointer.value.getAsOpaquePointer(),
               llvm::hash_combine_range(pointer.path)}];
  if (object)
    return object.get();

  object =
      std::make_unique<Object>(Object{Object::Other, pointer.value, symbol});
  if (auto slot = dyn_cast_if_present<LLVM::AllocaOp>(op))
    describe(*object, slot);
  else if (auto global = dyn_cast_if_present<LLVM::GlobalOp>(symbol))
    describe(*object, global);
  else if (isa_and_present<LLVM::LLVMFuncOp>(symbol))
    object->kind = Object::Function;
  else if (auto argument = dyn_cast<BlockArgument>(pointer.value);
           argument && pointer.path.empty())
    describe(*object, argument);
  return object.get();
}

void Places::describe(Object &object, LLVM::AllocaOp slot) {
  object.kind = Object::Slot;
  object.definition = slot;
  object.isOnStack = object.isPlacedHere = true;
  object.alignment = slot.getAlignment().value_or(0);
  if (object.alignment == 0)
    object.alignment =
        translatorLayout.preferredAlignmentOf(slot.getElemType());
  std::optional<int64_t> count = constants.of(slot.getArraySize());
  std::optional<int64_t> each = slots.layout.sizeOf(slot.getElemType());
  if (count > 0 && each > 0)
    object.size = llvm::checkedMul(*count, *each);
}

void Places::describe(Object &object, LLVM::GlobalOp global) {
  using enum LLVM::Linkage;
  object.kind = Object::Global;
  object.isConstant = global.getConstant();
  object.alignment = global.getAlignment().value_or(0);
  // The linker may put a larger one in the place of any other.
  bool hasValue =
      global.getValueAttr() || !global.getInitializerRegion().empty();
  LLVM::Linkage linkage = global.getLinkage();
  object.isPlacedHere =
      linkage == Internal || linkage == Private ||
      (hasValue &&
       llvm::is_contained({External, LinkonceODR, WeakODR}, linkage));
  std::optional<int64_t> size = slots.layout.sizeOf(global.getType());
  if (!object.isPlacedHere || size <= 0 || endsInEmptyArray(global.getType()))
    return;
  object.size = size;
  // As `DataLayout::getPreferredAlign` has it.
  if (object.alignment == 0)
    object.alignment =
        std::max<uint64_t>(slots.layout.preferredAlignmentOf(global.getType()),
                           size > 16 ? 16 : 1);
}

void Places::describe(Object &object, BlockArgument argument) {
  auto function =
      dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  unsigned index = argument.getArgNumber();
  if (!function || !argument.getOwner()->isEntryBlock() ||
      index >= function.getNumArguments())
    return;
  object.kind = Object::Argument;
  DictionaryAttr attrs = function.getArgAttrDict(index);
  if (!attrs)
    return;
  if (auto alignment = attrs.getAs<IntegerAttr>("llvm.align"))
    object.alignment = alignment.getValue().getLimitedValue();
  if (auto copied = attrs.getAs<TypeAttr>("llvm.byval")) {
    object.isOnStack = true;
    object.size = slots.layout.sizeOf(copied.getValue());
  }
}

} // namespace llvmlsp
