#include "Run/Entry/Entry.h"

#include "Parse/Errors.h"
#include "Run/Gpu/Geometry.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Target/LLVMIR/TypeFromLLVM.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::run {

using llvm::createStringError;

namespace {

/// A function of the module, with the op that it was written as, if any.
struct Candidate {
  const llvm::Function *function;
  mlir::FunctionOpInterface written;

  /// A kernel that has been moved into its host's module is not a candidate.
  bool isKernel() const {
    return run::isKernel(*function) && !function->hasLocalLinkage();
  }
  bool isPublic() const {
    auto op = written;
    return op && op.isPublic() && !function->hasLocalLinkage() &&
           !function->getName().starts_with("_mlir_ciface_");
  }
};

SmallVector<Candidate> candidatesIn(const ReadyModule &ready) {
  const Lowered &lowered = ready.translation.lowered;
  SmallVector<Candidate> candidates;
  for (mlir::Operation &op : lowered.module()->getRegion(0).getOps()) {
    const auto *function =
        llvm::dyn_cast_or_null<llvm::Function>(ready.translation.globalOf(&op));
    if (!function || function->isDeclaration())
      continue;
    // A wrapper or a helper has the origin of the function that needs it.
    auto written = llvm::dyn_cast_or_null<mlir::FunctionOpInterface>(
        lowered.originOf(&op));
    candidates.push_back(
        {function, written && written.getName() == function->getName()
                       ? written
                       : nullptr});
  }
  return candidates;
}

std::string listOf(ArrayRef<Candidate> candidates) {
  constexpr size_t kMostNames = 8;
  SmallVector<std::string> names;
  for (const Candidate &each : candidates.take_front(kMostNames))
    names.push_back("@" + each.function->getName().str());
  return llvm::join(names, ", ") +
         (candidates.size() > kMostNames ? ", …" : "");
}

llvm::Expected<Candidate> choose(const ReadyModule &ready, StringRef name) {
  SmallVector<Candidate> all = candidatesIn(ready);
  if (all.empty())
    return createStringError("the module defines no function to run");
  name.consume_front("@");
  for (const Candidate &each : all)
    if (each.function->getName() == (name.empty() ? "main" : name))
      return each;
  if (!name.empty())
    return createStringError("the module does not define @" + name +
                             "; it has " + listOf(all));
  for (auto isWanted : {&Candidate::isKernel, &Candidate::isPublic})
    if (auto wanted = llvm::filter_to_vector(all, std::mem_fn(isWanted));
        !wanted.empty()) {
      all = std::move(wanted);
      break;
    }
  if (all.size() == 1)
    return all.front();
  return createStringError(
      "there is no @main, so name the function to run with --function: " +
      listOf(all));
}

/// Returns nothing unless LLVM's function is one of these types, lowered by
/// that convention. A null type is any one value.
std::optional<SmallVector<Parameter>> match(const llvm::Function &function,
                                            ArrayRef<mlir::Type> types,
                                            Parameter::Passing convention) {
  SmallVector<Parameter> parameters;
  unsigned next = 0;
  auto takes = [&](unsigned count, bool (llvm::Type::*isRight)() const) {
    for (; count > 0; --count, ++next)
      if (next == function.arg_size() ||
          !(function.getArg(next)->getType()->*isRight)())
        return false;
    return true;
  };
  constexpr auto kPointer = &llvm::Type::isPointerTy;
  constexpr bool (llvm::Type::*kInteger)() const = &llvm::Type::isIntegerTy;
  for (mlir::Type type : types) {
    if (next == function.arg_size())
      return std::nullopt;
    Parameter &parameter =
        parameters.emplace_back("", type, convention, function.getArg(next));
    bool fits = true;
    if (!llvm::isa_and_present<mlir::BaseMemRefType, mlir::TensorType>(type)) {
      parameter.passing = Parameter::Plain;
      ++next;
    } else if (auto shaped = llvm::cast<mlir::ShapedType>(type);
               !shaped.hasRank()) {
      parameter.passing = Parameter::Unranked;
      fits = takes(1, kInteger) && takes(1, kPointer);
    } else if (convention == Parameter::Descriptor) {
      fits = takes(2, kPointer) && takes(1 + 2 * shaped.getRank(), kInteger);
    } else {
      fits = takes(1, kPointer);
    }
    if (!fits)
      return std::nullopt;
  }
  return next == function.arg_size() ? std::optional(parameters) : std::nullopt;
}

SmallVector<mlir::Type> parseAll(ArrayRef<std::string> texts,
                                 mlir::MLIRContext *context) {
  return llvm::map_to_vector(
      texts, [&](StringRef text) { return parseTypeQuietly(text, context); });
}

/// Returns the types that the given arguments have, if each buffer is a memref.
SmallVector<mlir::Type> typesOf(ArrayRef<const Array *> given,
                                mlir::MLIRContext *context) {
  return llvm::map_to_vector(given, [&](const Array *array) -> mlir::Type {
    if (!array)
      return {};
    return mlir::MemRefType::get(
        SmallVector<int64_t>(array->shape.size(), mlir::ShapedType::kDynamic),
        parseTypeQuietly(array->type.name, context));
  });
}

void describeParameters(Entry &entry, mlir::FunctionOpInterface written,
                        const ParsedSlice &parsed) {
  mlir::LLVM::TypeFromLLVMIRTranslator translator(*parsed.context());
  bool isAsWritten = written && !written.isExternal() &&
                     written.getNumArguments() == entry.parameters.size();
  for (auto [index, parameter] : llvm::enumerate(entry.parameters)) {
    if (!parameter.type)
      parameter.type = translator.translateType(parameter.first->getType());
    if (auto name = isAsWritten
                        ? parsed.argumentRange(written.getArgument(index))
                        : std::nullopt)
      parameter.name = name->in(parsed.text());
  }
  if (llvm::Type *result = entry.function->getReturnType(); result->isVoidTy())
    entry.results.clear();
  else if (entry.results.size() != 1 &&
           (!result->isStructTy() ||
            result->getStructNumElements() != entry.results.size() ||
            entry.results.empty()))
    entry.results = {translator.translateType(result)};
}

void collectScalars(const Shape &shape, mlir::Type written,
                    llvm::SmallVectorImpl<ElementType> &scalars) {
  if (shape.isScalar())
    return scalars.push_back(typeWithin(written, shape));
  for (uint64_t index : llvm::seq(shape.count))
    collectScalars(*shape.part(index).shape, written, scalars);
}

} // namespace

