#include "Queries/Answers.h"
#include "Queries/MakeReady.h"
#include "Translate/Emit.h"

#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

static Translated translateOnce(TranslateQuery &query, Toolchain &toolchain) {
  Listing listing;
  Translated result =
      withReadyModule(query, toolchain, [&](ReadyModule &ready) {
        return emit(ready, query.output).moveInto(listing);
      });
  result.listing = std::move(listing);
  return result;
}

static Translated translateSlice(TranslateQuery &query, Toolchain &toolchain) {
  Translated result = translateOnce(query, toolchain);
  std::optional<TranslateError> &error = result.status.error;
  if (!error || error->reason != TranslateError::Backend ||
      query.plan.goal == Plan::Preview || !query.seeksCulprit)
    return result;
  // Only a preview has a source map, which costs time.
  llvm::SaveAndRestore traced(query.plan,
                              {Plan::Preview, Plan::None, Plan::Verdict});
  if (std::optional<TranslateError> placed =
          translateOnce(query, toolchain).status.error;
      placed && placed->reason == TranslateError::Backend)
    error->range = placed->range;
  return result;
}

Translated answer(TranslateQuery query, Toolchain &toolchain) {
  Translated whole = translateSlice(query, toolchain);
  if (!whole.status.error || query.chunks.size() < 2)
    return whole;

  Translated joined;
  std::string text = std::move(query.slice.text);
  for (Range chunk : query.chunks) {
    query.slice = Slice::whole(chunk.in(text).str());
    Translated part = translateSlice(query, toolchain);
    part.status.shift(chunk.begin);
    if (part.status.error)
      return part;
    joined.listing.text +=
        (chunk.begin > 0 ? "// -----\n" : "") + part.listing.text;
    llvm::append_range(joined.status.notes, part.status.notes);
    llvm::append_range(joined.status.omissions, part.status.omissions);
  }
  return joined;
}

} // namespace llvmlsp
