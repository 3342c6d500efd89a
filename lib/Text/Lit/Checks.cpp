#include "Lit/Checks.h"

#include "Base/Search.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

constexpr StringRef kBlanks = " \t";

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Returns the variable's name that `text` starts with, which may be empty.
StringRef leadingName(StringRef text) {
  size_t sigil = text.starts_with("$") ? 1 : 0;
  StringRef word = text.substr(sigil).take_while(isNameCharacter);
  return text.take_front(
      word.empty() || llvm::isDigit(word.front()) ? 0 : sigil + word.size());
}

/// Returns where the `]]` stands that closes a block, given the text after its
/// `[[`. A regex in the block may have brackets of its own.
size_t endOfBlock(StringRef text) {
  size_t depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '[')
      ++depth;
    else if (text[i] == ']' && depth-- == 0)
      return text.substr(i).starts_with("]]") ? i : StringRef::npos;
  }
  return StringRef::npos;
}

/// Divides the pattern of one directive into its pieces.
class PatternReader {
public:
  PatternReader(StringRef text, CheckDirective &check)
      : text(text), check(check) {}

  void read() {
    for (StringRef rest = check.pattern.in(text); !rest.empty();) {
      auto [kind, size] = readPiece(rest);
      Range range = rangeOf(rest.take_front(size));
      if (kind == PatternPiece::Text && !check.pieces.empty() &&
          check.pieces.back().kind == kind)
        check.pieces.back().range.end = range.end;
      else
        check.pieces.push_back({kind, range});
      rest = rest.substr(size);
    }
  }

private:
  using KindAndSize = std::pair<PatternPiece::Kind, size_t>;

  Range rangeOf(StringRef part) const {
    return Range::sized(part.data() - text.data(), part.size());
  }

  KindAndSize malformed(size_t size) {
    check.isMalformed = true;
    return {PatternPiece::Text, size};
  }

  KindAndSize readPiece(StringRef rest) {
    if (check.isLiteral)
      return {PatternPiece::Text, rest.size()};
    if (rest.starts_with("{{")) {
      size_t end = rest.find("}}");
      return end == StringRef::npos ? malformed(rest.size())
                                    : KindAndSize(PatternPiece::Regex, end + 2);
    }
    // Of three or more brackets, only the last two open a block.
    if (!rest.starts_with("[[") || rest.starts_with("[[["))
      return {PatternPiece::Text, rest.find_first_of("{[", 1)};
    size_t end = endOfBlock(rest.substr(2));
    if (end == StringRef::npos)
      return malformed(rest.size());
    StringRef block = rest.substr(2, end);
    if (block.consume_front("#") || block.starts_with("@LINE")) {
      readNumber(block);
      return {PatternPiece::Number, end + 4};
    }
    StringRef name = leadingName(block);
    if (name.empty() || name != block.split(':').first)
      return malformed(end + 4);
    check.variables.push_back({rangeOf(name), name != block, false});
    return {PatternPiece::String, end + 4};
  }

  /// Reads `%format, NAME: expression`, of which every part may be absent.
  void readNumber(StringRef block) {
    if (size_t comma = block.find(','); comma < block.find('('))
      block = block.substr(comma + 1);
    if (size_t colon = block.find(':'); colon != StringRef::npos) {
      StringRef name = block.take_front(colon).trim(kBlanks);
      if (isVariableName(name))
        check.variables.push_back({rangeOf(name), true, true});
      else
        check.isMalformed = true;
      block = block.substr(colon + 1);
    }
    while (!block.empty()) {
      StringRef name = leadingName(block);
      // A literal such as `0xA`, and `@LINE`, are passed over whole.
      block = block.substr(1).drop_while([isWord = isNameCharacter(block[0]) ||
                                                   block[0] == '$' ||
                                                   block[0] == '@'](char c) {
        return isWord && isNameCharacter(c);
      });
      bool isFunction = block.ltrim(kBlanks).starts_with("(");
      if (!name.empty() && !isFunction)
        check.variables.push_back({rangeOf(name), false, true});
    }
  }

  StringRef text;
  CheckDirective &check;
};

/// Takes the colon from `rest`, and the modifiers before it.
bool takeModifiers(StringRef &rest, CheckDirective &check) {
  if (!rest.consume_front("{"))
    return rest.consume_front(":");
  do {
    rest = rest.ltrim();
    if (!rest.consume_front("LITERAL"))
      return false;
    rest = rest.ltrim();
  } while (rest.consume_front(","));
  check.isLiteral = true;
  return rest.consume_front("}:");
}

