#include "Fuzz.h"
#include "Versions/Refusals.h"
#include "Versions/Respell.h"

void llvmlsp::fuzz(StringRef input) {
  std::vector<Rewrite> rewrites = findRewrites(input);
  for (const Rewrite &rewrite : rewrites)
    requireWithin(rewrite.range, input);
  for (const TextEdit &edit : editsOf(rewrites))
    requireWithin(edit.range, input);

  Range all = Range::sized(0, input.size());
  for (const TextEdit &edit : respell(input, all, {}).edits())
    requireWithin(edit.range, input);
  for (const Finding &refusal : findRefusals(input, all, /*version=*/24))
    requireWithin(refusal.range, input);
}
