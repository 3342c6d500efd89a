#include "Project/SettingTable.h"

#include "Base/MlirVersion.h"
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
  constexpr unsigned kLastVersion = 99;
  if (unsigned number = 0;
      kind == SettingKind::Version && !word.empty() &&
      (word.getAsInteger(10, number) || number < MlirVersion::kOldest ||
       number > kLastVersion))
    return ("expected the major version of MLIR, from " +
            Twine(MlirVersion::kOldest) + " up, and not '" + word + "'")
        .str();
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
