#include "Run/Entry/MadeUp.h"

#include "Run/Gpu/Geometry.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace llvmlsp::run {

using namespace llvm;

namespace {

/// A made-up integer is below these, so that it can be an index or a count.
constexpr int64_t kDynamicLength = 8;
constexpr uint64_t kPointeeElements = 1024;
/// A size that Triton was told to be divisible is as long as a usual tile's
/// side. A kernel's buffer holds four such tiles.
constexpr uint64_t kTileLength = 128, kKernelElements = 65'536;

/// Returns the type that a kernel's instruction takes `address` to point to, or
/// null. Inline PTX and AMD's buffers move plain bits, so no load need tell.
Type *pointeeInKernel(const llvm::Use &address) {
  if (const auto *gep = dyn_cast<GetElementPtrInst>(address.getUser())) {
    Type *element = gep->getSourceElementType();
    return element->isIntegerTy() || element->isFloatingPointTy() ? element
                                                                  : nullptr;
  }
  constexpr unsigned kResourceSpace = 8;
  const auto *call = dyn_cast<CallInst>(address.getUser());
  if (!call || call->getIntrinsicID() == Intrinsic::not_intrinsic ||
      !address->getType()->isPointerTy() ||
      address->getType()->getPointerAddressSpace() != kResourceSpace)
    return nullptr;
  if (address.getOperandNo() > 0) {
    const Value *stored = call->getArgOperand(0);
    const auto *bits = dyn_cast<BitCastInst>(stored);
    return bits ? bits->getSrcTy() : stored->getType();
  }
  const auto *number = dyn_cast_or_null<BitCastInst>(
      call->hasOneUse() ? call->user_back() : nullptr);
  Type *loaded = number ? number->getType() : call->getType();
  return loaded->isVoidTy() ? nullptr : loaded;
}

/// Returns the type of the first access that is based on `pointer`, or null.
Type *accessedThrough(const Argument &pointer) {
  bool isInKernel = isKernel(*pointer.getParent());
  // An offset in bytes may lead to anything, so it counts last.
  Type *byte = nullptr;
  SetVector<const Value *> based;
  based.insert(&pointer);
  for (size_t next = 0; next < based.size(); ++next)
    for (const llvm::Use &use : based[next]->uses()) {
      const User *user = use.getUser();
      const auto *call = dyn_cast<CallBase>(user);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      if (getLoadStorePointerOperand(user) == use && !isa<AllocaInst>(use))
        return getLoadStoreType(user);
      if (Type *pointee = isInKernel ? pointeeInKernel(use) : nullptr) {
        if (!pointee->isIntegerTy(8))
          return pointee;
        byte = pointee;
      }
      // Unoptimised code keeps each pointer in a slot of its own.
      if (const auto *store = dyn_cast<StoreInst>(user);
          store && isa<AllocaInst>(store->getPointerOperand()))
        based.insert(store->getPointerOperand());
      else if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst,
                   LoadInst, InsertValueInst, ExtractValueInst>(user) &&
               (user->getType()->isPointerTy() ||
                user->getType()->isStructTy()))
        based.insert(user);
      else if (callee &&
               callee->getIntrinsicID() == Intrinsic::amdgcn_make_buffer_rsrc)
        based.insert(call);
      else if (callee && call->isArgOperand(&use) &&
               use.getOperandNo() < callee->arg_size())
        based.insert(callee->getArg(use.getOperandNo()));
    }
  return byte;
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
  bool isInKernel = isKernel(*pointer.getParent());
  // Indices that are distinct and not negative make no fault and no race.
  bool mayBeIndex = isInKernel && !type.format && type.bits >= 32;
  return formatv(
      "{0}[{1}]{2}", type.name,
      std::max(isInKernel ? kKernelElements : kPointeeElements,
               divideCeil(pointer.getDereferenceableBytes(), type.bytes())),
      !isNumber    ? "=0"
      : mayBeIndex ? "=iota"
                   : "");
}

/// In a kernel, a thread of any block can take its number as an index.
int64_t dynamicLengthOf(mlir::ShapedType type, const Function &function) {
  static constexpr std::array<int64_t, 3> kLengths = {kMostBlockThreads, 256,
                                                      32};
  size_t count = type.hasRank() ? type.getNumDynamicDims() : 1;
  return isKernel(function) && count > 0 && count <= kLengths.size()
             ? kLengths[count - 1]
             : kDynamicLength;
}

/// Returns what Triton has assumed an integer to be a multiple of.
std::optional<uint64_t> divisorOf(const Argument &argument,
                                  const ReadyModule &ready) {
  auto function = dyn_cast_or_null<mlir::FunctionOpInterface>(
      mlir::SymbolTable::lookupSymbolIn(ready.translation.lowered.module(),
                                        argument.getParent()->getName()));
  if (!function || argument.getArgNo() >= function.getNumArguments() ||
      !argument.getType()->isIntegerTy())
    return std::nullopt;
  auto divisor = function.getArgAttrOfType<mlir::IntegerAttr>(
      argument.getArgNo(), "tt.divisibility");
  if (!divisor || !divisor.getValue().isStrictlyPositive())
    return std::nullopt;
  return divisor.getValue().getLimitedValue(INT32_MAX);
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

std::string makeUp(const ReadyModule &ready, const Parameter &parameter,
                   size_t index, uint64_t seed, Shapes &shapes) {
  if (parameter.passing != Parameter::Plain) {
    auto shaped = cast<mlir::ShapedType>(parameter.type);
    SmallVector<std::string> lengths;
    int64_t dynamic = dynamicLengthOf(shaped, *parameter.first->getParent());
    for (int64_t length :
         shaped.hasRank() ? shaped.getShape() : ArrayRef(dynamic))
      lengths.push_back(
          itostr(mlir::ShapedType::isDynamic(length) ? dynamic : length));
    // Random indices would lead out of bounds.
    return spelling(shaped.getElementType()) + "[" + join(lengths, ",") +
           (shaped.getElementType().isIndex() ? "]=0" : "]");
  }
  const Argument &argument = *parameter.first;
  if (argument.getType()->isPointerTy())
    return bufferFor(argument, shapes);
  if (std::optional<ConstantRange> range = argument.getRange())
    return toString(range->getLower(), /*Radix=*/10, /*Signed=*/true);
  if (std::optional<uint64_t> divisor = divisorOf(argument, ready)) {
    // All sizes are equal, so that no row is longer than its stride.
    uint64_t size = alignTo(kTileLength, *divisor);
    return utostr(isIntN(argument.getType()->getIntegerBitWidth(), size)
                      ? size
                      : *divisor);
  }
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
