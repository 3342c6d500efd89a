#include "Versions/PlainLines.h"

#include "Base/MlirVersion.h"
#include "Base/Search.h"
#include "Versions/ChangeTable.h"
#include "Versions/Respeller.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace llvmlsp {
namespace {

bool isNewer(const VersionChange *row) {
  return row->version > MlirVersion::kOwn &&
         row->kind != VersionChange::Refusal;
}

/// Any op may have these.
bool namesNewerType(StringRef text) {
  return findWord(text, "token") != StringRef::npos ||
         llvm::any_of(changeTable(), [&](const VersionChange &row) {
           return isNewer(&row) && row.subject.starts_with('!') &&
                  findWord(text, row.subject.split('{').first) !=
                      StringRef::npos;
         });
}

/// Whether the op can have changed only in a list, a dictionary or an
/// attribute.
bool isPlainOp(StringRef name) {
  const OpChanges &changes = changesOfOp(name);
  return changes.page && llvm::none_of(changes.rows, isNewer) &&
         !mayHaveNewClauses(*changes.page);
}

/// Returns what follows `%name = ` or `#name = `, or nothing for another line.
StringRef definedBy(StringRef line) {
  auto [name, rest] = line.split(' ');
  return (name.starts_with('%') || name.starts_with('#')) &&
                 rest.consume_front("= ")
             ? rest
             : "";
}

bool hasNoAttributes(StringRef op) {
  StringRef beforeLocation = op.take_front(findWord(op, " loc("));
  return !op.contains('=') && !op.contains('{') && !op.contains('}') &&
         !beforeLocation.contains('#') &&
         findWord(beforeLocation, " <") == StringRef::npos;
}

} // namespace

void blankPlainLines(std::string &text) {
  if (namesNewerType(text))
    return;
  llvm::StringMap<bool> isPlainByName;
  auto isPlain = [&](StringRef value) {
    if (value.starts_with("loc("))
      return !value.contains('=');
    StringRef name = value.split(' ').first.split('(').first;
    auto [known, isNew] = isPlainByName.try_emplace(name);
    if (isNew)
      known->second = isPlainOp(name);
    return known->second && hasNoAttributes(value);
  };

  // The last line of a run stays: its op may go on, and a respelling may add
  // ops after it.
  StringRef previous;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.ltrim(' ');
    StringRef value = definedBy(line);
    if (value.empty() || !isPlain(value))
      line = {};
    else if (!previous.empty())
      std::fill_n(&text[previous.data() - text.data()], previous.size(), ' ');
    previous = line;
  }
}

} // namespace llvmlsp
