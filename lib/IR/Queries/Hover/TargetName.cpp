#include "Queries/Hover/Sections.h"
#include "Syntax/FeatureList.h"
#include "Syntax/QuotedString.h"
#include "Syntax/TargetNames.h"
#include "Target/Candidates.h"
#include "Target/Claims.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

void showFeatureNames(Markdown &out, StringRef label,
                      ArrayRef<const Subtarget::Feature *> features) {
  auto codeOf = [](const Subtarget::Feature *feature) {
    return Markdown::code(feature->name);
  };
  if (!features.empty())
    out.paragraph(label + " " +
                  llvm::join(llvm::map_range(features, codeOf), ", ") + ".");
}

void showFeature(Markdown &out, const Subtarget &target,
                 const Subtarget::Feature &feature, bool isOn) {
  out.divider();
  out.paragraph(Markdown::code(feature.name) + ", a feature of " +
                target.name() + ": " +
                Markdown::escaped(feature.description.rtrim('.')) + ".");
  SmallVector<const Subtarget::Feature *> related;
  for (const Subtarget::Feature &other : target.features())
    if (&other != &feature &&
        (isOn ? feature.closure[other.bit] : other.closure[feature.bit]))
      related.push_back(&other);
  showFeatureNames(out, isOn ? "It implies" : "Turning it off also turns off",
                   related);
}

void showCpu(Markdown &out, const Subtarget &target,
             const Subtarget::Cpu &cpu) {
  out.divider();
  out.paragraph(Markdown::code(cpu.name) + ", a CPU of " + target.name() + ".");
  showFeatureNames(out, "It has", target.featuresIn(cpu.features));
}

} // namespace

bool explainTargetName(HoverContext &context) {
  if (!context.token.is(Token::String))
    return false;
  const ParsedSlice &parsed = context.rules.parsed;
  Range item = parsed.slice.segmentAt(context.offset).range;
  SyntaxTree tree(item.in(parsed.text()).str(), item.begin);
  std::optional<TargetName> name =
      targetNameAt(tree, tree.at(context.token.offset));
  if (!name || name->kind == TargetName::Triple)
    return false;
  bool isCpu = name->kind == TargetName::Cpu;
  std::string triple = name->triple.empty()
                           ? context.rules.targets.of(context.op).triple
                           : name->triple;
  FeatureList list(name->syntax);
  const auto *entry =
      llvm::find_if(list.entries(), [&](const FeatureList::Entry &each) {
        return Range{each.range.begin - 1, each.range.end}.touches(
            context.offset);
      });
  if (entry == list.entries().end())
    return false;
  context.range = entry->range;

  // Without a triple, the op's other names tell which target is meant.
  SmallVector<StringRef> cpus;
  SmallVector<StringRef> flags;
  for (const FeatureList::Entry &each : list.entries())
    (isCpu ? cpus : flags).push_back(each.flag);
  if (context.op)
    for (const TargetClaim &claim : claimsOf(context.op))
      llvm::append_range(claim.kind == TargetClaim::Features ? flags : cpus,
                         claim.values);

  for (const Subtarget *target :
       Candidates::fitting(context.rules.targets.backends, triple, cpus, flags)
           .targets) {
    if (const Subtarget::Cpu *cpu = isCpu ? target->cpu(entry->flag) : nullptr)
      showCpu(context.out, *target, *cpu);
    else if (const Subtarget::Feature *feature =
                 target->feature(featureNameOf(entry->flag)))
      showFeature(context.out, *target, *feature, entry->flag.starts_with('+'));
  }
  return true;
}

} // namespace llvmlsp
