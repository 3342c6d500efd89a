#include "Findings/UnknownDialects.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

constexpr StringRef kConsequence =
    "' is not registered, so its ops, types and attributes are not checked; "
    "the ops around and inside them are";

std::string unknownDialectMessage(StringRef dialect) {
  return ("dialect '" + dialect + kConsequence).str();
}

std::string unknownExtensionMessage(StringRef dialect) {
  return "an extension of " + unknownDialectMessage(dialect);
}

void UnknownDialects::add(const Finding &finding) {
  assert(finding.code == Code::UnknownDialect);
  StringRef name =
      StringRef(finding.message).split('\'').second.split('\'').first;
  (finding.message == unknownExtensionMessage(name) ? extended : dialects)
      .insert(name.str());
}

std::string UnknownDialects::sentence() const {
  std::vector<std::string> names(dialects.begin(), dialects.end());
  for (const std::string &dialect : extended)
    names.push_back("extensions of " + dialect);
  if (names.empty())
    return "";
  return "these dialects are not registered, so their ops, types and "
         "attributes are not checked: " +
         llvm::join(names, ", ");
}

} // namespace llvmlsp
