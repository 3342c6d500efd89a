// The input is the source of a string, as a template and as constraints.
#include "Asm/Constraints.h"
#include "Fuzz.h"
#include "Syntax/QuotedString.h"

void llvmlsp::fuzz(StringRef input) {
  std::string source = '"' + input.str();
  QuotedString string(Lexer(source).next());
  auto check = [&](Range range) {
    requireWithin(range, string.value());
    requireWithin(string.sourceOf(range), source);
  };
  for (const Constraint &constraint : parseConstraints(string.value())) {
    check(constraint.range);
    describeConstraint(constraint, "x86_64");
  }
  for (const Placeholder &placeholder : parsePlaceholders(string.value()))
    check(placeholder.range);
}
