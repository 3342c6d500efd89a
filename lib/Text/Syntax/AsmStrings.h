// The two strings of an inline asm statement. Ranges are into a string's value;
// `QuotedString` leads from there to the source. Any bytes at all are accepted.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct WrittenConstraint {
  Range range;
  /// Whether the constraint takes an operand, as far as its modifiers tell.
  bool takesOperand = false;
};

/// Returns one constraint for each comma-separated part.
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
  /// For an operand, its number, and its modifier or 0.
  unsigned index = 0;
  char modifier = 0;
};

std::vector<Placeholder> parsePlaceholders(StringRef text);

bool isAsmWordChar(char c);
/// Returns the mnemonics, directives, registers and symbols of some assembly.
SmallVector<StringRef> wordsOfAsm(StringRef text);
/// Whether the word refers to a numbered label, as `1b` and `2f` do.
bool isNumberedLabelUse(StringRef word);
/// Returns the symbols, macros and register aliases that the assembly defines.
std::vector<std::string> definitionsInAsm(StringRef text);

} // namespace llvmlsp
