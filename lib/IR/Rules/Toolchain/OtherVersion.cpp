#include "Rules/Toolchain/OtherVersion.h"

#include "Findings/UnknownDialects.h"
#include "Versions/Refusals.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

static std::string describeTooNew(VersionSign sign, MlirVersion version) {
  return llvm::formatv(
      "this is spelt as MLIR {0} spells it, but the file is for MLIR {1}",
      sign.version, version.stated);
}

bool failForVersion(Reporter &reporter, const SliceRespelling &respelling) {
  for (VersionSign sign : respelling.found.signs)
    if (!respelling.version.allows(sign.version)) {
      reporter.fail(Code::Syntax, sign.range,
                    describeTooNew(sign, respelling.version));
      return true;
    }
  if (respelling.found.mistakes.empty())
    return false;
  const Finding &first = respelling.found.mistakes.front();
  reporter.fail(first.code, first.range, first.message);
  return true;
}

void reportOtherVersion(Reporter &reporter, const SliceRespelling &respelling) {
  const Slice &slice = reporter.slice;
  MlirVersion version = respelling.version;
  auto itemAt = [&](Range range) -> ItemReport & {
    reporter.enter(slice.segmentIndexAt(range.begin));
    return reporter.item();
  };

  for (VersionSign sign : respelling.found.signs) {
    ItemReport &item = itemAt(sign.range);
    if (!version.allows(sign.version))
      reporter.report(Code::Syntax, sign.range, describeTooNew(sign, version));
    else if (!version.stated &&
             (!item.versionSign || sign.version > item.versionSign->version))
      item.versionSign = sign;
  }
  for (const Finding &warning : respelling.found.warnings)
    itemAt(warning.range).findings.push_back(warning);
  for (const Finding &mistake : respelling.found.mistakes)
    itemAt(mistake.range).findings.push_back(mistake);
  for (const Rewrite &rewrite : respelling.found.inexpressible())
    itemAt(rewrite.range)
        .findings.push_back({Code::UnknownDialect, rewrite.range,
                             inexpressibleMessage(rewrite.message)});

  if (version.stated)
    for (const Segment &segment : slice.segments)
      if (segment.role == Segment::Subject || segment.role == Segment::Alias)
        for (Finding &refusal :
             findRefusals(slice.text, segment.range, version.stated))
          itemAt(refusal.range).findings.push_back(std::move(refusal));
}

} // namespace llvmlsp
