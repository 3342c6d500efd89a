#include "CheckLines/RefusedPatterns.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

Finding refusal(Range range, const Twine &reason) {
  return {Code::CheckMisspelt, range,
          ("FileCheck refuses the whole test because " + reason).str()};
}

/// Whether compiling the regex takes little time and memory. Nested counts and
/// back-references multiply its size.
bool isCheapRegex(StringRef regex) {
  constexpr size_t kLongestRegex = 200;
  size_t counts = 0;
  for (auto [first, second] : llvm::zip(regex, regex.substr(1))) {
    if (first == '\\' && llvm::isDigit(second))
      return false;
    counts += first == '{' && llvm::isDigit(second) ? 1 : 0;
  }
  return regex.size() <= kLongestRegex && counts <= 1;
}

/// The parts of `[[#%format, NAME: expression]]`.
struct NumberBlock {
  explicit NumberBlock(StringRef block) : expression(block) {
    if (block.find(',') < block.find('('))
      std::tie(format.emplace(), expression) = block.split(',');
    if (expression.contains(':'))
      std::tie(name.emplace(), expression) = expression.split(':');
    expression = expression.trim(" \t");
  }

  /// Whether a part holds what it never may. Operators and their operands are
  /// not paired up.
  bool isSurelyInvalid() const {
    StringRef operands = expression;
    operands.consume_front("==");
    return (format && !format->ltrim(" \t").starts_with("%")) ||
           (name && !isVariableName(name->trim(" \t"))) ||
           llvm::any_of(operands, [](char c) {
             return !isPrefixCharacter(c) &&
                    !StringRef("$@+(), \t").contains(c);
           });
  }

  std::optional<StringRef> format, name;
  StringRef expression;
};

class RefusalFinder {
public:
  explicit RefusalFinder(StringRef text) : text(text) {}

  /// `followsMatch` says whether an earlier check gives it a place to start.
  std::optional<Finding> find(const CheckDirective &check, bool followsMatch) {
    using enum CheckDirective::Kind;
    StringRef name = check.name.in(text);
    if (check.kind == Empty && !check.pattern.empty())
      return refusal(check.pattern, "'" + name + "' takes no pattern");
    if (check.kind != Empty && check.pattern.empty())
      return refusal(check.name, "'" + name + "' has no pattern");
    for (const PatternPiece &piece : check.pieces)
      if (std::optional<Finding> found = findIn(check, piece))
        return found;
    if (!followsMatch && llvm::is_contained({Next, Same, Empty}, check.kind))
      return refusal(check.name, "'" + name +
                                     "' has no earlier match to follow; put a "
                                     "plain check or a label before it");
    return std::nullopt;
  }

private:
  std::optional<Finding> findIn(const CheckDirective &check,
                                const PatternPiece &piece) {
    if (piece.kind == PatternPiece::Text)
      return check.isMalformed ? findMalformed(check, piece.range)
                               : std::nullopt;
    StringRef inner = piece.range.in(text).drop_front(2).drop_back(2);
    if (piece.kind == PatternPiece::Regex)
      return findInvalidRegex(inner, piece.range);

    bool hasVariable = true;
    if (piece.kind == PatternPiece::Number) {
      bool hasHash = inner.consume_front("#");
      if (!hasHash && inner.find_first_of(" \t") != StringRef::npos)
        return refusal(piece.range,
                       "blanks need a '#', as in '[[#@LINE + 1]]'");
      NumberBlock block(inner);
      if (block.isSurelyInvalid())
        return refusal(piece.range, "'[[#' starts a numeric expression, and "
                                    "this is not one" +
                                        literalAdvice(check));
      // A label may capture a number.
      hasVariable = !block.expression.empty();
    }
    if (check.kind == CheckDirective::Label && hasVariable)
      return refusal(piece.range, "a label cannot define or use a variable; "
                                  "move it to a '" +
                                      check.prefix.in(text) + "-SAME' line");
    StringRef regex = inner.split(':').second;
    if (piece.kind == PatternPiece::String && !regex.empty())
      return findInvalidRegex(regex, piece.range);
    return std::nullopt;
  }

  std::string literalAdvice(const CheckDirective &check) const {
    return "; to match brackets as text, write '" + check.name.in(text).str() +
           "{LITERAL}:'";
  }

  /// The reader has left what is malformed in a piece of text.
  std::optional<Finding> findMalformed(const CheckDirective &check,
                                       Range piece) const {
    StringRef rest = piece.in(text);
    rest = rest.substr(std::min(rest.find("{{"), rest.find("[[")));
    while (rest.starts_with("[[["))
      rest = rest.drop_front();
    Range range = {Offset(piece.end - rest.size()), piece.end};
    if (rest.starts_with("{{"))
      return refusal(range, "no '}}' closes this regex");
    // Brackets at the end of the piece stand in front of a valid block.
    if (rest.empty() || (rest == "[[" && piece.end != check.pattern.end))
      return std::nullopt;

    size_t end = rest.find("]]");
    if (end != StringRef::npos)
      range.end = range.begin + end + 2;
    StringRef block = rest.slice(2, end);
    if (isVariableName(block.split(':').first))
      return refusal(range, "no ']]' closes this variable, or the brackets in "
                            "its regex do not pair up");
    return refusal(range, "'[[' starts a variable, which is written "
                          "'[[NAME]]' or '[[NAME:regex]]'" +
                              literalAdvice(check));
  }

  std::optional<Finding> findInvalidRegex(StringRef regex, Range range) {
    constexpr size_t kMostRegexes = 1000;
    // FileCheck may have turned a tab, or several blanks, into one blank.
    if (regexErrors.size() >= kMostRegexes || regex.contains('\t') ||
        regex.contains("  "))
      return std::nullopt;
    auto [entry, isNew] = regexErrors.try_emplace(regex);
    std::string &error = entry->second;
    if ((isNew &&
         (!isCheapRegex(regex) || llvm::Regex(regex).isValid(error))) ||
        error.empty())
      return std::nullopt;
    return refusal(range, "this regex is invalid: " + error);
  }

  StringRef text;
  /// The error of each regex seen so far. It is empty if none is known.
  llvm::StringMap<std::string> regexErrors;
};

} // namespace

std::vector<Range> addRefusedPatterns(const TestChecks &test,
                                      Offset firstMisspelt,
                                      std::vector<Finding> &findings) {
  RefusalFinder finder(test.text);
  std::vector<Range> patterns;
  llvm::DenseSet<Offset> reported;
  for (const FileCheckCall &call : test.calls) {
    if (!call.isExact)
      continue;
    bool followsMatch = false;
    for (const CheckDirective &check : call.checks) {
      // The misspelt check may be the match that this one was to follow.
      followsMatch |= firstMisspelt < check.name.begin;
      std::optional<Finding> found = check.kind == CheckDirective::Refused
                                         ? std::nullopt
                                         : finder.find(check, followsMatch);
      if (found && reported.insert(check.name.begin).second) {
        findings.push_back(std::move(*found));
        patterns.push_back(check.pattern);
      }
      followsMatch |= check.kind != CheckDirective::Dag &&
                      check.kind != CheckDirective::Not;
    }
  }
  return patterns;
}

} // namespace llvmlsp
