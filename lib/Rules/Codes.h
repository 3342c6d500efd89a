#pragma once

#include "lib/Source/Finding.h"

namespace llvmlsp {

enum class Code : uint8_t {
#define CODE(Name, spelling, severity) Name,
#include "lib/Rules/Codes.def"
};

enum class Severity : uint8_t { Error, Warning, Information, Hint };

StringRef spellingOf(Code code);
Severity severityOf(Code code);
std::optional<Code> parseCode(StringRef spelling);
/// Every code's spelling, in the order of `Code`.
ArrayRef<StringRef> codeSpellings();

} // namespace llvmlsp
