#include "lib/Rules/Asm/AsmText.h"
#include "test/Fuzz/Fuzz.h"

void llvmlsp::fuzz(StringRef input) {
  for (const Constraint &constraint : parseConstraints(input)) {
    requireWithin(constraint.range, input);
    describeConstraint(constraint, "x86_64");
  }
  for (const Placeholder &placeholder : parsePlaceholders(input))
    requireWithin(placeholder.range, input);
}
