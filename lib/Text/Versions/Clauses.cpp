// From version 24 on, an op's own attributes leave its dictionary: for a list,
// `<alignment = 4, nontemporal>`, or for clauses such as `rnd = <rn>` and
// `fastmath<fast>`. The op's definition in our version says how to put them
// back, so a new clause needs no row unless its keyword is a new name.
#include "Base/Spelling.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;
using Span = OpDraft::Span;
using Pieces = OpDraft::Pieces;

/// Whether the words are the same but for case and underscores.
bool areAlike(StringRef first, StringRef second) {
  for (;; first = first.drop_front(), second = second.drop_front()) {
    first = first.ltrim('_');
    second = second.ltrim('_');
    if (first.empty() || second.empty())
      return first == second;
    if (llvm::toLower(first.front()) != llvm::toLower(second.front()))
      return false;
  }
}

/// Whether a format names this attribute.
bool binds(StringRef format, StringRef name) {
  for (StringRef part : llvm::drop_begin(llvm::split(format, '$')))
    if (part.consume_front(name) &&
        (part.empty() || (!llvm::isAlnum(part[0]) && part[0] != '_')))
      return true;
  return false;
}

/// Returns the pieces of an attribute that is written without its name.
Pieces withName(OpDraft &draft, StringRef name, Span value) {
  const ManualPage *page = manualPage(name);
  bool hasBrackets = page->format.empty() || page->format.starts_with("`<`");
  if (draft.is(value.begin, "<"))
    value = {value.begin + 1, value.end - 1};
  auto [dialect, mnemonic] = name.split('.');
  Pieces pieces = draft.make(hasBrackets ? " " + name + "<"
                                         : " " + dialect + "<" + mnemonic);
  Pieces inside = draft.copy(value);
  if (!inside.empty())
    inside.front().isSpaced = !hasBrackets;
  pieces.append(inside);
  pieces.append(draft.make(">"));
  return pieces;
}

/// Returns a value as it is written in a dictionary.
Pieces valueInDictionary(OpDraft &draft, const ManualField &field, Span value) {
  const OpDraft::Piece &first = draft[value.begin];
  bool isTerm = draft.skipTerm(value.begin) == value.end;
  Pieces pieces = draft.copy(value);
  pieces.front().isSpaced = true;
  if (!isTerm || first.kind == Token::Attribute)
    return pieces;

  auto [type, cases] = field.detail.split(' ');
  if (field.kind == ManualField::Defined)
    return withName(draft, field.detail, value);
  if (field.kind == ManualField::Array && first.text == "[")
    return draft.make(" array<" + type + (value.size() > 2 ? ": " : "") +
                      draft.spell({value.begin + 1, value.end - 1}) + ">");
  if (std::optional<StringRef> number =
          valueInList(cases, first.text.trim('"')))
    return draft.make(" " + *number + " : " + type);
  if ((field.kind == ManualField::Number || field.kind == ManualField::Cases) &&
      draft[value.end - 1].kind == Token::Number)
    pieces.append(draft.make(" : " + type));
  return pieces;
}

class ClauseMover {
public:
  explicit ClauseMover(Respeller &respeller)
      : respeller(respeller), draft(respeller.draft),
        page(*respeller.changes.page) {}

  void moveClauses() {
    for (size_t at = 1; at < draft.size() && !draft.is(at, "loc");) {
      size_t end = draft[at].kind == Token::Word ? takeClause(at)
                   : draft.is(at, "<")           ? takeList(at)
                                                 : at;
      if (end == at) {
        checkKeyword(at);
        at = draft.skipTerm(at);
        continue;
      }
      // Such an attribute got its clause together with its words.
      const Row *cases = respeller.changes.find(Row::Cases, draft[at].text);
      respeller.addSign(cases ? cases->version : kStrictPropertiesVersion,
                        draft.rangeOf(at));
      at -= draft.is(at - 1, ",");
      draft.replace({at, end}, {});
      place = at;
    }
    addToDictionary(placeOfDictionary());
  }

