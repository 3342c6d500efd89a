#include "Versions/ChangeTable.h"

#include "Base/MlirVersion.h"
#include "Base/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

using Row = VersionChange;

Row patternRow(Row::Kind kind, unsigned version, StringRef pattern,
               StringRef replacement) {
  bool isGeneric = pattern.starts_with('"');
  StringRef first = pattern.take_front(pattern.find_first_of(" (<"));
  return {kind,        version,   first.trim('"'), pattern.substr(first.size()),
          replacement, Row::None, isGeneric};
}

bool isAboutOps(const Row &row) {
  return llvm::isAlpha(row.subject.front()) && row.subject.contains('.');
}

void expandBraces(const std::string &glob, std::vector<std::string> &names) {
  size_t open = glob.find('{'), close = glob.find('}');
  if (open == std::string::npos)
    return names.push_back(glob);
  for (StringRef each :
       llvm::split(StringRef(glob).slice(open + 1, close), ','))
    expandBraces(glob.substr(0, open) + each.str() + glob.substr(close + 1),
                 names);
}

/// The rows by the names of their subjects.
struct RowIndex {
  RowIndex() {
    for (const Row &row : changeTable())
      for (const std::string &name : namesOf(row)) {
        if (name.ends_with('*'))
          byPrefix.emplace_back(name.substr(0, name.size() - 1), &row);
        else
          (isAboutOps(row) ? byOp : byToken)[name].push_back(&row);
      }
    for (const auto &[name, rows] : byOp)
      if (rows.front()->version > MlirVersion::kOwn && !manualPage(name))
        newerOps.push_back(name);
    llvm::sort(newerOps);
  }

  llvm::StringMap<std::vector<const Row *>> byOp, byToken;
  std::vector<std::pair<std::string, const Row *>> byPrefix;
  std::vector<StringRef> newerOps;
};

const RowIndex &rowIndex() {
  static const RowIndex index;
  return index;
}

} // namespace

ArrayRef<VersionChange> changeTable() {
  static const Row kRows[] = {
#define SPELLING(...) patternRow(Row::Spelling, __VA_ARGS__),
#define QUIET_SPELLING(...) patternRow(Row::QuietSpelling, __VA_ARGS__),
#define REFUSAL(...) patternRow(Row::Refusal, __VA_ARGS__),
#define OPERANDS(...) {Row::Operands, __VA_ARGS__},
#define CASES(...) {Row::Cases, __VA_ARGS__},
#define INTRINSIC(...) {Row::Intrinsic, __VA_ARGS__},
#define CLAUSE(...) {Row::Clause, __VA_ARGS__},
#define KEYWORD(...) {Row::Keyword, __VA_ARGS__},
#define ATTRIBUTE(version, ops, name, meaning, argument)                       \
  {Row::Attribute, version, ops, name, argument, Row::meaning},
#define FIELD(...) {Row::Field, __VA_ARGS__},
#define DEFAULT(...) {Row::Default, __VA_ARGS__},
#define QUIET_DEFAULT(...) {Row::QuietDefault, __VA_ARGS__},
#define IGNORED(...) {Row::Ignored, __VA_ARGS__},
#include "Versions/Changes.def"
  };
  return kRows;
}

std::vector<std::string> namesOf(const VersionChange &row) {
  std::vector<std::string> names;
  expandBraces(row.subject.str(), names);
  return names;
}

StringRef wildcardOf(const VersionChange &row, StringRef name) {
  return name.substr(row.subject.find_first_of("{*"));
}

const VersionChange *OpChanges::find(Row::Kind kind, StringRef what) const {
  auto found = llvm::find_if(rows, [&](const Row *row) {
    return row->kind == kind && row->what == what;
  });
  return found == rows.end() ? nullptr : *found;
}

const OpChanges &changesOfOp(StringRef name) {
  thread_local llvm::StringMap<OpChanges> known;
  auto [entry, isNew] = known.try_emplace(name);
  OpChanges &changes = entry->second;
  if (!isNew)
    return changes;
  changes = {manualPage(name), rowIndex().byOp.lookup(name)};
  for (const auto &[prefix, row] : rowIndex().byPrefix)
    if (name.starts_with(prefix))
      changes.rows.push_back(row);
  // Their addresses give the order of the table.
  llvm::sort(changes.rows);
  return changes;
}

ArrayRef<const VersionChange *> changesOfToken(StringRef token) {
  auto found = rowIndex().byToken.find(token);
  if (found == rowIndex().byToken.end())
    return {};
  return found->second;
}

ArrayRef<StringRef> newerOps() { return rowIndex().newerOps; }

SmallVector<StringRef> nearestNewerOps(StringRef name) {
  StringRef dialect = name.take_front(name.find('.') + 1);
  SmallVector<StringRef> candidates;
  for (StringRef op : newerOps())
    if (op.consume_front(dialect))
      candidates.push_back(op);
  SmallVector<StringRef> guesses;
  for (StringRef rest : nearestNames(name.substr(dialect.size()), candidates))
    guesses.emplace_back(rest.data() - dialect.size(),
                         dialect.size() + rest.size());
  return guesses;
}

std::optional<StringRef> valueInList(StringRef list, StringRef word) {
  for (StringRef each : llvm::split(list, ' '))
    if (each.consume_front(word) && each.consume_front("="))
      return each;
  return std::nullopt;
}

static StringRef listOfSet(StringRef set) {
  static constexpr std::pair<StringRef, StringRef> kSets[] = {
#define WORDS(name, list) {name, list},
#include "Versions/Changes.def"
  };
  for (auto [name, list] : kSets)
    if (name == set)
      return list;
  return "";
}

SmallVector<StringRef> wordsOfSet(StringRef set) {
  SmallVector<StringRef> words;
  for (StringRef entry : llvm::split(listOfSet(set), ' '))
    if (StringRef word = entry.split('=').first;
        !word.empty() && !word.ends_with("<>"))
      words.push_back(word);
  return words;
}

std::optional<StringRef> valueOfWord(StringRef set, StringRef word) {
  return valueInList(listOfSet(set), word);
}

} // namespace llvmlsp
