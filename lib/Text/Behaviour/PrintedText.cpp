#include "Behaviour/PrintedText.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

/// Goes through what a run has printed, by bytes or by whole parts.
class PrintedReader {
public:
  explicit PrintedReader(const RunReport &report)
      : text(report.standardOutput), all(report.printedParts), ahead(all) {}

  /// Returns the part that starts here, or null.
  const PrintedPart *part() {
    ahead = ahead.drop_while(
        [&](const PrintedPart &each) { return each.range.begin < at; });
    return !ahead.empty() && ahead.front().range.begin == at ? &ahead.front()
                                                             : nullptr;
  }
  StringRef textOfPart() const { return ahead.front().range.in(text); }
  void skipPart() { at = ahead.consume_front().range.end; }
  /// Returns the current byte, or an empty string at the end.
  StringRef byte() const { return text.substr(at, 1); }
  void skipByte() { ++at; }

  size_t lineNumber() const { return text.take_front(at).count('\n') + 1; }
  std::optional<RunSpot> spot() const {
    return byte().empty() ? std::nullopt : std::optional(RunSpot{"", at});
  }

  /// Returns the line around here.
  std::string excerpt() const {
    constexpr Offset kReach = 40;
    Range whole = line();
    if (whole.empty())
      return byte().empty() ? "(nothing)" : "(an empty line)";
    Offset from = at - std::min(kReach, at - whole.begin),
           to = std::min(whole.end, at + kReach);
    return (from > whole.begin ? "…" : "") + text.slice(from, to).str() +
           (to < whole.end   ? "…"
            : byte().empty() ? " (and nothing more)"
                             : "");
  }

  /// Returns the tolerance of the float that starts here.
  const Tolerance &tolerance(std::optional<double> relative) {
    unsigned precision = ahead.front().precision;
    if (!measuredLine.contains(at)) {
      measuredLine = line();
      byPrecision.clear();
    }
    if (auto known = byPrecision.find(precision); known != byPrecision.end())
      return known->second;
    std::vector<double> neighbours;
    const auto *first =
        llvm::partition_point(all, [&](const PrintedPart &each) {
          return each.range.begin < measuredLine.begin;
        });
    for (; first != all.end() && measuredLine.contains(first->range.begin);
         ++first)
      if (first->precision == precision)
        neighbours.push_back(first->value);
    return byPrecision
        .try_emplace(precision, relative, precision, std::move(neighbours))
        .first->second;
  }

private:
  Range line() const {
    size_t start = text.take_front(at).rfind('\n') + 1;
    return Range::sized(start, text.substr(start).split('\n').first.size());
  }

  StringRef text;
  ArrayRef<PrintedPart> all, ahead;
  Offset at = 0;
  Range measuredLine;
  std::map<unsigned, Tolerance> byPrecision;
};

} // namespace

RunComparison comparePrinted(const RunReport &first, const RunReport &second,
                             std::optional<double> tolerance) {
  if (first.standardOutput == second.standardOutput)
    return {};
  for (PrintedReader one(first), other(second);;) {
    const PrintedPart *left = one.part(), *right = other.part();
    bool areParts = left && right && !left->precision == !right->precision;
    if (areParts &&
        (!left->precision || one.textOfPart() == other.textOfPart() ||
         one.tolerance(tolerance).admits(llvm::APFloat(left->value),
                                         llvm::APFloat(right->value)))) {
      one.skipPart();
      other.skipPart();
    } else if (areParts || one.byte() != other.byte()) {
      return {RunComparison::Differs,
              llvm::formatv("printed line {0}", one.lineNumber()),
              {one.excerpt(), other.excerpt()},
              {one.spot(), other.spot()}};
    } else if (one.byte().empty()) {
      return {};
    } else {
      one.skipByte();
      other.skipByte();
    }
  }
}

} // namespace llvmlsp
