#include "Findings/FeatureMissing.h"

#include "Syntax/FeatureList.h"
#include "Syntax/QuotedString.h"
#include "Syntax/SyntaxTree.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

/// Returns no edits if the site has no place for the remedy.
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
    std::vector<std::string> flags = site.inheritedFeatures;
    std::erase_if(flags, [&](const std::string &flag) {
      return llvm::is_contained(remedy.undone, flag);
    });
    llvm::append_range(flags, remedy.flags);
    entries.push_back("target_features = " + spellFeaturesAttribute(flags));
  } else if (!remedy.flags.empty()) {
    SyntaxTree list(site.features.text, site.features.offset);
    llvm::append_range(
        edits, FeatureList(list.all()).addition(remedy.flags, remedy.undone));
  }

  if (entries.empty())
    return edits;
  if (!site.slot)
    return {};
  edits.push_back(site.slot->of(llvm::join(entries, ", ")));
  return edits;
}

Finding missingFeature(Range range, const Twine &subject, const Remedy &remedy,
                       const TargetSite &site, StringRef consequence) {
  SmallVector<std::string> parts;
  if (!remedy.cpu.empty())
    parts.push_back("the CPU '" + remedy.cpu + "'");
  for (const std::string &flag : remedy.flags)
    parts.push_back("'" + flag + "'");
  std::string needs = llvm::join(parts, " and ");

  if (remedy.isOtherHardware)
    return {Code::FeatureMissing, range,
            (subject +
             " is neither on this GPU nor on a later one of its "
             "family, though '" +
             remedy.cpu +
             "' has it; LLVM's backend fails on it, so do without it")
                .str()};
  Finding finding = {
      Code::FeatureMissing, range,
      (subject + " needs " + needs +
       (remedy.cpu.empty() ? "" : ", or a later one that has it") + "; " +
       consequence)
          .str()};
  finding.op = site.op;
  // Which machines the code may run on is the user's decision.
  if (std::vector<TextEdit> edits = editsFor(remedy, site); !edits.empty())
    finding.offer("Give the function " + needs, std::move(edits));
  return finding;
}

} // namespace llvmlsp
