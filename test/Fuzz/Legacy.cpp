#include "Fuzz.h"
#include "Versions/Rewrite.h"

void llvmlsp::fuzz(StringRef input) {
  std::vector<Rewrite> rewrites = findRewrites(input);
  for (const Rewrite &rewrite : rewrites)
    requireWithin(rewrite.range, input);
  for (const TextEdit &edit : editsOf(rewrites))
    requireWithin(edit.range, input);
}
