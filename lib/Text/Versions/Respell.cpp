#include "Versions/Respell.h"

#include "Base/Search.h"
#include "Base/Spelling.h"
#include "Versions/Pattern.h"
#include "Versions/PlainLines.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;

/// Whether our version can express some form of an op that it lacks.
bool hasForms(const OpChanges &changes) {
  return llvm::any_of(changes.rows, [](const Row *row) {
    return row->kind == Row::Intrinsic ||
           (row->kind == Row::Spelling && !row->how.empty() &&
            !row->how.starts_with('*'));
  });
}

/// Returns whether the row matches.
bool applySpelling(Respeller &respeller, const Row &row, size_t at) {
  OpDraft &draft = respeller.draft;
  bool isSign = row.kind == Row::Spelling;
  if ((!isSign && row.kind != Row::QuietSpelling) ||
      !respeller.looksFor(row.version, isSign))
    return false;
  Range range = draft.rangeOf(at);
  StringRef subject = draft[at].text.trim('"');
  if (!applyPattern(row, draft, at))
    return false;
  if (isSign)
    respeller.addSign(row.version, range);
  else
    respeller.quietVersion = row.version;
  if (row.how.empty()) {
    bool isForm = !row.what.empty() || (at == 0 && hasForms(respeller.changes));
    respeller.inexpressible =
        ((isForm ? "this form of '" : "'") + subject + "'").str();
  }
  return true;
}

/// It goes from the end, so that a change moves no piece that is still to come.
void respellTokens(Respeller &respeller,
                   const llvm::StringMap<std::string> &lostAliases) {
  OpDraft &draft = respeller.draft;
  bool isNewer = !respeller.version.isOlder();
  for (size_t at = draft.size(); --at > 0;) {
    OpDraft::Piece piece = draft[at];
    bool isKey = piece.kind == Token::Word && draft.is(at + 1, "=");
    bool hasSigil = piece.kind == Token::Attribute || piece.kind == Token::Type;
    if (hasSigil && !lostAliases.empty() && lostAliases.contains(piece.text))
      respeller.inexpressible = lostAliases.at(piece.text);
    if (isKey || (hasSigil && draft.is(at + 1, "<")))
      for (const Row *row : changesOfToken(piece.text))
        if (applySpelling(respeller, *row, at))
          break;
    if (!isNewer)
      continue;
    if (piece.kind == Token::Attribute && draft.is(at + 1, "<"))
      respellAttribute(respeller, at);
    else if (piece.text == "token")
      respellTokenType(respeller, at);
    else if (isKey && piece.text.ends_with("triple"))
      respellTriple(respeller, at + 2);
    else if (isKey && piece.text == "llvm.data_layout")
      respellDataLayout(respeller, at + 2);
  }
}

/// A pattern may have made a dictionary just before the op's own.
void mergeDictionaries(OpDraft &draft) {
  std::optional<size_t> first = draft.find("{");
  if (size_t second = first ? draft.skip(*first) : 0;
      first && draft.is(second, "{"))
    draft.replace({second - 1, second + 1},
                  draft.make(draft.is(second + 1, "}") ? "" : ","));
}

void respellOp(Respeller &respeller) {
  OpDraft &draft = respeller.draft;
  StringRef name = draft.name();
  for (const Row *row : respeller.changes.rows) {
    if (row->kind == Row::Operands)
      respellOperands(respeller, *row);
    else if (row->kind == Row::Intrinsic)
      respellIntrinsic(respeller, *row);
    // A row that only renames the op, or only names it, is for both forms.
    else if (bool isBare = row->what.empty() && !row->how.contains(' ');
             isBare && draft.isGeneric() && applySpelling(respeller, *row, 0) &&
             !row->how.empty())
      draft.respell(0, "\"" + draft.name() + "\"");
    else if (row->isGeneric == draft.isGeneric() &&
             applySpelling(respeller, *row, 0))
      mergeDictionaries(draft);
    if (!respeller.inexpressible.empty())
      return;
    if (draft.name() != name)
      break;
  }
  if (respeller.version.isOlder() || draft.name() != name)
    return;
  if (!respeller.changes.page)
    return;
  (draft.isGeneric() ? respellProperties : respellClauses)(respeller);
  for (const Row *row : respeller.changes.rows)
    if (row->kind == Row::Cases)
      respellCases(respeller, *row);
}

/// Adds a rewrite of the current text, and the sign that it gives.
Rewrite &addRewrite(const Respeller &respeller, std::vector<TextEdit> edits,
                    Respelling &result) {
  const std::optional<VersionSign> &sign = respeller.sign;
  if (sign && !respeller.version.isOlder())
    result.signs.push_back(*sign);
  return result.rewrites.emplace_back(
      Rewrite{respeller.draft.rangeOf(0), "", std::move(edits), !sign,
              sign ? sign->version : respeller.quietVersion});
}

