// Attributes and types as newer versions write them, wherever they stand.
#include "Base/Spelling.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;
using Span = OpDraft::Span;

constexpr unsigned kFirstNewer = MlirVersion::kOwn + 1;

/// A field's value may be a list without brackets.
SmallVector<Span, 16> fieldsIn(const OpDraft &draft, size_t opener) {
  SmallVector<Span, 16> fields;
  for (Span element : draft.elementsOf(opener))
    if (draft.is(element.begin + 1, "="))
      fields.push_back(element);
    else if (!fields.empty())
      fields.back().end = element.end;
  return fields;
}

/// Debug information changes nothing that a program does, so a field of it that
/// is not in the table can go too, unless it looks misspelt.
bool isNewField(Respeller &respeller, const ManualPage &page, size_t key) {
  StringRef name = respeller.draft[key].text;
  SmallVector<StringRef, 16> known(
      llvm::map_range(page.fields, std::mem_fn(&ManualField::name)));
  for (const Row *row : changesOfToken(page.name)) {
    if (row->kind != Row::Field)
      continue;
    known.push_back(row->what);
    if (row->what == name) {
      respeller.addSign(row->version, respeller.draft.rangeOf(key));
      return true;
    }
  }
  return page.name.starts_with("#llvm.di_") &&
         respeller.version.allows(kFirstNewer) &&
         nearestNames(name, known).empty();
}

void respellFields(Respeller &respeller, const ManualPage &page,
                   size_t opener) {
  OpDraft &draft = respeller.draft;
  if (!page.format.contains("struct("))
    return;
  SmallVector<Span, 16> entries = fieldsIn(draft, opener);
  // An unknown field may be the one that is missing, misspelt.
  bool hasUnknownField = false;
  for (Span entry : llvm::reverse(entries)) {
    const ManualField *field = page.field(draft[entry.begin].text);
    hasUnknownField |= !field;
    if (!field && isNewField(respeller, page, entry.begin))
      draft.removeElement(entry);
    // A field of a known kind may leave out its attribute's name.
    else if (field && field->kind == ManualField::Defined &&
             draft.is(entry.begin + 2, "<"))
      respellFields(respeller, *manualPage(field->detail), entry.begin + 2);
  }
  for (const Row *row : changesOfToken(page.name))
    if (bool isSign = row->kind == Row::Default;
        (isSign || row->kind == Row::QuietDefault) &&
        respeller.looksFor(row->version, isSign) &&
        !draft.entry(opener, row->what) &&
        draft.is(draft.skip(opener) - 1, ">")) {
      if (isSign && !hasUnknownField)
        respeller.addSign(row->version, draft.rangeOf(opener - 1));
      // It comes first, since the last field may be a list.
      draft.insert(opener + 1,
                   draft.make(row->what + " = " + row->how +
                              (draft.is(opener + 1, ">") ? "" : ",")));
    }
}

/// Returns the processor that a triple such as `amdgpu9.42-amd-amdhsa` names.
std::string chipOf(StringRef subarchitecture) {
  auto [major, minor] = subarchitecture.split('.');
  if (minor.size() == 2)
    return ("gfx" + major + minor).str();
  return ("gfx" + major + (minor.empty() ? "" : "-") + minor + "-generic")
      .str();
}

} // namespace

void respellAttribute(Respeller &respeller, size_t at) {
  OpDraft &draft = respeller.draft;
  const ManualPage *page = manualPage(draft[at].text);
  if (!page)
    return;
  if (page->cases.empty() || page->format != "$value")
    return respellFields(respeller, *page, at + 1);

  // Our version writes `#gpu.dim<x>` as `#gpu<dim x>`.
  auto [dialect, mnemonic] = page->name.split('.');
  respeller.addSign(kStrictPropertiesVersion, draft.rangeOf(at));
  draft.respell(at, dialect);
  draft.insert(at + 2, draft.make(mnemonic));
}

void respellTokenType(Respeller &respeller, size_t at) {
  OpDraft &draft = respeller.draft;
  // Within another of the LLVM dialect's types, it has always been `token`.
  for (size_t outer = 1; outer < at; ++outer)
    if (draft.is(outer, "<") && draft.skip(outer) > at)
      return;
  StringRef before = draft[at - 1].text, after = draft[at + 1].text;
  bool isInSignature = draft.name().ends_with(".func") ||
                       draft.find(":").value_or(draft.size()) < at;
  bool isType = before == ":" || before == "->" ||
                (isInSignature && (before == "(" || before == ","));
  if (isType && after != "=" && after != "(") {
    respeller.addSign(kFirstNewer, draft.rangeOf(at));
    draft.respell(at, "!llvm.token");
  }
}

void respellDataLayout(Respeller &respeller, size_t at) {
  OpDraft &draft = respeller.draft;
  if (draft[at].kind != Token::String)
    return;
  StringRef layout = draft[at].text.trim('"');
  SmallVector<std::string> kept;
  for (StringRef part : llvm::split(layout, '-')) {
    StringRef letters = part.take_while(llvm::isAlpha);
    std::string flags = letters.str();
    // These flags of a pointer say which bits its null has.
    if (letters.starts_with('p') &&
        letters.count('z') + letters.count('o') == 1)
      std::erase_if(flags,
                    [](char flag) { return flag == 'z' || flag == 'o'; });
    if (part != "ve")
      kept.push_back(flags + part.substr(letters.size()).str());
  }
  if (std::string ours = llvm::join(kept, "-"); ours != layout) {
    respeller.addSign(kFirstNewer, draft.rangeOf(at));
    draft.respell(at, "\"" + ours + "\"");
  }
}

void dropIgnored(Respeller &respeller, const VersionChange &row) {
  OpDraft &draft = respeller.draft;
  if (!respeller.looksFor(row.version, /*isSign=*/false))
    return;
  for (std::optional<size_t> opener : {draft.properties(), draft.find("{")})
    if (Span entry = opener ? draft.entry(*opener, row.what) : Span()) {
      respeller.warnings.push_back(
          {Code::AttributeDropped, draft.rangeOf(entry.begin),
           llvm::formatv("translation drops '{0}' from MLIR {1} on, so LLVM "
                         "never sees it",
                         row.what, row.version)});
      return draft.removeElement(entry);
    }
}

void respellTriple(Respeller &respeller, size_t at) {
  OpDraft &draft = respeller.draft;
  auto [architecture, rest] = draft[at].text.trim('"').split('-');
  if (!architecture.consume_front("amdgpu") || rest.empty() ||
      (!architecture.empty() && !llvm::isDigit(architecture.front())))
    return;
  respeller.addSign(kFirstNewer, draft.rangeOf(at));
  draft.respell(at, "\"amdgcn-" + rest + "\"");

  bool namesChip = false;
  for (size_t each = 0; each < draft.size(); ++each)
    namesChip |= draft.is(each, "chip") || draft.is(each, "llvm.target");
  if (namesChip || architecture.empty())
    return;
  std::string chip = ", chip = \"" + chipOf(architecture) + "\"";
  draft.insert(at + 1,
               draft.make(draft.is(at - 2, "triple")
                              ? chip
                              : ", llvm.target = #llvm.target<triple = " +
                                    draft[at].text.str() + chip + ">"));
}

} // namespace llvmlsp
