#include "Parse/SliceRespelling.h"

#include "Parse/ContextThreads.h"
#include "Parse/NewerOps.h"
#include "Parse/Toolchain.h"

namespace llvmlsp {

SliceRespelling::SliceRespelling(const Slice &slice, Toolchain &toolchain,
                                 MlirVersion version)
    : version(version), slice(slice), toolchain(toolchain) {
  if (mustRespell(slice.text, version))
    look();
}

Respelling SliceRespelling::respellAll() const {
  Range all = Range::sized(0, slice.text.size());
  SmallVector<Offset> cuts = ParsedSlice::guessCuts(slice.text);
  if (cuts.empty() || version.isOlder())
    return respell(slice.text, all, version);

  cuts.insert(cuts.begin(), 0);
  cuts.push_back(all.end);
  std::vector<Respelling> parts(cuts.size() - 1);
  ContextThreads(toolchain.context()).forEach(parts.size(), [&](size_t part) {
    parts[part] = respell(slice.text, {cuts[part], cuts[part + 1]}, version);
  });
  Respelling joined;
  for (Respelling &part : parts)
    joined.append(std::move(part));
  return joined.hasLostAlias ? respell(slice.text, all, version) : joined;
}

bool SliceRespelling::look() {
  if (std::exchange(hasLooked, true))
    return false;
  found = respellAll();
  found.confirm(version);
  return !found.rewrites.empty();
}

void SliceRespelling::adapt(ParsedSlice &parsed) {
  if (!version.isNewer())
    return;
  NewerOps ops = adaptNewerOps(parsed.root(), version);
  for (mlir::Operation *call : ops.callsOfAliases)
    found.signs.push_back({kCallsAliasesVersion, parsed.nameRange(call)});
  for (auto &[op, what] : ops.inexpressible)
    found.rewrites.push_back(
        {parsed.nameRange(parsed.replaceByStandIn(op)), std::move(what)});

  llvm::DenseMap<Offset, StringRef> missing;
  for (const Rewrite &rewrite : found.inexpressible())
    missing[rewrite.range.begin] = rewrite.message;
  if (!missing.empty())
    parsed.markGaps(missing);
}

} // namespace llvmlsp