/// Takes what follows the dash after a prefix, up to and with the colon.
bool takeSuffix(StringRef &rest, CheckDirective &check) {
  using enum CheckDirective::Kind;
  if (rest.consume_front("COUNT-")) {
    int32_t count = 0;
    if (rest.consumeInteger(10, count) || count <= 0 ||
        rest.find_first_of(":{") != 0) {
      // FileCheck refuses a bad count whether or not a colon follows.
      check.kind = Refused;
      rest = rest.drop_while(isPrefixCharacter);
      rest.consume_front(":");
      return true;
    }
    check.kind = Count;
    check.count = count;
    return takeModifiers(rest, check);
  }
  for (CheckDirective::Kind kind : {Dag, Next, Same, Empty}) {
    std::string other = suffixOf(kind).drop_front().str();
    if (rest.consume_front(other + "-NOT:") ||
        rest.consume_front("NOT-" + other + ":")) {
      check.kind = Refused;
      return true;
    }
  }
  for (CheckDirective::Kind kind : {Next, Same, Not, Dag, Label, Empty})
    if (rest.consume_front(suffixOf(kind).drop_front())) {
      check.kind = kind;
      return takeModifiers(rest, check);
    }
  return false;
}

size_t endOfCheckLine(StringRef text, size_t from) {
  StringRef line = text.slice(from, text.find('\n', from));
  return from + std::min(line.find('\r'), line.size());
}

/// A prefix, and the next place where it stands.
struct PrefixPlace {
  StringRef prefix;
  size_t place;
};

} // namespace

std::optional<CheckDirective> readCheckAt(StringRef text, Range prefix,
                                          const FileCheckOptions &options) {
  CheckDirective check = {.prefix = prefix, .name = prefix};
  StringRef rest = text.substr(prefix.end);
  bool hasUnderscore = rest.consume_front("_");
  if (!(hasUnderscore || rest.consume_front("-") ? takeSuffix(rest, check)
                                                 : takeModifiers(rest, check)))
    return std::nullopt;
  if (hasUnderscore)
    check.kind = CheckDirective::Refused;

  size_t after = text.size() - rest.size();
  check.name.end = after - (text[after - 1] == ':' ? 1 : 0);
  StringRef pattern = text.slice(after, endOfCheckLine(text, after));
  if (!options.hasStrictWhitespace || !options.matchesFullLines)
    pattern = pattern.rtrim(kBlanks).ltrim(kBlanks);
  check.pattern = Range::sized(pattern.data() - text.data(), pattern.size());
  PatternReader(text, check).read();
  return check;
}

std::vector<CheckDirective> readChecks(StringRef text,
                                       const FileCheckOptions &options) {
  SmallVector<PrefixPlace, 8> places;
  for (const std::string &prefix : llvm::concat<const std::string>(
           options.prefixes, options.commentPrefixes))
    if (!prefix.empty())
      places.push_back({prefix, findWord(text, prefix)});
  // Of two prefixes at one place, only the longer one is tried.
  llvm::stable_sort(places, [](const PrefixPlace &a, const PrefixPlace &b) {
    return a.prefix.size() > b.prefix.size();
  });

  std::vector<CheckDirective> checks;
  while (!places.empty()) {
    auto [prefix, begin] = std::ranges::min(places, {}, &PrefixPlace::place);
    if (begin == StringRef::npos)
      break;
    Range range = Range::sized(begin, prefix.size());
    size_t next =
        range.end + text.substr(range.end).take_while(isPrefixCharacter).size();
    bool startsWord = begin == 0 || !isPrefixCharacter(text[begin - 1]);
    if (startsWord && llvm::is_contained(options.commentPrefixes, prefix)) {
      if (text.substr(range.end).starts_with(":"))
        next = endOfCheckLine(text, range.end);
    } else if (auto check = startsWord ? readCheckAt(text, range, options)
                                       : std::nullopt) {
      next = check->pattern.end;
      checks.push_back(std::move(*check));
    }
    for (PrefixPlace &each : places)
      if (each.place < next)
        each.place = findWord(text, each.prefix, next);
  }
  return checks;
}

StringRef suffixOf(CheckDirective::Kind kind) {
  switch (kind) {
  case CheckDirective::Next:
    return "-NEXT";
  case CheckDirective::Same:
    return "-SAME";
  case CheckDirective::Not:
    return "-NOT";
  case CheckDirective::Dag:
    return "-DAG";
  case CheckDirective::Label:
    return "-LABEL";
  case CheckDirective::Empty:
    return "-EMPTY";
  case CheckDirective::Count:
    return "-COUNT";
  case CheckDirective::Plain:
  case CheckDirective::Refused:
    break;
  }
  return "";
}

bool isPrefixCharacter(char c) { return isNameCharacter(c) || c == '-'; }

bool isVariableName(StringRef name) {
  return !name.empty() && leadingName(name) == name;
}

} // namespace llvmlsp
