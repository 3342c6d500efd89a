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

void explainList(HoverContext &context, const TargetName &name,
                 mlir::Operation *op) {
  bool isCpu = name.kind == TargetName::Cpu;
  std::string triple =
      name.triple.empty() ? context.rules.targets.of(op).triple : name.triple;
  FeatureList list(name.syntax);

  // Without a triple, the op's other names tell which target is meant.
  SmallVector<StringRef> cpus;
  SmallVector<StringRef> flags;
  for (const FeatureList::Entry &each : list.entries())
    (isCpu ? cpus : flags).push_back(each.flag);
  if (op)
    for (const TargetClaim &claim : claimsOf(op))
      llvm::append_range(claim.kind == TargetClaim::Features ? flags : cpus,
                         claim.values);
  Candidates candidates =
      Candidates::fitting(context.rules.targets.backends, triple, cpus, flags);

  Offset done = 0;
  for (const FeatureList::Entry &entry : list.entries()) {
    Markdown out;
    for (const Subtarget *target : candidates.targets) {
      if (const Subtarget::Cpu *cpu = isCpu ? target->cpu(entry.flag) : nullptr)
        showCpu(out, *target, *cpu);
      else if (const Subtarget::Feature *feature =
                   target->feature(featureNameOf(entry.flag)))
        showFeature(out, *target, *feature, entry.flag.starts_with('+'));
    }
    // The quote or comma on each side counts as a part of it.
    Range trigger = {std::max(done, entry.range.begin - 1),
                     entry.range.end + 1};
    done = trigger.end;
    context.out.addToken(trigger, entry.range, context.out.text(out.str()));
  }
}

} // namespace

void explainTargetNames(HoverContext &context) {
  Range lastList;
  context.explainEach([&](const HoverToken &at) {
    if (!at.token.is(Token::String))
      return false;
    if (lastList.contains(at.token.offset))
      return true;
    std::optional<TargetName> name = targetNameAt(context.tree, at.index);
    if (!name || name->kind == TargetName::Triple)
      return false;
    lastList = name->syntax.range();
    explainList(context, *name, at.op);
    return true;
  });
}

} // namespace llvmlsp
