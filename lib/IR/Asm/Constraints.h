
// Inline asm's constraints, as LLVM's parser reads them. Any bytes at all are
// accepted.
#pragma once

#include "Syntax/AsmStrings.h"

namespace llvmlsp {

struct Constraint {
  enum Kind : uint8_t { Output, Input, Clobber, Label };

  Range range;
  Kind kind = Input;
  bool isIndirect = false;
  bool isEarlyClobber = false;
  bool isCommutative = false;
  /// The constraint's codes, such as `r`, `{ax}` or `0`, from all of its
  /// alternatives.
  std::vector<std::string> codes = {};
  /// Why LLVM refuses or misreads the constraint. If this is set, the fields
  /// above are only a guess.
  std::string fault = {};
  /// What the faulty text should be, where that is obvious.
  std::optional<std::string> correction = {};

  /// Returns the `ax` of `~{ax}`.
  StringRef clobberName() const {
    return codes.empty() ? "" : StringRef(codes.front()).trim("{}");
  }
  bool takesOperand() const {
    return kind == Input || (kind == Output && isIndirect);
  }
  bool givesResult() const { return kind == Output && !isIndirect; }
};

/// Returns one constraint for each comma-separated part, faulty or not. `$N`
/// names the Nth.
std::vector<Constraint> parseConstraints(StringRef text);

/// Returns a phrase such as "output in a general register". `triple` may be
/// empty.
std::string describeConstraint(const Constraint &constraint, StringRef triple);

} // namespace llvmlsp