  void moveProperties() {
    std::optional<size_t> opener = draft.properties();
    if (!opener)
      return;
    SmallVector<Span, 4> properties = draft.elementsOf(*opener);
    for (Span entry : llvm::reverse(properties)) {
      StringRef key = draft[entry.begin].text;
      if (page.field(key) || key.ends_with("SegmentSizes"))
        continue;
      const Row *row = respeller.changes.find(Row::Attribute, key);
      // Our parser may drop it, but only a newer printer puts it there.
      if (row)
        respeller.addSign(row->version, draft.rangeOf(entry.begin));
      if (row && respeller.version.allows(row->version)) {
        entries.insert(entries.begin(), draft.copy(entry));
        draft.removeElement(entry);
      } else if (!row && respeller.version.allows(MlirVersion::kOwn + 1) &&
                 guessesFor(key).empty()) {
        loseAttribute(key);
      }
    }
    if (!entries.empty() && draft.is(*opener + 1, "}"))
      draft.replace({*opener - 1, *opener + 3}, {});
    addToDictionary(draft.find(":").value_or(draft.size()));
  }

private:
  /// Returns the attribute of this name, be it ours or a newer one.
  std::optional<ManualField> attributeNamed(StringRef name) const {
    if (const ManualField *field = page.field(name))
      return *field;
    const Row *row = respeller.changes.find(Row::Attribute, name);
    if (!row)
      return std::nullopt;
    StringRef kind = row->meaning == Row::FastMath ? "#llvm.fastmath"
                                                   : row->how.split('<').first;
    return ManualField{
        name, kind.starts_with('#') ? ManualField::Defined : ManualField::Other,
        kind};
  }

  /// Returns the attribute that a clause sets, unless our parser knows the
  /// keyword, or may know it.
  std::optional<ManualField> attributeOfClause(StringRef keyword) const {
    bool isDeclared = !page.format.empty();
    for (const Row *row : respeller.changes.rows) {
      bool namesKeyword = row->kind == Row::Keyword || row->kind == Row::Clause;
      if (namesKeyword && row->how.split(' ').first == keyword)
        return attributeNamed(row->what);
      if (row->kind == Row::Attribute && areAlike(row->what, keyword))
        return page.format.contains(("`" + keyword + "`").str())
                   ? std::nullopt
                   : attributeNamed(row->what);
      isDeclared |= row->kind == Row::Keyword && row->what == "*";
    }
    for (const ManualField &field : page.fields)
      if (isDeclared &&
          (areAlike(field.name, keyword) ||
           (field.kind == ManualField::Defined &&
            field.detail.split('.').second == keyword)) &&
          !binds(page.format, field.name) &&
          !page.format.contains(("`" + keyword + "`").str()))
        return field;
    return std::nullopt;
  }

  /// `value` is empty for an attribute that is only named.
  void addEntry(const ManualField &field, size_t key, Span value) {
    Pieces entry = draft.is(key, field.name) ? draft.copy({key, key + 1})
                                             : draft.make(field.name);
    if (field.kind == ManualField::Unit && value) {
      if (draft.is(value.begin, "false"))
        return;
      if (draft.is(value.begin, "true"))
        value = {};
    }
    if (value) {
      entry.append(draft.make(" ="));
      entry.append(valueInDictionary(draft, field, value));
    }
    entries.push_back(std::move(entry));
  }

  /// These return the end of what they have taken, which is `at` for nothing.
  size_t takeClause(size_t at) {
    if (draft.is(at - 1, ":") || draft.is(at - 1, "->"))
      return at;
    std::optional<ManualField> field = attributeOfClause(draft[at].text);
    if (!field)
      return at;
    size_t next = at + 1, end = next;
    Span value;
    bool takesValue = field->kind != ManualField::Unit;
    if (draft.is(next, "=") && next + 1 < draft.size())
      value = {next + 1, end = draft.skipTerm(next + 1)};
    else if (draft.is(next, "(") && takesValue)
      value = {next + 1, (end = draft.skip(next)) - 1};
    else if (takesValue && ((draft.is(next, "<") && !draft[next].isSpaced) ||
                            draft[next].kind == Token::Number))
      value = {next, end = draft.skip(next)};
    bool mayBeBare = !takesValue || !page.field(field->name);
    if (value ? draft[value.begin].kind == Token::Value
              : end > next || !mayBeBare)
      return at;
    addEntry(*field, at, value);
    return end;
  }

  /// `<{...}>` is taken in custom form too, and was printed for a while.
  size_t takeProperties(size_t at) {
    size_t end = draft.skip(at);
    if (page.format.empty() || page.format.contains("prop-dict") ||
        draft.is(at - 1, "=") || draft.skip(at + 1) + 1 != end)
      return at;
    for (Span entry : draft.elementsOf(at + 1))
      if (entry && checkKey(entry.begin))
        entries.push_back(draft.copy(entry));
    return end;
  }

  size_t takeList(size_t at) {
    if (draft.is(at + 1, "{"))
      return takeProperties(at);
    SmallVector<Span, 4> elements = draft.elementsOf(at);
    bool isList = llvm::any_of(respeller.changes.rows, [](const Row *row) {
      return row->kind == Row::Clause && row->how == "<>";
    });
    for (Span element : elements) {
      bool isBare = element.size() == 1;
      if (draft[element.begin].kind != Token::Word ||
          (!isBare &&
           (element.size() < 3 || !draft.is(element.begin + 1, "="))))
        return at;
      std::optional<ManualField> field =
          attributeNamed(draft[element.begin].text);
      isList |= field && (!isBare || field->kind == ManualField::Unit);
    }
    size_t end = draft.skip(at);
    if (!isList || elements.empty() || !draft.is(end - 1, ">") ||
        draft.is(at - 1, "="))
      return at;

    for (Span element : elements)
      if (std::optional<ManualField> field = checkKey(element.begin))
        addEntry(*field, element.begin,
                 {std::min(element.begin + 2, element.end), element.end});
    return end;
  }

