#include "lib/Rules/Backend/Findings.h"
#include "lib/Rules/Feature/FeatureList.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// Empty if the site has no place for it.
static std::vector<TextEdit> editsFor(const Remedy &remedy,
                                      const TargetSite &site) {
  std::vector<TextEdit> edits;
  SmallVector<std::string> entries;
  if (!remedy.cpu.empty() && site.cpu.text.empty())
    entries.push_back("target_cpu = " + quote(remedy.cpu));
  else if (!remedy.cpu.empty())
    edits.push_back({Range::sized(site.cpu.offset, site.cpu.text.size()),
                     quote(remedy.cpu)});

  if (!remedy.flags.empty() && site.features.text.empty()) {
    entries.push_back("target_features = " +
                      spellFeaturesAttribute(remedy.flags));
  } else if (!remedy.flags.empty()) {
    std::vector<Token> tokens = tokenize(
        site.features.text, Range::sized(0, site.features.text.size()));
    for (TextEdit &edit :
         FeatureList(Syntax(tokens)).addition(remedy.flags, remedy.undone))
      edits.push_back(
          {edit.range.shifted(site.features.offset), std::move(edit.text)});
  }

  if (entries.empty())
    return edits;
  if (!site.slot)
    return {};
  edits.push_back(site.slot->insert(llvm::join(entries, ", ")));
  return edits;
}

Finding missingFeature(Range range, const Twine &subject, const Remedy &remedy,
                       const TargetSite &site) {
  SmallVector<std::string> parts;
  if (!remedy.cpu.empty())
    parts.push_back("the CPU '" + remedy.cpu + "'");
  for (const std::string &flag : remedy.flags)
    parts.push_back("'" + flag + "'");
  std::string needs = llvm::join(parts, " and ");

  Finding finding = {
      Code::FeatureMissing, range,
      (subject + " needs " + needs +
       (remedy.cpu.empty() ? "" : ", or a later one that has it") +
       "; LLVM's backend fails on it unless the function or the compiler's "
       "options give that")
          .str()};
  finding.op = site.op;
  // Which machines the code may run on is the user's decision.
  if (std::vector<TextEdit> edits = editsFor(remedy, site); !edits.empty())
    finding.offer("Give the function " + needs, std::move(edits));
  return finding;
}

} // namespace llvmlsp
