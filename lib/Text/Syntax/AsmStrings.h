// The two strings of an inline asm statement. Ranges are into a string's value;
// `QuotedString` leads from there to the source. Any bytes at all are accepted.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct WrittenConstraint {
  Range range;
  /// As far as its modifiers tell.
  bool takesOperand = false;
};

/// One for each comma-separated part.
std::vector<WrittenConstraint> splitConstraints(StringRef text);

/// Something in a template that starts with `$`.
struct Placeholder {
  enum Kind : uint8_t {
    Operand, // $0, ${0}, ${0:k}
    Dollar,  // $$
    Variant, // $( $| $)
    Special, // ${:uid}
    Malformed,
  };

  Range range;
  Kind kind = Malformed;
  /// For an operand: which, and its modifier or 0.
  unsigned index = 0;
  char modifier = 0;
};

std::vector<Placeholder> parsePlaceholders(StringRef text);

bool isAsmWordChar(char c);
/// The mnemonics, directives, registers and symbols of some assembly.
SmallVector<StringRef> wordsOfAsm(StringRef text);
/// Whether the word is such as `1b` or `2f`.
bool isNumberedLabelUse(StringRef word);
/// The symbols, macros and names for registers that it defines.
std::vector<std::string> definitionsInAsm(StringRef text);

} // namespace llvmlsp