  /// A key that names no attribute is either misspelt or too new.
  std::optional<ManualField> checkKey(size_t at) {
    StringRef key = draft[at].text;
    if (std::optional<ManualField> field = attributeNamed(key))
      return field;
    if (SmallVector<StringRef> guesses = guessesFor(key); !guesses.empty())
      reportMisspelt(at, guesses);
    else
      loseAttribute(key);
    return std::nullopt;
  }

  /// A word that our format has no place for may be a misspelt keyword.
  void checkKeyword(size_t at) {
    StringRef word = draft[at].text;
    if (draft[at].kind != Token::Word || page.format.empty() ||
        page.format.contains("custom<") || draft.is(at - 1, "=") ||
        draft.find(":").value_or(at) < at ||
        page.format.contains(("`" + word + "`").str()) ||
        attributeOfClause(word))
      return;
    bool hasValue = draft.is(at + 1, "=") || draft.skipTerm(at) > at + 1;
    SmallVector<StringRef> keywords;
    for (const Row *row : respeller.changes.rows)
      if ((row->kind == Row::Keyword || row->kind == Row::Clause) &&
          llvm::isAlpha(row->how.front()))
        keywords.push_back(row->how.split(' ').first);
    for (const ManualField &field : page.fields) {
      // A bare word may be this attribute's value.
      if (!hasValue && field.kind != ManualField::Unit &&
          binds(page.format, field.name))
        return;
      // Only some ops keep the capitals of a name in its keyword.
      if (llvm::none_of(field.name, llvm::isUpper))
        keywords.push_back(field.name);
    }
    SmallVector<StringRef> guesses =
        nearestNames(word, keywords, [&](StringRef keyword) {
          return attributeOfClause(keyword).has_value();
        });
    if (!guesses.empty())
      reportMisspelt(at, guesses);
  }

  SmallVector<StringRef> guessesFor(StringRef key) const {
    SmallVector<StringRef> names(
        llvm::map_range(page.fields, std::mem_fn(&ManualField::name)));
    for (const Row *row : respeller.changes.rows)
      if (row->kind == Row::Attribute)
        names.push_back(row->what);
    SmallVector<StringRef> guesses = nearestNames(key, names);
    // LLVM IR has shorter words, such as `align`.
    for (StringRef name : names)
      if (guesses.empty() && name.starts_with(key))
        guesses.push_back(name);
    return guesses;
  }

  void reportMisspelt(size_t key, ArrayRef<StringRef> guesses) {
    respeller.reportMisspelt(key, "has no attribute", guesses);
  }

  void loseAttribute(StringRef key) {
    respeller.inexpressible =
        ("the attribute '" + key + "' of '" + draft.name() + "'").str();
  }

  /// Our format says what follows the dictionary.
  size_t placeOfDictionary() const {
    auto [before, after] = page.format.rsplit("attr-dict");
    after.consume_front("-with-keyword");
    if (entries.empty() || before.size() == page.format.size())
      return place;
    if (after.trim().empty())
      return draft.endOfSyntax();
    if (after.ltrim().starts_with("`:`"))
      return draft.find(":", place).value_or(place);
    // Clauses that our parser knows may be left.
    size_t at = place;
    while (draft.is(at + 1, "="))
      at = draft.skipTerm(at + 2);
    return at;
  }

  /// `at` is the place for a new dictionary.
  void addToDictionary(size_t at) {
    if (entries.empty())
      return;
    std::optional<size_t> opener = draft.find("{");
    if (!opener) {
      bool hasKeyword =
          !draft.isGeneric() && page.format.contains("attr-dict-with-keyword");
      draft.insert(at, draft.make(hasKeyword ? " attributes {}" : " {}"));
      opener = at + hasKeyword;
    }
    for (Pieces &entry : entries)
      draft.append(*opener, std::move(entry));
  }

  Respeller &respeller;
  OpDraft &draft;
  const ManualPage &page;
  SmallVector<Pieces, 2> entries;
  /// Where the last clause was.
  size_t place = 0;
};

} // namespace

bool mayHaveNewClauses(const ManualPage &page) {
  return !page.format.empty() &&
         llvm::any_of(page.fields, [&](const ManualField &field) {
           return !binds(page.format, field.name);
         });
}

void respellClauses(Respeller &respeller) {
  ClauseMover(respeller).moveClauses();
}

void respellProperties(Respeller &respeller) {
  ClauseMover(respeller).moveProperties();
}

} // namespace llvmlsp