/// The arguments of blocks have types and locations too.
void respellLabels(const SyntaxTree &tree, OpDraft &draft, MlirVersion version,
                   Respelling &result) {
  for (const SyntaxTree::Region &region : tree.regions)
    for (SyntaxTree::Index label : region.labels) {
      if (!draft.loadLabel(label))
        continue;
      Respeller respeller = {draft, version, changesOfOp("")};
      respellTokens(respeller, {});
      if (draft.isChanged())
        addRewrite(respeller, draft.edits(), result);
    }
}

std::string describeOlder(const SyntaxTree &tree, SyntaxTree::Index op,
                          const OpDraft &draft) {
  if (StringRef name = tree.nameOf(op); name != draft.name())
    return ("'" + name + "' is now '" + draft.name() + "'").str();
  return "this is now written '" + draft.spell({0, draft.endOfSyntax()}) + "'";
}

} // namespace

void Respeller::reportMisspelt(size_t at, StringRef lacks,
                               ArrayRef<StringRef> guesses) {
  Range range = draft.rangeOf(at);
  mistake = {Code::Syntax, range,
             ("'" + draft.name() + "' " + lacks + " '" + draft[at].text + "'" +
              didYouMean(guesses))
                 .str()};
  for (StringRef guess : guesses)
    mistake->offer("Change to '" + guess + "'", {{range, guess.str()}});
}

void Respelling::append(Respelling other) {
  std::ranges::move(other.rewrites, std::back_inserter(rewrites));
  llvm::append_range(signs, other.signs);
  std::ranges::move(other.mistakes, std::back_inserter(mistakes));
  std::ranges::move(other.warnings, std::back_inserter(warnings));
  hasLostAlias |= other.hasLostAlias;
}

void Respelling::confirm(MlirVersion &version) {
  version.isSeenNewer |= !signs.empty();
  if (signs.empty() && !version.isOlder() && !version.isNewer())
    *this = {};
}

std::vector<TextEdit> Respelling::edits() const {
  std::vector<TextEdit> all;
  for (const Rewrite &rewrite : rewrites)
    llvm::append_range(all, rewrite.edits);
  return all;
}

bool mustRespell(StringRef text, MlirVersion version) {
  // Our parser takes the first three, and in generic form any op or property.
  // The others are common, and save a vain parse.
  constexpr StringRef kWords[] = {"triple = \"amdgpu",
                                  "tls_mode = ", "\"llvm.func\"(",
                                  "<alignment = ", "nvvm.barrier loc"};
  return version.isOlder() || version.isNewer() ||
         llvm::any_of(kWords, [&](StringRef word) {
           return findWord(text, word) != StringRef::npos;
         });
}

Respelling respellOps(const SyntaxTree &tree, MlirVersion version) {
  Respelling result;
  OpDraft draft(tree);
  // The aliases that our version cannot express, and what they hold.
  llvm::StringMap<std::string> lostAliases;
  for (auto [index, op] : llvm::enumerate(tree.ops)) {
    if (!draft.load(index))
      continue;
    Respeller respeller = {draft, version, changesOfOp(draft.name())};
    for (const Row *row : respeller.changes.rows)
      if (row->kind == Row::Ignored)
        dropIgnored(respeller, *row);
    llvm::append_range(result.warnings, respeller.warnings);
    respellTokens(respeller, lostAliases);
    if (!draft.name().empty() && respeller.inexpressible.empty())
      respellOp(respeller);
    if (!version.isOlder() && !draft.isChanged())
      checkWords(respeller);

    if (!respeller.inexpressible.empty() && draft.name().empty()) {
      result.hasLostAlias = true;
      lostAliases[draft[0].text] = std::exchange(respeller.inexpressible, "");
      draft.replace(
          {std::min<size_t>(2, draft.size()), draft.size()},
          draft.make(draft[0].kind == Token::Type ? " none" : " unit"));
    }
    bool isLost = respeller.mistake || !respeller.inexpressible.empty();
    if (!isLost && !draft.isChanged())
      continue;

    Rewrite &rewrite = addRewrite(
        respeller, isLost ? std::vector<TextEdit>() : draft.edits(), result);
    if (respeller.mistake)
      result.mistakes.push_back(std::move(*respeller.mistake));
    else
      rewrite.message = respeller.inexpressible;
    if (version.isOlder())
      rewrite.message = describeOlder(tree, index, draft);
  }
  if (!version.isOlder())
    respellLabels(tree, draft, version, result);
  return result;
}

Respelling respell(StringRef text, Range range, MlirVersion version) {
  if (version.isOlder()) {
    assert(range.size() == text.size() && "older ops need types from afar");
    return {findRewrites(text, version)};
  }
  std::string part = range.in(text).str();
  blankPlainLines(part);
  return respellOps(SyntaxTree(std::move(part), range.begin, Fields::Skipped),
                    version);
}

} // namespace llvmlsp
