#include "Run/Entry/Inputs.h"

#include "Arrays/Npy.h"
#include "Base/Limits.h"
#include "Run/Entry/Kernels.h"
#include "Run/Entry/MadeUp.h"
#include "Translate/ReadyModule.h"
#include "Translate/Translation.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

namespace llvmlsp::run {

using llvm::createStringError;

namespace {

/// Returns the words of a list, whose brackets are ignored.
SmallVector<StringRef> wordsOf(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " ,[]{}");
  return words;
}

/// Floats are between -1 and 1, and integers small enough to be multiplied.
void fillAtRandom(Array &array, uint64_t seed) {
  // The standard fixes what this engine gives, but not what a distribution
  // does.
  std::mt19937_64 engine(seed);
  const ElementType &type = array.type;
  for (uint64_t element : llvm::seq(array.size())) {
    double unit = std::ldexp(static_cast<double>(engine() >> 40), -24);
    array.set(element,
              type.nearest(type.format ? unit * 2 - 1
                                       : std::floor(unit * 200) -
                                             (type.isUnsigned ? 0 : 100)));
  }
}

llvm::Error fill(Array &array, StringRef how, uint64_t seed) {
  if (how.empty()) {
    fillAtRandom(array, seed);
    return llvm::Error::success();
  }
  SmallVector<llvm::APInt> numbers;
  if (how != "iota")
    for (StringRef word : wordsOf(how))
      if (llvm::Error error =
              array.type.parse(word).moveInto(numbers.emplace_back()))
        return error;
  if (how != "iota" && numbers.size() != 1 && numbers.size() != array.size())
    return createStringError("it has " + Twine(numbers.size()) +
                             " numbers for " + Twine(array.size()) +
                             " elements");
  for (uint64_t element : llvm::seq(array.size()))
    array.set(element, numbers.empty()
                           ? array.type.nearest(static_cast<double>(element))
                           : numbers[element % numbers.size()]);
  return llvm::Error::success();
}

/// Reads a buffer such as `f32[8,100]=iota` or `"text"`. Returns nothing for a
/// text that is not meant as a buffer.
llvm::Expected<std::optional<Array>> readBuffer(StringRef text, uint64_t seed,
                                                mlir::MLIRContext *context) {
  if (text.size() > 1 && text.starts_with("\"") && text.ends_with("\""))
    return Array{{"i8", 8},
                 {text.size() - 1},
                 text.drop_front().drop_back().str() + '\0'};
  auto [name, rest] = text.split('[');
  if (!text.contains('[') || !llvm::isAlpha(text.front()))
    return std::nullopt;
  std::optional<Packing> packing = Packing::of(parseTypeQuietly(name, context));
  if (!packing)
    return createStringError("'" + name +
                             "' is not a numeric type, such as f32 or i8");

  auto [lengths, how] = rest.split(']');
  how = how.trim();
  if (!rest.contains(']') ||
      (!how.empty() && (!how.consume_front("=") || how.empty())))
    return createStringError("a buffer is written as f32[8,100], or with =0, "
                             "=iota or =unset after that");
  Array array = {packing->type};
  for (StringRef length : wordsOf(lengths))
    if (length.getAsInteger(10, array.shape.emplace_back()))
      return createStringError("'" + length + "' is not a length");
  llvm::append_range(array.shape, packing->shape);
  uint64_t bytes = array.type.bytes();
  for (uint64_t length : array.shape)
    bytes = llvm::SaturatingMultiply(bytes, length);
  if (bytes > limits::kRunMemoryBytes)
    return createStringError(
        "it is larger than the " +
        Twine(limits::kRunMemoryBytes / limits::kMebibyte) +
        " MiB that a run has");
  if (how.trim() == "unset")
    return array;
  array.bytes.resize(bytes);
  if (llvm::Error error = fill(array, how.trim(), seed))
    return error;
  return array;
}

/// Returns false if the elements are not of that type, and cannot stand for it.
bool retype(Array &array, const ElementType &type) {
  bool isFromFile = !array.numpyType.empty();
  if (isFromFile
          ? !standsFor(array.type, type)
          : array.type.bits != type.bits || array.type.format != type.format)
    return false;
  array.type = type;
  // A file has bits above those of a narrow type.
  if (type.bits != type.bytes() * 8)
    for (uint64_t element : llvm::seq(array.size()))
      array.set(element, array.at(element));
  return true;
}

/// Checks a buffer against the `memref` or `tensor` that it is to be.
llvm::Error fit(Array &array, mlir::ShapedType type) {
  Packing packing = *Packing::of(type.getElementType());
  SmallVector<int64_t> wanted(type.hasRank() ? type.getShape()
                                             : ArrayRef<int64_t>());
  if (!type.hasRank() && array.shape.size() > packing.shape.size())
    wanted.assign(array.shape.size() - packing.shape.size(),
                  mlir::ShapedType::kDynamic);
  llvm::append_range(wanted, packing.shape);
  if (mlir::failed(mlir::verifyCompatibleShape(
          wanted,
          SmallVector<int64_t>(array.shape.begin(), array.shape.end()))) ||
      !retype(array, packing.type))
    return createStringError("it is " + array.typeText());
  return llvm::Error::success();
}

llvm::Error readValue(Input &input, Shapes &shapes) {
  SmallVector<ElementType> types = input.parameter.scalars(shapes);
  SmallVector<StringRef> words = wordsOf(input.shown.text);
  if (words.size() != 1 && words.size() != types.size())
    return createStringError("it has " + Twine(words.size()) +
                             " numbers, not " + Twine(types.size()));
  for (auto [index, type] : llvm::enumerate(types)) {
    StringRef word = words[index % words.size()];
    if (type.name == "ptr" && word != "null" && word != "0")
      return createStringError(
          "a pointer takes null, FILE.npy, or a buffer such as f32[8,100]");
    if (llvm::Error error = type.parse(type.name == "ptr" ? "0" : word)
                                .moveInto(input.scalars.emplace_back()))
      return error;
  }
  return llvm::Error::success();
}

/// Takes a number or a vector from an array, such as a result that was saved.
llvm::Error takeValue(Input &input, Array array, Shapes &shapes) {
  SmallVector<ElementType> types = input.parameter.scalars(shapes);
  if (types.size() != array.size() ||
      !llvm::all_of(types,
                    [&](const ElementType &type) {
                      return type.name != "ptr" &&
                             type.name == types.front().name;
                    }) ||
      (!types.empty() && !retype(array, types.front())))
    return createStringError("it takes no " + array.typeText());
  for (uint64_t element : llvm::seq(array.size()))
    input.scalars.push_back(array.at(element));
  return llvm::Error::success();
}

llvm::Error complete(Input &input, std::optional<Array> buffer,
                     Shapes &shapes) {
  const Parameter &parameter = input.parameter;
  bool isShaped = parameter.passing != Parameter::Plain;
  if (!buffer && isShaped)
    return createStringError(
        "it takes FILE.npy, or a buffer such as f32[8,100]");
  if (!buffer)
    return readValue(input, shapes);
  if (!isShaped && !parameter.first->getType()->isPointerTy())
    return takeValue(input, std::move(*buffer), shapes);
  input.kind = Input::Buffer;
  input.contents = std::move(*buffer);
  return isShaped
             ? fit(input.contents, llvm::cast<mlir::ShapedType>(parameter.type))
             : llvm::Error::success();
}

bool isCommandLine(const Parameter &parameter) {
  const llvm::Function &function = *parameter.first->getParent();
  return function.getName() == "main" &&
         function.getArg(0)->getType()->isIntegerTy() &&
         parameter.passing == Parameter::Plain &&
         parameter.first->getType()->isPointerTy();
}

} // namespace

