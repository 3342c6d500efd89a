#include "Workspace/Configuration.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

void assign(std::string &field, const SettingWords &words) {
  field = llvm::join(words, ",");
}
void assign(bool &field, const SettingWords &words) {
  field = words == SettingWords{"true"};
}
void assign(unsigned &field, const SettingWords &words) {
  if (words.empty() || !llvm::to_integer(words.front(), field, 10))
    field = 0;
}
void assign(std::vector<std::string> &field, const SettingWords &words) {
  field = words;
}

SettingWords wordsIn(const std::string &field) {
  return SettingWords(field.empty() ? 0 : 1, field);
}
SettingWords wordsIn(bool field) { return SettingWords(field ? 1 : 0, "true"); }
SettingWords wordsIn(unsigned field) {
  return SettingWords(field ? 1 : 0, std::to_string(field));
}
SettingWords wordsIn(const std::vector<std::string> &field) { return field; }

/// Calls `visit` with the field of `configuration` that holds a setting.
void visitField(auto &configuration, const SettingRow &row, auto visit) {
#define SETTING(kind, field, rowKey, ...)                                      \
  if (row.key == (rowKey))                                                     \
    return visit(configuration.settings.field);
#include "Base/Settings.def"
  llvm_unreachable("the row is not one of the table's");
}

} // namespace

void Configuration::set(const SettingRow &row, const SettingWords &words) {
  assert(llvm::none_of(
      words, [&](StringRef word) { return row.faultIn(word).has_value(); }));
  SettingWords all = row.kind == SettingKind::Codes ? get(row) : SettingWords();
  llvm::append_range(all, words);
  visitField(*this, row, [&](auto &field) { assign(field, all); });
}

SettingWords Configuration::get(const SettingRow &row) const {
  SettingWords words;
  visitField(*this, row, [&](const auto &field) { words = wordsIn(field); });
  return words;
}

} // namespace llvmlsp
