// Where a check goes in the test, and how its line looks.
#pragma once

#include "CheckLines/Update/EditedTest.h"
#include "Lit/Checks.h"

namespace llvmlsp {

/// What a line has around a check's directive.
struct CheckLayout {
  /// Such as `  // `.
  std::string lead;
  /// From the start of the line to the pattern.
  size_t width = 0;
  /// Directives are aligned on their colons, by blanks after the `//`.
  size_t colon = 0;

  /// Returns the layout of a new block of checks above the code at `offset`.
  static CheckLayout above(StringRef test, Offset offset, StringRef prefix);
  /// Returns the layout of a check that is to look like `check`.
  static CheckLayout beside(StringRef test, const CheckDirective &check);

  /// Returns the line up to its pattern. `name` is such as `CHECK-NEXT`.
  std::string start(StringRef name) const;
};

/// Returns the offset of the line above which the checks for the code at
/// `offset` go. An `expected-error @below` stays with that code.
Offset placeAboveCode(StringRef test, Offset offset);
/// Returns the offset of the line after the one that holds `offset`.
Offset placeBelowLine(StringRef test, Offset offset);

/// Returns the change that gives a check another name, and so another pattern.
LineChange replaceCheck(StringRef test, const CheckDirective &check,
                        StringRef name, StringRef pattern, uint32_t owner);
/// Returns the change that removes a check, but no code or comment on its line.
LineChange removeCheck(StringRef test, const CheckDirective &check,
                       uint32_t owner);

} // namespace llvmlsp
