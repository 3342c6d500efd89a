#include "Arrays/Array.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>

namespace llvmlsp {

using llvm::APFloat;
using llvm::APInt;

constexpr auto kToNearest = APFloat::rmNearestTiesToEven;

/// Small formats lack infinities, NaNs, a sign or zero, and `APFloat` must not
/// be asked for what they lack.
static bool hasRoomFor(const APFloat &value, const llvm::fltSemantics &format) {
  if (value.isNegative() && !APFloat::semanticsHasSignedRepr(format))
    return false;
  return value.isNaN()        ? APFloat::semanticsHasNaN(format)
         : value.isInfinity() ? APFloat::semanticsHasInf(format)
         : value.isZero()
             ? APFloat::semanticsHasZero(format)
             : ilogb(value) <= APFloat::semanticsMaxExponent(format);
}

llvm::Expected<APInt> ElementType::parse(StringRef text) const {
  auto refusal = [&](StringRef why) {
    return llvm::createStringError("'" + text + "' " + why + " " + name);
  };
  if (format) {
    APFloat widest(APFloat::IEEEquad()), value(semantics());
    if (llvm::errorToBool(
            widest.convertFromString(text, kToNearest).takeError()))
      return refusal("is not a value of");
    if (!hasRoomFor(widest, semantics()) ||
        llvm::cantFail(value.convertFromString(text, kToNearest)) &
            APFloat::opOverflow)
      return refusal("does not fit in");
    return value.bitcastToAPInt();
  }
  if (bits == 1 && (text == "true" || text == "false"))
    return APInt(1, text == "true");
  StringRef digits = text;
  bool isNegative = digits.consume_front("-");
  APInt magnitude;
  if (digits.getAsInteger(digits.starts_with("0x") ? 0 : 10, magnitude))
    return refusal("is not a value of");
  APInt value = magnitude.zext(std::max(magnitude.getBitWidth(), bits) + 1);
  if (isNegative ? !(-value).isSignedIntN(bits) : !value.isIntN(bits))
    return refusal("does not fit in");
  return (isNegative ? -value : value).trunc(bits);
}

APInt ElementType::nearest(double value) const {
  if (!format)
    return APInt(64, static_cast<int64_t>(value)).sextOrTrunc(bits);
  APFloat number(
      APFloat::semanticsHasSignedRepr(semantics()) ? value : std::abs(value));
  bool isLossy = false;
  number.convert(semantics(), kToNearest, &isLossy);
  return number.bitcastToAPInt();
}

/// Returns a number of digits below which no text gives `number` back.
static unsigned fewestDigitsOf(const APFloat &number) {
  std::array<char, 32> text = {};
  auto write = [&](auto value) {
    std::to_chars(text.begin(), text.end() - 1, value,
                  std::chars_format::scientific);
  };
  if (&number.getSemantics() == &APFloat::IEEEsingle())
    write(number.convertToFloat());
  else if (&number.getSemantics() == &APFloat::IEEEdouble())
    write(number.convertToDouble());
  else
    return 1;
  return llvm::count_if(StringRef(text.data()).split('e').first, llvm::isDigit);
}

std::string ElementType::print(const APInt &value) const {
  if (!format && bits == 1)
    return value.isOne() ? "true" : "false";
  if (!format)
    return toString(value, /*Radix=*/10, /*Signed=*/!isUnsigned);
  APFloat number(semantics(), value);
  if (!number.isFinite())
    return number.isNaN() ? "nan" : number.isNegative() ? "-inf" : "inf";

  // A whole number is printed in full, so that 448 in eight bits is not 450.
  constexpr unsigned kMostDigits = 36, kMostZeros = 6;
  llvm::SmallString<32> text;
  if (number.isInteger())
    number.toString(text, kMostDigits, kMostDigits);
  if (text.empty() || text.size() > kMostZeros + 3)
    for (unsigned digits = fewestDigitsOf(number); digits <= kMostDigits;
         ++digits) {
      text.clear();
      number.toString(text, digits, kMostZeros);
      if (APFloat(semantics(), text).bitwiseIsEqual(number))
        break;
    }
  return text.str().lower() +
         (text.find_first_of(".E") == StringRef::npos ? ".0" : "");
}

APInt Array::at(uint64_t element) const {
  APInt value(type.bytes() * 8, 0);
  for (unsigned byte : llvm::seq(type.bytes()))
    value.insertBits(static_cast<uint8_t>(bytes[element * type.bytes() + byte]),
                     byte * 8, 8);
  return value.trunc(type.bits);
}

void Array::set(uint64_t element, const APInt &value) {
  APInt whole = value.zext(type.bytes() * 8);
  for (unsigned byte : llvm::seq(type.bytes()))
    bytes[element * type.bytes() + byte] =
        static_cast<char>(whole.extractBitsAsZExtValue(8, byte * 8));
}

void Array::setState(uint64_t element, State state) {
  states.resize(size(), Number);
  states[element] = state;
}

std::string Array::typeText() const {
  if (shape.empty())
    return type.name;
  return type.name + "[" +
         llvm::join(
             llvm::map_range(shape, [](uint64_t n) { return llvm::utostr(n); }),
             ",") +
         "]";
}

std::string Array::indexText(uint64_t element) const {
  SmallVector<std::string> indices;
  for (uint64_t length : llvm::reverse(shape)) {
    indices.push_back(llvm::utostr(element % length));
    element /= length;
  }
  return shape.empty() ? ""
                       : "[" + llvm::join(llvm::reverse(indices), ", ") + "]";
}

std::string Array::textAt(uint64_t element) const {
  State state = stateAt(element);
  return state == Number
             ? type.print(at(element))
             : std::array{"", "an address", "unset", "poison"}[state];
}

static std::string textOfPart(const Array &array, size_t dimension,
                              uint64_t part, std::optional<unsigned> indent) {
  if (dimension == array.shape.size())
    return array.textAt(part);
  constexpr uint64_t kMostWhole = 64, kMostOfRow = 8, kEdge = 3;
  uint64_t length = array.shape[dimension];
  bool isCut = array.size() > kMostWhole && length > kMostOfRow;
  SmallVector<std::string> parts;
  for (uint64_t index = 0; index < length; ++index) {
    if (isCut && index == kEdge) {
      parts.push_back("…");
      index = length - kEdge;
    }
    parts.push_back(
        textOfPart(array, dimension + 1, part * length + index, indent));
  }
  bool breaksLines = indent && dimension + 1 < array.shape.size();
  return "[" +
         llvm::join(parts,
                    breaksLines
                        ? ",\n" + std::string(*indent + dimension + 1, ' ')
                        : ", ") +
         "]";
}

std::string Array::text(std::optional<unsigned> indent) const {
  return !shape.empty() && bytes.empty() ? "[]"
                                         : textOfPart(*this, 0, 0, indent);
}

static APFloat converted(APFloat value, const llvm::fltSemantics &format) {
  bool isLossy = false;
  value.convert(format, kToNearest, &isLossy);
  return value;
}

Tolerance::Tolerance(std::optional<double> relative, unsigned precision,
                     std::vector<double> neighbours)
    : relative(relative.value_or(std::exp2(-2.0 / 3 * precision))) {
  std::erase_if(neighbours, [](double value) { return !std::isfinite(value); });
  for (double &value : neighbours)
    value = std::abs(value);
  // A value that fills much of an array, as a mask's -1e9 or a ReLU's zero
  // does, says nothing about the size of the others, so each counts once.
  llvm::sort(neighbours);
  neighbours.erase(llvm::unique(neighbours), neighbours.end());
  if (!neighbours.empty())
    floor = neighbours[(neighbours.size() - 1) / 2];
}

bool Tolerance::admits(const APFloat &expected, const APFloat &actual) const {
  if (expected.isNaN())
    return actual.isNaN();
  if (expected.isInfinity() || relative == 0)
    return expected.bitwiseIsEqual(actual);
  // A double cannot tell apart the values of `f80` or `f128`.
  auto wide = [](const APFloat &value) {
    return converted(value, APFloat::IEEEquad());
  };
  return abs(wide(expected) - wide(actual)) <=
         wide(APFloat(relative)) *
             maxnum(abs(wide(expected)), wide(APFloat(floor)));
}

static Tolerance toleranceOf(const Array &floats,
                             std::optional<double> relative) {
  std::vector<double> values;
  for (uint64_t element : llvm::seq(floats.size()))
    if (floats.stateAt(element) == Array::Number)
      values.push_back(
          converted(APFloat(floats.type.semantics(), floats.at(element)),
                    APFloat::IEEEdouble())
              .convertToDouble());
  return {relative, APFloat::semanticsPrecision(floats.type.semantics()),
          std::move(values)};
}

std::optional<uint64_t> firstDifference(const Array &expected,
                                        const Array &actual,
                                        std::optional<double> tolerance) {
  if (expected.bytes == actual.bytes && expected.states == actual.states)
    return std::nullopt;
  const ElementType &type = expected.type;
  std::optional<Tolerance> allowed;
  if (type.format)
    allowed = toleranceOf(expected, tolerance);
  for (uint64_t element : llvm::seq(expected.size())) {
    Array::State state = expected.stateAt(element);
    if (state >= Array::Unset)
      continue;
    if (state != actual.stateAt(element))
      return element;
    if (state == Array::Address || expected.at(element) == actual.at(element))
      continue;
    if (!allowed ||
        !allowed->admits(APFloat(type.semantics(), expected.at(element)),
                         APFloat(type.semantics(), actual.at(element))))
      return element;
  }
  return std::nullopt;
}

} // namespace llvmlsp
