#include "Rules/Feature/ListText.h"

#include "Rules/Feature/Rules.h"

namespace llvmlsp {
namespace {

constexpr StringRef kWord = "features";

/// Returns the tokens of the `[...]` in `features<[...]>` or `features =
/// <[...]>`, given the end of that word. Returns none unless the list holds
/// only strings.
std::vector<Token> listAfter(StringRef text, Offset offset) {
  Lexer lexer(text, offset);
  Token token = lexer.nextCode();
  if (token.is('='))
    token = lexer.nextCode();
  if (!token.is('<') || !lexer.peekCode().is('['))
    return {};

  std::vector<Token> tokens = {lexer.nextCode()};
  do {
    tokens.push_back(lexer.nextCode());
    StringRef string = tokens.back().text;
    if (!tokens.back().is(Token::String) || string.size() < 2 ||
        !string.ends_with("\""))
      return {};
    tokens.push_back(lexer.nextCode());
  } while (tokens.back().is(','));
  return tokens.back().is(']') ? tokens : std::vector<Token>();
}

/// Whether the word at `offset` starts one of LLVM's lists, and is not in a
/// comment or another dialect's attribute.
bool startsLlvmList(StringRef text, Offset segmentBegin, Offset offset) {
  std::optional<Token> word = tokenAt(text, offset);
  StringRef before = text.slice(segmentBegin, offset);
  return word && (word->is("#llvm.target_features") ||
                  (word->is("target_features") && before.contains("#llvm<")) ||
                  (word->is(kWord) && before.contains("#llvm.target<")));
}

void reportEntry(Reporter &reporter, const FeatureList &list, size_t index,
                 Range quoted) {
  StringRef flag = list.entries()[index].flag;
  std::vector<std::string> meant = flagsMeantBy(flag);
  if (meant.empty())
    reporter.report(Code::FeatureSyntax, quoted, "this feature has no name")
        .fix("Remove it", list.removal(index));
  else if (flag.contains(','))
    reporter
        .report(
            Code::FeatureSyntax, list.entries()[index].range,
            "MLIR refuses a comma here: each feature needs a string of its own")
        .fix("Split into one string for each feature",
             {{quoted, quoteFlags(meant)}});
  else
    reporter
        .report(Code::FeatureSyntax, list.entries()[index].range,
                "MLIR refuses a feature that does not start with '+' or '-'")
        .fix("Change to " + quoteFlags(meant), {{quoted, quoteFlags(meant)}});
}

void blank(llvm::MutableArrayRef<char> text, Range range) {
  std::ranges::fill(text.slice(range.begin, range.size()), ' ');
}

/// An empty string has no room for a sign, so it goes, and so do spare commas.
void repair(llvm::MutableArrayRef<char> text, ArrayRef<Token> tokens,
            const FeatureList &list) {
  bool isAnyKept = false;
  for (auto [index, entry] : llvm::enumerate(list.entries())) {
    const Token &before = tokens[2 * index];
    if (before.is(',') && (entry.flag.empty() || !isAnyKept))
      blank(text, before.range());
    if (entry.flag.empty()) {
      blank(text, tokens[2 * index + 1].range());
      continue;
    }
    isAnyKept = true;
    if (!isWellFormed(entry.flag)) {
      blank(text, entry.range);
      text[entry.range.begin] = '+';
    }
  }
}

} // namespace

void checkFeatureAttributeText(Reporter &reporter,
                               llvm::MutableArrayRef<char> text) {
  Range segment = reporter.segment().range;
  StringRef view(text.data(), segment.end);
  for (size_t at = view.find(kWord, segment.begin); at != StringRef::npos;
       at = view.find(kWord, at + 1)) {
    std::vector<Token> tokens = listAfter(view, at + kWord.size());
    auto isPlainlyRight = [](const Token &token) {
      return !token.is(Token::String) ||
             (isWellFormed(token.text.drop_front().drop_back()) &&
              !token.text.contains('\\'));
    };
    if (llvm::all_of(tokens, isPlainlyRight) ||
        !startsLlvmList(view, segment.begin, at))
      continue;

    SyntaxTree tree(view, {tokens.front().offset, tokens.back().end()});
    FeatureList list(tree.all());
    for (auto [index, entry] : llvm::enumerate(list.entries()))
      if (!isWellFormed(entry.flag))
        reportEntry(reporter, list, index, tokens[2 * index + 1].range());
    repair(text, tokens, list);
  }
}

} // namespace llvmlsp
