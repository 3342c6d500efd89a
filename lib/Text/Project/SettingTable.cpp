#include "Project/SettingTable.h"

#include "Base/Spelling.h"
#include "Findings/Codes.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

ArrayRef<SettingRow> settingTable() {
  static constexpr SettingRow kRows[] = {
#define SETTING(kind, field, key, option, value, help, details)                \
  {SettingKind::kind, key, option, value, help},
#include "Base/Settings.def"
  };
  return kRows;
}

std::string describeUnknown(StringRef noun, StringRef name,
                            ArrayRef<StringRef> known) {
  return ("there is no " + noun + " '" + name + "'" +
          didYouMean(nearestNames(name, known)))
      .str();
}

std::optional<std::string> SettingRow::faultIn(StringRef word) const {
  if (kind == SettingKind::Codes && !parseCode(word))
    return describeUnknown("rule", word, codeSpellings());
  if (kind != SettingKind::Flag &&
      (kind != SettingKind::Choice || word.empty()))
    return std::nullopt;
  SmallVector<StringRef> choices;
  (kind == SettingKind::Flag ? "true|false" : valueName).split(choices, '|');
  if (llvm::is_contained(choices, word))
    return std::nullopt;
  return "expected '" + llvm::join(choices, "' or '") + "', and not '" +
         word.str() + "'";
}

} // namespace llvmlsp
