#include "Queries/Answers.h"
#include "Queries/Hover/BrokenItem.h"
#include "Queries/Hover/Sections.h"
#include "Queries/Pipeline.h"

namespace llvmlsp {

using namespace mlir;

/// Pairs each token with the innermost op around it.
static std::vector<HoverToken> tokensOf(const SyntaxTree &tree,
                                        const ParsedSlice &parsed) {
  struct Extent {
    Range range;
    Operation *op;
  };
  std::vector<Extent> extents;
  parsed.root()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (parsed.isWritten(op))
      extents.push_back({parsed.fullRange(op), op});
  });
  std::ranges::stable_sort(
      extents, {}, [](const Extent &extent) { return extent.range.begin; });

  std::vector<HoverToken> tokens;
  tokens.reserve(tree.size());
  SmallVector<Extent> open;
  auto next = extents.begin();
  for (SyntaxTree::Index index = 0; index < tree.size(); ++index) {
    Offset offset = tree[index].offset;
    for (; next != extents.end() && next->range.begin <= offset; ++next)
      open.push_back(*next);
    while (!open.empty() && open.back().range.end <= offset)
      open.pop_back();
    tokens.push_back(
        {index, tree[index], open.empty() ? nullptr : open.back().op});
  }
  return tokens;
}

static bool hasSyntaxError(Reporter &reporter, size_t segment) {
  reporter.enter(segment);
  return std::ranges::count(reporter.item().findings, Code::Syntax,
                            &Finding::code) > 0;
}

HoverTable answer(const HoverQuery &query, Toolchain &toolchain) {
  const Slice &slice = query.slice;
  size_t segment = slice.segmentIndexAt(query.item);
  SyntaxTree tree(slice.segments[segment].range.in(slice.text).str(),
                  query.item, Fields::Skipped);

  std::optional<Slice> read;
  std::optional<Pipeline> pipeline;
  auto parses = [&](std::optional<Slice> attempt) {
    pipeline.reset();
    read = std::move(attempt);
    return read && pipeline.emplace(*read, query.settings, toolchain).rules();
  };
  bool isAsWritten = parses(slice);
  if (!isAsWritten && !parses(withoutUnpairedBrackets(slice, tree)) &&
      !parses(withoutOps(slice)))
    return {};

  SliceContext &rules = *pipeline->rules();
  HoverContext context = {
      .rules = rules,
      .tree = tree,
      .tokens = tokensOf(tree, rules.parsed),
      .noTranslation = {},
      .hasSyntaxError = !isAsWritten || hasSyntaxError(rules.reporter, segment),
      .out = HoverTableWriter(query.item)};
  if (!isAsWritten || (context.hasSyntaxError && !pipeline->isVerified()))
    context.noTranslation = kUntilSyntaxIsFixed;
  else if (!pipeline->isVerified())
    context.noTranslation =
        "No LLVM IR until MLIR's verifier accepts this item.";
  else if (rules.isUntranslatable)
    context.noTranslation = "No LLVM IR until the error here is fixed.";
  else if (!query.knownFailure.empty())
    context.noTranslation =
        "No LLVM IR: " + Markdown::escaped(query.knownFailure) + ".";

  for (auto *section : {explainParamAttrs, explainInlineAsm, explainTargetNames,
                        explainAttributes, explainLabels, explainTypes,
                        explainEntries, explainOps})
    section(context);
  return std::move(context.out).finish();
}

} // namespace llvmlsp