llvm::Expected<Launch> Launch::prepare(const ReadyModule &ready,
                                       const RunOptions &options) {
  mlir::MLIRContext *context = ready.parsed.context();
  auto seedOf = [&](uint64_t index) {
    return options.seed * 1'000'003 + index;
  };
  auto about = [&](size_t index, const Twine &what, llvm::Error error) {
    return createStringError("argument " + Twine(index) + what + ": " +
                             llvm::toString(std::move(error)));
  };

  std::vector<std::optional<Array>> buffers;
  for (auto [index, argument] : llvm::enumerate(options.arguments))
    if (argument.file)
      buffers.push_back(argument.file);
    else if (llvm::Error error =
                 readBuffer(argument.text, seedOf(index), context)
                     .moveInto(buffers.emplace_back()))
      return about(index, ", '" + argument.text + "'", std::move(error));
  Launch launch;
  if (llvm::Error error =
          Entry::find(
              ready, options,
              llvm::map_to_vector(buffers,
                                  [](const std::optional<Array> &buffer) {
                                    return buffer ? &*buffer : nullptr;
                                  }))
              .moveInto(launch.entry))
    return error;
  ArrayRef<Parameter> parameters = launch.entry.parameters;
  if (buffers.size() > parameters.size())
    return createStringError(
        "@" + launch.entry.function->getName() + " takes " +
        Twine(parameters.size()) +
        (parameters.size() == 1 ? " argument" : " arguments") + ", not " +
        Twine(buffers.size()));

  if (llvm::Error error =
          launchOf(*launch.entry.function, ready, options.launch)
              .moveInto(launch.kernel))
    return error;
  buffers.resize(parameters.size());
  Shapes shapes(ready.module.getDataLayout(), options.vscale);
  for (auto [index, parameter, buffer] : llvm::enumerate(parameters, buffers)) {
    Input &input = launch.inputs.emplace_back(
        parameter, RunInput{parameter.name, spelling(parameter.type)});
    std::string &text = input.shown.text;
    if (index < options.arguments.size())
      text = options.arguments[index].text;
    input.shown.isMadeUp = text.empty();
    if (text.empty() && isCommandLine(parameter)) {
      input.kind = Input::CommandLine;
      continue;
    }
    if (auto bytes =
            text.empty() && launch.kernel
                ? scratchBytesOf(*parameter.first, ready, *launch.kernel)
                : std::nullopt) {
      input.kind = Input::Scratch;
      input.contents = {{"i8", 8}, {*bytes}};
      continue;
    }
    auto read = [&]() -> llvm::Error {
      if (parameter.passing != Parameter::Plain &&
          !Packing::of(mlir::getElementTypeOrSelf(parameter.type)))
        return createStringError("a run cannot make elements of this type");
      if (text.empty()) {
        text = makeUp(ready, parameter, index, options.seed, shapes);
        if (llvm::Error error =
                readBuffer(text, seedOf(index), context).moveInto(buffer))
          return error;
      }
      return complete(input, std::move(buffer), shapes);
    };
    if (llvm::Error error = read())
      return about(index, " (" + input.shown.type + ")", std::move(error));
  }
  return launch;
}

} // namespace llvmlsp::run
