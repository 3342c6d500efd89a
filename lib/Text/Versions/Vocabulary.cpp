#include "Versions/Vocabulary.h"

#include "Base/MlirVersion.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;

constexpr StringRef kInList = "<>";

StringRef keywordOf(const Row &row) { return row.how.split(' ').first; }

bool hasSigil(StringRef name) {
  return name.starts_with('#') || name.starts_with('!');
}

} // namespace

bool Vocabulary::has(const Row &row) const {
  return MlirVersion{version}.allows(row.version);
}

SmallVector<const Row *> Vocabulary::rowsOf(StringRef op,
                                            Row::Kind kind) const {
  SmallVector<const Row *> rows;
  for (const Row *row :
       hasSigil(op) ? changesOfToken(op) : ArrayRef(changesOfOp(op).rows))
    if (row->kind == kind && has(*row))
      rows.push_back(row);
  return rows;
}

std::vector<std::string> Vocabulary::addedNames(StringRef prefix) const {
  std::vector<std::string> names;
  for (const Row &row : changeTable())
    if (row.kind == Row::Spelling && has(row) && !row.what.starts_with(" ="))
      for (std::string &name : namesOf(row))
        if (name.starts_with(prefix) && hasSigil(name) == hasSigil(prefix) &&
            StringRef(name).contains('.') && !name.ends_with('*') &&
            !manualPage(name) && !refuses(name))
          names.push_back(std::move(name));
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());
  return names;
}

bool Vocabulary::refuses(StringRef name) const {
  return llvm::any_of(rowsOf(name, Row::Refusal), [](const Row *row) {
    return row->what.empty() && !row->isGeneric && !row->how.starts_with('*');
  });
}

SmallVector<StringRef> Vocabulary::addedAttributes(StringRef op,
                                                   bool isGeneric) const {
  // An op with a declared format then has its own attributes in clauses.
  const ManualPage *page = manualPage(op);
  if (version >= kStrictPropertiesVersion && !isGeneric &&
      (!page || !page->format.empty()))
    return {};
  SmallVector<StringRef> names;
  for (const Row *row : rowsOf(op, Row::Attribute))
    if (row->meaning != Row::Parameter)
      names.push_back(row->what);
  return names;
}

SmallVector<StringRef> Vocabulary::movedAttributes(StringRef op) const {
  return llvm::to_vector(
      llvm::map_range(rowsOf(op, Row::Clause), std::mem_fn(&Row::what)));
}

SmallVector<StringRef> Vocabulary::listKeys(StringRef op) const {
  SmallVector<StringRef> keys;
  for (const Row *row : rowsOf(op, Row::Clause))
    if (row->how == kInList)
      keys.push_back(row->what);
  return keys;
}

SmallVector<StringRef> Vocabulary::clauseKeywords(StringRef op) const {
  SmallVector<StringRef> keywords;
  for (Row::Kind kind : {Row::Clause, Row::Keyword})
    for (const Row *row : rowsOf(op, kind))
      if (row->how != kInList && row->what != "*")
        keywords.push_back(keywordOf(*row));
  return keywords;
}

StringRef Vocabulary::attributeSetBy(StringRef op, StringRef word) const {
  for (Row::Kind kind : {Row::Clause, Row::Keyword})
    for (const Row *row : rowsOf(op, kind))
      if (word == (row->how == kInList ? row->what : keywordOf(*row)))
        return row->what;
  return "";
}

SmallVector<StringRef> Vocabulary::operandWords(StringRef op,
                                                size_t position) const {
  SmallVector<StringRef> words;
  for (const Row *row : rowsOf(op, Row::Operands)) {
    SmallVector<StringRef> operands(llvm::split(row->what, ", "));
    if (position < operands.size())
      words.append(wordsOfSet(operands[position].split(':').second));
  }
  return words;
}

} // namespace llvmlsp
