#include "lib/Rules/Feature/Rules.h"
#include "lib/Source/QuotedString.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

constexpr StringRef kWord = "features";

bool isWellFormed(StringRef flag) {
  return !featureNameOf(flag).trim().empty() && !flag.contains(',');
}

bool isFaultyPassthrough(const TargetClaim &claim) {
  bool isEmpty = claim.values.size() == 1 && claim.values.front().empty();
  return claim.kind == TargetClaim::Features &&
         claim.form == TargetClaim::Passthrough && !isEmpty &&
         !llvm::all_of(claim.values, isWellFormed);
}

/// The tokens of the `[...]` in `features<[...]>` or `features = <[...]>`,
/// given the end of that word. Empty unless it holds only strings.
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

    FeatureList list{Syntax(tokens)};
    for (auto [index, entry] : llvm::enumerate(list.entries()))
      if (!isWellFormed(entry.flag))
        reportEntry(reporter, list, index, tokens[2 * index + 1].range());
    repair(text, tokens, list);
  }
}

void checkPassthroughSyntax(const ClaimCheck &check) {
  if (!isFaultyPassthrough(check.claim))
    return;
  for (auto [index, flag] : llvm::enumerate(check.claim.values)) {
    if (isWellFormed(flag))
      continue;
    std::optional<FeatureList> list = check.list();
    if (!list)
      return;
    Range range = list->entries()[index].range;
    std::string meant = llvm::join(flagsMeantBy(flag), ",");
    if (meant.empty())
      check.context
          .report(Code::FeatureSyntax,
                  range.empty() ? list->removal(index).front().range : range,
                  "this feature has no name")
          .fix("Remove it", list->removal(index));
    else
      check.context
          .report(Code::FeatureSyntax, range,
                  "LLVM refuses a feature that does not start with '+' or '-'")
          .fix("Change to '" + meant + "'",
               {{range, quote(meant).substr(1, quote(meant).size() - 2)}});
  }
}

void repairPassthrough(RuleContext &context, mlir::Operation *op,
                       ArrayRef<TargetClaim> claims) {
  if (llvm::none_of(claims, isFaultyPassthrough))
    return;
  mlir::Builder builder(op->getContext());
  SmallVector<mlir::Attribute> entries(
      op->getAttrOfType<mlir::ArrayAttr>("passthrough").getValue());
  for (mlir::Attribute &entry : entries)
    if (auto pair = mlir::dyn_cast<mlir::ArrayAttr>(entry);
        pair && pair.size() == 2 &&
        pair[0] == builder.getStringAttr("target-features"))
      if (auto flags = mlir::dyn_cast<mlir::StringAttr>(pair[1]))
        entry = builder.getStrArrayAttr(
            {"target-features", llvm::join(flagsMeantBy(flags), ",")});
  op->setAttr("passthrough", builder.getArrayAttr(entries));
  context.repaired.insert(op);
}

} // namespace llvmlsp
