#include "Versions/Pattern.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace llvmlsp {
namespace {

using Span = OpDraft::Span;

struct PatternWord {
  enum Kind : uint8_t {
    Literal,
    Value,
    Attribute,
    Term,
    Run,
    End,
    Constant,
    Same
  };

  Kind kind = Literal;
  /// The literal, or the name of the variable.
  StringRef text;
  /// The set of words that a term must be of.
  StringRef set = {};
  bool isSpaced = false;
};

/// Takes one word from the front of `text`.
PatternWord takeWord(StringRef &text) {
  auto take = [&](StringRef front) {
    text = text.substr(front.size());
    return front;
  };
  auto takeName = [&] { return take(text.take_while(llvm::isAlpha)); };
  if (text.consume_front("$$"))
    return {PatternWord::End};
  if (text.consume_front("$="))
    return {PatternWord::Same, takeName()};
  if (text.consume_front("#$"))
    return {PatternWord::Attribute, takeName()};
  if (text.consume_front("%$"))
    return {PatternWord::Constant, take(text.take_while(llvm::isAlnum))};
  if (text.consume_front("%"))
    return {PatternWord::Value, takeName()};
  if (!text.consume_front("$"))
    return {PatternWord::Literal, take(Lexer(text).next().text)};
  StringRef name = takeName();
  if (text.consume_front("..."))
    return {PatternWord::Run, name};
  return {PatternWord::Term, name, text.consume_front(":") ? takeName() : ""};
}

ArrayRef<PatternWord> wordsOf(StringRef pattern) {
  thread_local std::map<std::pair<const char *, size_t>,
                        std::vector<PatternWord>>
      known;
  auto [entry, isNew] = known.try_emplace({pattern.data(), pattern.size()});
  while (isNew && !pattern.ltrim().empty()) {
    bool isSpaced = pattern.starts_with(' ');
    pattern = pattern.ltrim();
    entry->second.emplace_back(takeWord(pattern)).isSpaced = isSpaced;
  }
  return entry->second;
}

class Match {
public:
  explicit Match(OpDraft &draft) : draft(draft) {}

  /// Returns where the match of all the words ends.
  std::optional<size_t> match(ArrayRef<PatternWord> words, size_t at) {
    for (; !words.empty(); words.consume_front()) {
      const PatternWord &word = words.front();
      if (word.kind == PatternWord::Run)
        return matchRun(word, words.drop_front(), at);
      std::optional<size_t> end = matchOne(word, at);
      if (!end)
        return std::nullopt;
      at = *end;
    }
    return at;
  }

  /// `wildcard` is the part of the op's name that `$*` stands for.
  OpDraft::Pieces fill(ArrayRef<PatternWord> words, StringRef wildcard) {
    OpDraft::Pieces all;
    for (const PatternWord &word : words) {
      OpDraft::Pieces part = piecesFor(word, wildcard);
      if (!part.empty())
        part.front().isSpaced = word.isSpaced;
      all.append(part);
    }
    return all;
  }

  /// A string may hold variables too.
  std::string interpolate(StringRef text, StringRef wildcard) const {
    std::string result;
    for (size_t at; (at = text.find('$')) != StringRef::npos;) {
      StringRef name = text.substr(at + 1).take_while(llvm::isAlpha);
      result += text.take_front(at);
      result += name.empty() ? wildcard.str() : textOf(name);
      text = text.substr(at + 1 + std::max<size_t>(name.size(), 1));
    }
    return result += text;
  }

private:
  struct Binding {
    Span span;
    /// For a term of a set: what it stands for.
    std::string value = {};
  };

  bool isCloser(size_t at) const {
    return at >= draft.size() ||
           (draft[at].text.size() == 1 &&
            StringRef(")]}>").contains(draft[at].text.front()));
  }

  /// A run is as short as it can be.
  std::optional<size_t> matchRun(const PatternWord &run,
                                 ArrayRef<PatternWord> rest, size_t begin) {
    for (size_t at = begin;; at = draft.skip(at)) {
      bindings[run.text] = {{begin, at}};
      if (std::optional<size_t> end = match(rest, at); end || isCloser(at))
        return end;
    }
  }

