#include "Findings/Codes.h"

namespace llvmlsp {

constexpr StringRef kSpellings[] = {
#define CODE(Name, spelling, severity) spelling,
#include "Findings/Codes.def"
};

constexpr Severity kSeverities[] = {
#define CODE(Name, spelling, severity) Severity::severity,
#include "Findings/Codes.def"
};

ArrayRef<StringRef> codeSpellings() { return kSpellings; }

StringRef spellingOf(Code code) {
  return kSpellings[static_cast<size_t>(code)];
}

Severity severityOf(Code code) {
  return kSeverities[static_cast<size_t>(code)];
}

std::optional<Code> parseCode(StringRef spelling) {
  const StringRef *found = llvm::find(kSpellings, spelling);
  if (found == std::end(kSpellings))
    return std::nullopt;
  return static_cast<Code>(found - std::begin(kSpellings));
}

} // namespace llvmlsp