SmallVector<ElementType> Parameter::scalars(Shapes &shapes) const {
  SmallVector<ElementType> scalars;
  collectScalars(shapes.of(first->getType()), type, scalars);
  return scalars;
}

llvm::Expected<Entry> Entry::find(const ReadyModule &ready,
                                  const RunOptions &options,
                                  ArrayRef<const Array *> given) {
  llvm::Expected<Candidate> chosen = choose(ready, options.function);
  if (!chosen)
    return chosen.takeError();
  auto [function, written] = *chosen;
  mlir::MLIRContext *context = ready.parsed.context();

  Entry entry = {function};
  SmallVector<mlir::Type> types;
  if (written && !llvm::isa<mlir::LLVM::LLVMFuncOp>(*written)) {
    types.assign(written.getArgumentTypes());
    entry.results.assign(written.getResultTypes());
    entry.isAboveLlvm = true;
  } else if (options.signature) {
    types = parseAll(options.signature->parameters, context);
    entry.results = parseAll(options.signature->results, context);
    entry.isAboveLlvm = true;
  } else {
    types = typesOf(given, context);
  }

  auto parameters = match(*function, types, Parameter::Descriptor);
  if (!parameters && entry.isAboveLlvm)
    parameters = match(*function, types, Parameter::BarePointer);
  if (!parameters) {
    entry = {function};
    parameters = match(*function, SmallVector<mlir::Type>(function->arg_size()),
                       Parameter::Plain);
  }
  entry.parameters = std::move(*parameters);
  describeParameters(entry, written, ready.parsed);
  return entry;
}

std::optional<RunSignature> Entry::signature() const {
  if (!isAboveLlvm)
    return std::nullopt;
  RunSignature signature;
  for (const Parameter &parameter : parameters)
    signature.parameters.push_back(spelling(parameter.type));
  for (mlir::Type type : results)
    signature.results.push_back(spelling(type));
  return signature;
}

mlir::Type parseTypeQuietly(StringRef text, mlir::MLIRContext *context) {
  ErrorCollector ignored(context);
  return mlir::parseType(text, context);
}

std::string spelling(mlir::Type type) {
  std::string text;
  if (type)
    llvm::raw_string_ostream(text) << type;
  return text;
}

ElementType typeWithin(mlir::Type written, const Shape &scalar) {
  std::optional<Packing> packing =
      Packing::of(written ? mlir::getElementTypeOrSelf(written) : nullptr);
  if (!packing || scalar.kind == Shape::Pointer)
    return scalar.elementType();
  if (packing->isIndex())
    packing->type.bits = scalar.bits;
  return packing->type.bits == scalar.bits ? packing->type
                                           : scalar.elementType();
}

std::optional<Packing> Packing::of(mlir::Type type) {
  if (!type)
    return std::nullopt;
  if (auto real = llvm::dyn_cast<mlir::FloatType>(type))
    return Packing{{spelling(type),
                    llvm::APFloat::getSizeInBits(real.getFloatSemantics()),
                    llvm::APFloat::SemanticsToEnum(real.getFloatSemantics())}};
  if (type.isIndex())
    return Packing{{"index", mlir::IndexType::kInternalStorageBitWidth}};
  if (type.isInteger() && type.getIntOrFloatBitWidth() > 0)
    return Packing{{spelling(type), type.getIntOrFloatBitWidth(), std::nullopt,
                    type.isUnsignedInteger()}};

  auto complex = llvm::dyn_cast<mlir::ComplexType>(type);
  auto vector = llvm::dyn_cast<mlir::VectorType>(type);
  if (!complex && (!vector || vector.isScalable() || vector.getRank() == 0 ||
                   !llvm::isPowerOf2_64(vector.getShape().back())))
    return std::nullopt;
  std::optional<Packing> packing =
      of(complex ? complex.getElementType() : vector.getElementType());
  if (packing && complex)
    packing->shape = {2};
  else if (packing)
    packing->shape.assign(vector.getShape().begin(), vector.getShape().end());
  return packing && packing->type.bits == packing->type.bytes() * 8
             ? packing
             : std::nullopt;
}

} // namespace llvmlsp::run