  std::optional<size_t> matchOne(const PatternWord &word, size_t at) {
    if (word.kind == PatternWord::Literal)
      return draft.is(at, word.text) ? std::optional(at + 1) : std::nullopt;
    if (word.kind == PatternWord::End)
      return at == draft.endOfSyntax() ? std::optional(at) : std::nullopt;
    if (word.kind == PatternWord::Same)
      return draft.is(at, draft.spell(bindings.at(word.text).span))
                 ? std::optional(at + 1)
                 : std::nullopt;
    bool isValue = draft[at].kind == Token::Value;
    if (isCloser(at) || isValue != (word.kind == PatternWord::Value) ||
        (word.kind == PatternWord::Attribute &&
         draft[at].kind != Token::Attribute))
      return std::nullopt;

    Binding binding = {{at, draft.skipTerm(at)}};
    if (!word.set.empty()) {
      while (draft.is(binding.span.end, "|"))
        binding.span.end = draft.skipTerm(binding.span.end + 1);
      std::optional<std::string> value =
          valueOfWords(draft, binding.span, word.set);
      if (!value)
        return std::nullopt;
      binding.value = std::move(*value);
    }
    return (bindings[word.text] = std::move(binding)).span.end;
  }

  std::string textOf(StringRef variable) const {
    const Binding &binding = bindings.at(variable);
    return binding.value.empty() ? draft.spell(binding.span) : binding.value;
  }

  OpDraft::Pieces piecesFor(const PatternWord &word, StringRef wildcard) {
    if (word.kind == PatternWord::Literal)
      return draft.make(interpolate(word.text, wildcard));
    if (word.kind == PatternWord::Constant)
      return {draft.makeConstant(llvm::isDigit(word.text.front())
                                     ? word.text.str()
                                     : textOf(word.text))};
    const Binding &binding = bindings.at(word.text);
    return binding.value.empty() ? draft.copy(binding.span)
                                 : draft.make(binding.value);
  }

  OpDraft &draft;
  llvm::SmallDenseMap<StringRef, Binding, 8> bindings;
};

} // namespace

bool applyPattern(const VersionChange &row, OpDraft &draft, size_t at) {
  Match match(draft);
  std::optional<size_t> end = match.match(wordsOf(row.what), at + 1);
  if (!end || row.how.empty())
    return end.has_value();

  if (row.how == "-") {
    draft.removeElement({at, *end});
    return true;
  }

  StringRef wildcard = wildcardOf(row, draft[at].text.trim('"'));
  ArrayRef<PatternWord> words = wordsOf(row.how);
  StringRef first = words.consume_front().text;
  OpDraft::Pieces filled = match.fill(words, wildcard);
  // A set takes numbers too, and those may be how our version writes it.
  if (first == "*" &&
      std::ranges::equal(filled, draft.copy({at + 1, *end}), {},
                         &OpDraft::Piece::text, &OpDraft::Piece::text))
    return false;
  if (first != "*")
    draft.respell(at, match.interpolate(first, wildcard));
  draft.replace({at + 1, *end}, filled);
  return true;
}

std::optional<std::string> valueOfWords(const OpDraft &draft, Span span,
                                        StringRef set) {
  if (draft[span.begin].kind == Token::Number || draft.is(span.begin, "-")) {
    std::string number = draft.spell({span.begin, draft.skipTerm(span.begin)});
    return valueOfWord(set, number).value_or(number).str();
  }

  std::string family = set.str();
  if (draft.is(span.begin + 1, "<")) {
    // It is `name<word>`, `#dialect.name<word>` or `#dialect<name word>`.
    StringRef name = draft[span.begin].text;
    bool isInside = name.starts_with('#') && !name.contains('.');
    name =
        isInside ? draft[span.begin + 2].text : name.substr(name.find('.') + 1);
    std::optional<StringRef> named = valueOfWord(set, (name + "<>").str());
    if (!named)
      return std::nullopt;
    family = *named;
    span = {span.begin + 2 + isInside, span.end - 1};
  }

  uint32_t bits = 0;
  for (size_t at = span.begin; at < span.end; at += 2) {
    std::optional<StringRef> value = valueOfWord(family, draft[at].text);
    uint32_t number = 0;
    if (!value || (at + 1 < span.end && !draft.is(at + 1, "|")))
      return std::nullopt;
    if (value->getAsInteger(0, number))
      return span.size() == 1 ? std::optional(value->str()) : std::nullopt;
    bits |= number;
  }
  return span ? std::optional(std::to_string(static_cast<int32_t>(bits)))
              : std::nullopt;
}

} // namespace llvmlsp
