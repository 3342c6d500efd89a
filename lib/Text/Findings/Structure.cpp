#include "Findings/Structure.h"

#include "Base/Limits.h"
#include "Document/Links.h"
#include "Syntax/SyntaxTree.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {
namespace {

Finding tooDeep(Range range) {
  return {Code::Limit, range,
          llvm::formatv("nesting is deeper than the limit of {0}, so this is "
                        "not checked",
                        limits::kNesting)};
}

/// Indentation tells whether the container's last item took its brace.
std::optional<Finding> missingBrace(const Node &open) {
  const Node *last = &open;
  for (const Node *node = open.next();
       node && node->scope->chunk == open.scope->chunk &&
       node->scope->depth > open.scope->depth;
       node = node->next())
    if (node->item.kind == Item::Op)
      last = node;

  const Item &item = last->item;
  if (item.unclosed)
    return std::nullopt; // That item reports the same mistake.
  if (!item.body.empty() && item.closingIndent < item.indent)
    return Finding{Code::Syntax,
                   Range::sized(last->offset() + item.body.begin, 1),
                   "this '{' is never closed"};
  return Finding{Code::Syntax, open.item.head.shifted(open.offset()),
                 "the '{' of this '" + open.item.opName().str() +
                     "' is never closed"};
}

/// Returns the second of two braces that end one region, in an op with a `}`
/// too many. MLIR would take it for the end of the next region, and fail far
/// below.
std::optional<Range> doubledBrace(const Item &item) {
  if (item.kind != Item::Op || item.openBraces >= 0)
    return std::nullopt;
  SyntaxTree tree(item.text, 0, Fields::Skipped);
  auto lineOf = [&](SyntaxTree::Index token) {
    return tree[token].offset - tree[token].column;
  };
  auto indentOf = [&](SyntaxTree::Index token) {
    return item.text.find_first_not_of(" \t", lineOf(token)) - lineOf(token);
  };
  for (SyntaxTree::Index i = 0; i < tree.size(); ++i) {
    const SyntaxTree::Place &place = tree.places[i];
    if (!place.isCloser ||
        tree.places[place.bracket].opens == SyntaxTree::kNone ||
        lineOf(i) == lineOf(place.bracket) ||
        indentOf(i) <= indentOf(tree.ops[place.op].first))
      continue;
    // Any other brace that is indented too far may lack its `{` instead.
    if (tree[i - 1].is('}') && indentOf(i - 1) == indentOf(i))
      return tree[i].range();
    break;
  }
  return std::nullopt;
}

bool vanishes(const Node &open) {
  const Scope &outer = *open.scope;
  bool isInRoot = outer.open ? outer.depth == 1 && outer.parent->opCount == 1 &&
                                   isModule(outer.open->item)
                             : outer.opCount > 1;
  return isModule(open.item) && isInRoot && outer.llvmOpCount > 0 &&
         open.inner->llvmOpCount > 0;
}

} // namespace

bool isUncheckable(const Node &node) {
  return node.item.kind == Item::Split || node.item.kind == Item::Trivia ||
         node.item.kind == Item::Foreign || node.item.tooDeep ||
         isStrayBrace(node) || doubledBrace(node.item) ||
         node.scope->depth >= limits::kNesting;
}

bool mayHaveStructureFindings(const Node &node) {
  return node.item.kind == Item::Open || node.item.tooDeep ||
         isStrayBrace(node) || doubledBrace(node.item);
}

SmallVector<Finding, 0> structureFindings(const Node &node) {
  const Item &item = node.item;
  auto head = [&] { return item.head.shifted(node.offset()); };
  if (node.scope->depth > limits::kNesting)
    return {};
  if (node.scope->depth == limits::kNesting)
    return {tooDeep(head())};
  if (item.tooDeep)
    return {tooDeep(Range::sized(node.offset() + *item.tooDeep, 1))};
  if (isStrayBrace(node))
    return {{Code::Syntax, head(), "this '}' closes nothing"}};
  if (std::optional<Range> brace = doubledBrace(item))
    return {{Code::Syntax, brace->shifted(node.offset()),
             "this '}' is one too many"}};

  SmallVector<Finding, 0> findings;
  if (!node.inner->close && !item.unclosed)
    if (std::optional<Finding> finding = missingBrace(node))
      findings.push_back(std::move(*finding));
  if (vanishes(node))
    findings.push_back({Code::NotTranslated, head(),
                        "a nested module is left out of the LLVM IR without a "
                        "word; move its ops into the outer module"});
  return findings;
}

Finding documentTooLarge(std::optional<size_t> bytes) {
  std::string size =
      bytes ? " of " + std::to_string(*bytes / limits::kMebibyte) + " MiB" : "";
  return {
      Code::Limit,
      {},
      llvm::formatv(
          "this document{0} is past the limit of {1} MiB, so it is not checked",
          size, limits::kDocumentBytes / limits::kMebibyte)};
}

} // namespace llvmlsp
