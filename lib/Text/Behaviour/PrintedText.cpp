#include "Behaviour/PrintedText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace llvmlsp {

namespace {

/// Text does not tell a float's type, so this is `firstDifference`'s for f32.
constexpr double kDefaultTolerance = 0x1p-16;
/// C prints so many digits unless it is told otherwise.
constexpr size_t kUsualDigits = 6;

/// A decimal number as `printf` writes it.
struct PrintedNumber {
  /// Returns the number with which `text` starts, unless that is part of a
  /// word.
  static std::optional<PrintedNumber> atStartOf(StringRef text);

  double value = 0;
  size_t length = 0;
  /// The value of a 1 in its last digit.
  double unit = 1;
  size_t significantDigits = 0, decimals = 0;
  /// It has neither a point nor an exponent.
  bool isWhole = true;
};

bool isInWord(char c) { return llvm::isAlnum(c) || c == '_'; }

std::optional<PrintedNumber> PrintedNumber::atStartOf(StringRef text) {
  StringRef rest = text;
  auto takeDigits = [&] {
    StringRef digits = rest.take_while(llvm::isDigit);
    rest = rest.drop_front(digits.size());
    return digits;
  };
  auto isDigitAt = [&](size_t index) {
    return index < rest.size() && llvm::isDigit(rest[index]);
  };
  rest.consume_front("-");
  PrintedNumber number;
  if (rest.consume_front_insensitive("nan")) {
    number.value = NAN;
  } else {
    std::string digits = takeDigits().str();
    if (digits.empty())
      return std::nullopt;
    if (isDigitAt(1) && rest.consume_front(".")) {
      StringRef fraction = takeDigits();
      digits += fraction;
      number.decimals = fraction.size();
      number.isWhole = false;
    }
    // C always gives an exponent a sign, which tells it from hexadecimal.
    double exponent = 0;
    if (isDigitAt(2) && (rest.starts_with_insensitive("e+") ||
                         rest.starts_with_insensitive("e-"))) {
      bool isNegative = rest[1] == '-';
      rest = rest.drop_front(2);
      llvm::to_float(takeDigits(), exponent);
      exponent = isNegative ? -exponent : exponent;
      number.isWhole = false;
    }
    number.significantDigits = StringRef(digits).ltrim('0').size();
    number.unit = std::pow(10, exponent - static_cast<double>(number.decimals));
    llvm::to_float(text.drop_back(rest.size()), number.value);
  }
  number.length = text.size() - rest.size();
  if (number.isWhole && !rest.empty() && isInWord(rest.front()))
    return std::nullopt;
  return number;
}

/// Goes through printed text by numbers, addresses, words and other bytes.
class PrintedReader {
public:
  PrintedReader(StringRef text, ArrayRef<Range> places)
      : text(text), places(places) {
    advance();
  }

  void advance() {
    begin = end;
    number.reset();
    while (!places.empty() && places.front().begin < begin)
      places = places.drop_front();
    isPlace = !places.empty() && places.front().begin == begin;
    if (isPlace) {
      end = places.front().end;
      places = places.drop_front();
      return;
    }
    StringRef rest =
        text.slice(begin, places.empty() ? text.size() : places.front().begin);
    number = PrintedNumber::atStartOf(rest);
    end += number ? number->length
                  : std::max<size_t>(rest.take_while(isInWord).size(),
                                     !rest.empty());
  }

  bool isAtEnd() const { return begin == text.size() && !isPlace; }
  StringRef piece() const { return text.slice(begin, end); }
  size_t lineNumber() const { return text.take_front(begin).count('\n') + 1; }
  Range line() const {
    size_t start = text.take_front(begin).rfind('\n') + 1;
    return Range::sized(start, text.substr(start).split('\n').first.size());
  }

  std::optional<RunSpot> spot() const {
    return isAtEnd() ? std::nullopt : std::optional(RunSpot{"", begin});
  }

  /// Returns the line around the current piece.
  std::string excerpt() const {
    constexpr size_t kReach = 40;
    Range whole = line();
    if (whole.empty())
      return isAtEnd() ? "(nothing)" : "(an empty line)";
    size_t from = begin - std::min(kReach, begin - whole.begin),
           to = std::min<size_t>(whole.end, begin + kReach);
    return (from > whole.begin ? "…" : "") + text.slice(from, to).str() +
           (to < whole.end                   ? "…"
            : to == text.size() && isAtEnd() ? " (and nothing more)"
                                             : "");
  }

