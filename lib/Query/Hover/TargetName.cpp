#include "lib/Query/Hover/Sections.h"
#include "lib/Rules/Feature/Candidates.h"
#include "lib/Rules/Feature/Claims.h"
#include "lib/Rules/Feature/FeatureList.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// A string that names a CPU, or a list of features.
struct NameSyntax {
  bool isCpu;
  Syntax syntax;
};

/// By the tokens before it alone, so that it works in an alias too.
std::optional<NameSyntax> classify(ArrayRef<Token> tokens,
                                   const Token &string) {
  ArrayRef<Token> before = tokens.take_until(
      [&](const Token &token) { return token.offset >= string.offset; });
  auto follows = [&](ArrayRef<StringRef> keys, char separator) {
    return before.size() > 1 && before.back().is(separator) &&
           llvm::is_contained(keys, before.drop_back().back().text.trim('"'));
  };
  Syntax alone(tokens.drop_front(before.size()).take_front());
  if (follows({"target_cpu", "tune_cpu", "chip"}, '=') ||
      follows({"target-cpu", "tune-cpu"}, ','))
    return NameSyntax{true, alone};
  if (follows({"target_features", "features"}, '=') ||
      follows({"target-features"}, ','))
    return NameSyntax{false, alone};

  while (!before.empty() &&
         (before.back().is(Token::String) || before.back().is(',')))
    before = before.drop_back();
  if (before.empty() || !before.back().is('['))
    return std::nullopt;
  before = before.drop_back();
  Syntax list = Syntax(tokens.drop_front(before.size())).group('[');
  if (follows({"#llvm.target_features", "target_features"}, '<'))
    return NameSyntax{false, list};
  before = before.drop_back(before.empty() ? 0 : 1);
  return follows({"features"}, '=') ? std::optional(NameSyntax{false, list})
                                    : std::nullopt;
}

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
  std::vector<Token> aliasTokens;
  if (!context.op)
    aliasTokens =
        tokenize(parsed.text(), parsed.slice.segmentAt(context.offset).code);
  std::optional<NameSyntax> name = classify(
      context.op ? parsed.syntaxOf(context.op).tokens() : ArrayRef(aliasTokens),
      context.token);
  if (!name || !name->syntax)
    return false;

  std::string triple =
      targetOf(context.op, context.rules.reporter.settings).triple;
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
    (name->isCpu ? cpus : flags).push_back(each.flag);
  if (context.op)
    for (const TargetClaim &claim : claimsOf(context.op))
      llvm::append_range(claim.kind == TargetClaim::Features ? flags : cpus,
                         claim.values);

  for (const Subtarget *target :
       Candidates::fitting(triple, cpus, flags).targets) {
    if (const Subtarget::Cpu *cpu =
            name->isCpu ? target->cpu(entry->flag) : nullptr)
      showCpu(context.out, *target, *cpu);
    else if (const Subtarget::Feature *feature =
                 target->feature(featureNameOf(entry->flag)))
      showFeature(context.out, *target, *feature, entry->flag.starts_with('+'));
  }
  return true;
}

} // namespace llvmlsp
