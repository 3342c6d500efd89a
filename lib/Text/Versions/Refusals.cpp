#include "Versions/Refusals.h"

#include "Base/ChangedPart.h"
#include "Base/MlirVersion.h"
#include "Versions/Pattern.h"
#include "Versions/Respeller.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;
using Span = OpDraft::Span;

/// Returns a value of a dictionary as a list or a clause has it.
OpDraft::Pieces bareValue(OpDraft &draft, const ManualField &field,
                          Span value) {
  if (field.kind == ManualField::Number)
    value.end = draft.skipTerm(value.begin);
  else if (field.kind == ManualField::Array && draft.is(value.begin, "array"))
    return draft.make(
        " [" +
        draft.spell({std::min(value.begin + 4, value.end - 1), value.end - 1}) +
        "]");
  return draft.copy(value);
}

/// Moves an attribute from the dictionary to where a row of `CLAUSE` has it.
bool moveToClause(OpDraft &draft, const ManualPage &page, const Row &row) {
  std::optional<size_t> opener = draft.find("{");
  Span entry = opener ? draft.entry(*opener, row.what) : Span();
  if (!entry || !page.field(row.what))
    return false;
  Span value = {std::min(entry.begin + 2, entry.end), entry.end};
  auto [keyword, form] = row.how.split(' ');
  OpDraft::Pieces bare = bareValue(draft, *page.field(row.what), value);
  OpDraft::Pieces moved =
      draft.make(" " + (keyword == "<>" ? row.what : keyword));
  if (form == "<>" && draft.is(value.begin + 1, "<")) {
    moved.append(draft.copy({value.begin + 1, value.end}));
  } else if (form == "()") {
    moved.append(draft.make("("));
    moved.append(bare);
    moved[2].isSpaced = false;
    moved.append(draft.make(")"));
  } else if (value) {
    moved.append(draft.make(" ="));
    moved.append(bare);
  }

  draft.removeElement(entry);
  if (draft.is(*opener + 1, "}"))
    draft.replace({*opener, *opener + 2}, {});
  if (keyword != "<>") {
    draft.insert(*opener, moved);
    return true;
  }
  size_t list = 1;
  while (list < *opener && !draft.is(list, "<"))
    list = draft.skipTerm(list);
  if (list == *opener)
    draft.insert(list, draft.make(" <>"));
  draft.append(list, std::move(moved));
  return true;
}

/// Returns the error for the current op, if there is one.
std::optional<Finding> findRefusal(OpDraft &draft, MlirVersion version) {
  StringRef name = draft.name();
  Range range = draft.rangeOf(0);
  bool isRefused = false, hasFix = true;
  auto apply = [&](const Row &row, size_t at) {
    Range subject = draft.rangeOf(at);
    if (row.kind != Row::Refusal || !version.allows(row.version) ||
        !applyPattern(row, draft, at))
      return;
    range = subject;
    isRefused = true;
    hasFix &= !row.how.empty();
  };
  for (size_t at = draft.size(); --at > 0;)
    if (draft.is(at + 1, "=") || draft.is(at + 1, "<"))
      for (const Row *row : changesOfToken(draft[at].text))
        apply(*row, at);

  const OpChanges &changes = changesOfOp(name);
  for (const Row *row : changes.rows) {
    if (row->kind == Row::Operands && version.allows(row->version) &&
        hasValuesForLiterals(draft, *row))
      return Finding{Code::Syntax, range,
                     llvm::formatv("MLIR {0} refuses this; it takes the "
                                   "constant operands as literals",
                                   version.stated)};
    if (row->isGeneric != draft.isGeneric() || draft.name() != name)
      continue;
    apply(*row, 0);
    if (row->kind == Row::Clause && version.allows(row->version))
      isRefused |= moveToClause(draft, *changes.page, *row);
  }
  if (!isRefused)
    return std::nullopt;

  Finding finding = {Code::Syntax, range,
                     llvm::formatv("MLIR {0} refuses this", version.stated)};
  if (hasFix) {
    finding.message +=
        "; write '" + draft.spell({0, draft.endOfSyntax()}) + "'";
    finding.fix("Spell it as MLIR " + Twine(version.stated) + " does",
                draft.edits());
  }
  return finding;
}

} // namespace

std::vector<Finding> findRefusals(StringRef text, Range range,
                                  unsigned version) {
  std::vector<Finding> findings;
  if (version == 0 || version == MlirVersion::kOwn)
    return findings;
  SyntaxTree tree(range.in(text).str(), range.begin, Fields::Skipped);
  OpDraft draft(tree);
  for (SyntaxTree::Index op = 0; op < tree.ops.size(); ++op) {
    if (!draft.load(op))
      continue;
    if (std::optional<Finding> finding = findRefusal(draft, {version}))
      findings.push_back(std::move(*finding));
  }
  return findings;
}

std::optional<Fix> spellFor(unsigned version, const Document &document,
                            Fix fix) {
  // The edits of one line may make one op together.
  std::ranges::stable_sort(fix.edits, {}, &TextEdit::range);
  std::vector<TextEdit> spelt;
  for (ArrayRef<TextEdit> rest = fix.edits; !rest.empty();) {
    Range lines = document.lineRange(document.lineAt(rest[0].range.begin));
    std::vector<TextEdit> written, relative;
    while (!rest.empty() && rest[0].range.begin <= lines.end) {
      const TextEdit &edit = written.emplace_back(rest.consume_front());
      relative.push_back({edit.range.shifted(-lines.begin), edit.text});
      lines.end = document.lineRange(document.lineAt(edit.range.end)).end;
    }
    std::string before = document.text(lines);
    std::string after = applyEdits(before, std::move(relative));
    auto refusalsIn = [&](StringRef text) {
      return findRefusals(text, Range::sized(0, text.size()), version);
    };
    std::vector<Finding> refusals = refusalsIn(after);
    // What was there already is the user's, and has its own error.
    if (refusals.size() <= refusalsIn(before).size()) {
      llvm::append_range(spelt, written);
      continue;
    }
    std::vector<TextEdit> mends;
    for (const Finding &refusal : refusals) {
      if (refusal.fixes.empty())
        return std::nullopt;
      llvm::append_range(mends, refusal.fixes.front().edits);
    }
    after = applyEdits(after, std::move(mends));
    auto [range, replacement] = changedPart(before, after);
    spelt.push_back({range.shifted(lines.begin), replacement.str()});
  }
  fix.edits = std::move(spelt);
  return fix;
}

} // namespace llvmlsp