  /// A line stands for the array of `firstDifference`.
  double medianMagnitudeOfLine() {
    if (measuredLine.contains(begin))
      return median;
    measuredLine = line();
    std::vector<double> magnitudes;
    for (PrintedReader each(measuredLine.in(text), {}); !each.isAtEnd();
         each.advance())
      if (each.number && std::isfinite(each.number->value))
        magnitudes.push_back(std::abs(each.number->value));
    llvm::sort(magnitudes);
    median = magnitudes.empty() ? 0 : magnitudes[(magnitudes.size() - 1) / 2];
    return median;
  }

  std::optional<PrintedNumber> number;
  bool isPlace = false;

private:
  StringRef text;
  ArrayRef<Range> places;
  size_t begin = 0, end = 0;
  Range measuredLine;
  double median = 0;
};

/// Judges two numbers that are spelt differently.
RunComparison::Verdict compareNumbers(const PrintedNumber &one,
                                      const PrintedNumber &other,
                                      double tolerance, double floor) {
  if (std::isnan(one.value) || std::isnan(other.value))
    return std::isnan(one.value) == std::isnan(other.value)
               ? RunComparison::Alike
               : RunComparison::Differs;
  double gap = std::abs(one.value - other.value);
  if (one.isWhole && other.isWhole) {
    size_t digits = std::max(one.significantDigits, other.significantDigits);
    if (digits == 0)
      return RunComparison::Alike;
    // `%g` prints a float of up to six digits just as `%d` prints an integer.
    return digits <= kUsualDigits && gap > 0 &&
                   gap <= tolerance * std::abs(one.value)
               ? RunComparison::CannotTell
               : RunComparison::Differs;
  }
  double allowed = tolerance * std::max(std::abs(one.value), floor);
  if (tolerance > 0 ? gap <= allowed : gap == 0)
    return RunComparison::Alike;
  // Two floats that are close may round to neighbours. The factor allows for
  // the error of reading them.
  const PrintedNumber &finer = one.unit < other.unit ? one : other;
  if (tolerance == 0 || !(gap <= allowed + finer.unit * 1.001))
    return RunComparison::Differs;
  if (std::max(finer.significantDigits, finer.decimals) >= kUsualDigits)
    return RunComparison::Alike;
  // With fewer digits, either the format has asked for so few, or `%g` has
  // dropped zeros and the gap is real. Only `%g` varies their number.
  return one.decimals == other.decimals ? RunComparison::CannotTell
                                        : RunComparison::Differs;
}

} // namespace

RunComparison comparePrinted(const RunReport &first, const RunReport &second,
                             std::optional<double> tolerance) {
  RunComparison doubt;
  if (first.standardOutput == second.standardOutput)
    return doubt;
  for (PrintedReader one(first.standardOutput, first.printedPlaces),
       other(second.standardOutput, second.printedPlaces);
       !one.isAtEnd() || !other.isAtEnd(); one.advance(), other.advance()) {
    if ((one.isPlace && other.isPlace) || one.piece() == other.piece())
      continue;
    RunComparison::Verdict verdict =
        one.number && other.number
            ? compareNumbers(*one.number, *other.number,
                             tolerance.value_or(kDefaultTolerance),
                             one.medianMagnitudeOfLine())
            : RunComparison::Differs;
    if (verdict == RunComparison::Differs)
      return {verdict,
              llvm::formatv("printed line {0}", one.lineNumber()),
              {one.excerpt(), other.excerpt()},
              {one.spot(), other.spot()}};
    if (verdict == RunComparison::CannotTell &&
        doubt.verdict == RunComparison::Alike)
      doubt = {verdict,
               llvm::formatv("printed line {0} has {1} in the first and {2} in "
                             "the second, which may be only rounding; "
                             "--tolerance=0 counts it",
                             one.lineNumber(), one.piece(), other.piece())};
  }
  return doubt;
}

} // namespace llvmlsp
