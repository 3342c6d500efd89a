#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

enum class Code : uint8_t {
#define CODE(Name, spelling, severity) Name,
#include "Findings/Codes.def"
};

enum class Severity : uint8_t { Error, Warning, Information, Hint };

StringRef spellingOf(Code code);
Severity severityOf(Code code);
std::optional<Code> parseCode(StringRef spelling);
/// Returns every code's spelling, in the order of `Code`.
ArrayRef<StringRef> codeSpellings();

} // namespace llvmlsp
