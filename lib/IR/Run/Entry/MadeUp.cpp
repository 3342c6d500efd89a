#include "Run/Entry/MadeUp.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// A made-up integer is below these, so that it can be an index or a count.
constexpr int64_t kDynamicLength = 8;
constexpr uint64_t kPointeeElements = 1024;

/// Returns the type of the first access that is based on `pointer`, or null.
Type *accessedThrough(const Argument &pointer) {
  SetVector<const Value *> based;
  based.insert(&pointer);
  for (size_t next = 0; next < based.size(); ++next)
    for (const llvm::Use &use : based[next]->uses()) {
      const User *user = use.getUser();
      const auto *call = dyn_cast<CallBase>(user);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      if (getLoadStorePointerOperand(user) == use && !isa<AllocaInst>(use))
        return getLoadStoreType(user);
      // Unoptimised code keeps each pointer in a slot of its own.
      if (const auto *store = dyn_cast<StoreInst>(user);
          store && isa<AllocaInst>(store->getPointerOperand()))
        based.insert(store->getPointerOperand());
      else if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst,
                   LoadInst, InsertValueInst, ExtractValueInst>(user) &&
               (user->getType()->isPointerTy() ||
                user->getType()->isStructTy()))
        based.insert(user);
      else if (callee && call->isArgOperand(&use) &&
               use.getOperandNo() < callee->arg_size())
        based.insert(callee->getArg(use.getOperandNo()));
    }
  return nullptr;
}

std::string bufferFor(const Argument &pointer, Shapes &shapes) {
  if (Type *pointee = pointer.getPointeeInMemoryValueType())
    return formatv("i8[{0}]={1}", shapes.of(pointee).strideBytes,
                   pointer.hasStructRetAttr() ? "unset" : "0");
  Type *accessed = accessedThrough(pointer);
  const Shape *element = accessed ? &shapes.of(accessed).lane() : nullptr;
  bool isNumber = element && (element->kind == Shape::Integer ||
                              element->kind == Shape::Float);
  ElementType type = isNumber ? element->elementType() : ElementType{"i64", 64};
  return formatv(
      "{0}[{1}]{2}", type.name,
      std::max(kPointeeElements,
               divideCeil(pointer.getDereferenceableBytes(), type.bytes())),
      isNumber ? "" : "=0");
}

StringRef numberFor(const ElementType &type, uint64_t choice) {
  static constexpr std::array<StringRef, 3> kIntegers = {"3", "2", "1"};
  static constexpr std::array<StringRef, 5> kFloats = {"1.5", "0.7", "2.25",
                                                       "1.1", "0.4"};
  if (type.format)
    return kFloats[choice % kFloats.size()];
  if (type.bits == 1)
    return choice % 2 ? "0" : "1";
  return type.name == "ptr" ? "null" : kIntegers[choice % kIntegers.size()];
}

} // namespace

std::string makeUp(const Parameter &parameter, size_t index, uint64_t seed,
                   Shapes &shapes) {
  if (parameter.passing != Parameter::Plain) {
    auto shaped = cast<mlir::ShapedType>(parameter.type);
    SmallVector<std::string> lengths;
    for (int64_t length :
         shaped.hasRank() ? shaped.getShape() : ArrayRef(kDynamicLength))
      lengths.push_back(itostr(
          mlir::ShapedType::isDynamic(length) ? kDynamicLength : length));
    // Random indices would lead out of bounds.
    return spelling(shaped.getElementType()) + "[" + join(lengths, ",") +
           (shaped.getElementType().isIndex() ? "]=0" : "]");
  }
  const Argument &argument = *parameter.first;
  if (argument.getType()->isPointerTy())
    return bufferFor(argument, shapes);
  if (std::optional<ConstantRange> range = argument.getRange())
    return toString(range->getLower(), /*Radix=*/10, /*Signed=*/true);
  if (argument.getParent()->getName() == "main" && index == 0)
    return "1";

  SmallVector<ElementType> scalars = parameter.scalars(shapes);
  SmallVector<StringRef> words;
  for (auto [place, type] : enumerate(scalars))
    words.push_back(numberFor(type, seed + index + place));
  return words.size() == 1 ? words.front().str()
                           : "[" + join(words, ", ") + "]";
}

} // namespace llvmlsp::run
