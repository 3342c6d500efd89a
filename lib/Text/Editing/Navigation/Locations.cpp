#include "Editing/Navigation/Locations.h"

#include "Base/Limits.h"
#include "Editing/Navigation/Cursor.h"
#include "Editing/Navigation/References.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;

std::optional<SourceLocation> writtenAt(const SyntaxTree &tree, Index file) {
  SourceLocation location;
  if (!tree[file].is(Token::String) || !tree[file + 1].is(':') ||
      !llvm::to_integer(tree[file + 2].text, location.line))
    return std::nullopt;
  bool hasColumn = tree[file + 3].is(':') &&
                   llvm::to_integer(tree[file + 4].text, location.column);
  location.range = tree.rangeOf(file, file + (hasColumn ? 4 : 2));
  location.file = unquotedName(tree[file].text);
  return location;
}

} // namespace

std::vector<SourceLocation> LocationFinder::scan(const Node &node,
                                                 const SyntaxTree &tree,
                                                 Index first, Index last,
                                                 unsigned depth) {
  std::vector<SourceLocation> found;
  Index end = 0;
  for (Index i = first; i <= last; ++i) {
    if (i >= end) {
      if (tree[i].is("loc") && tree[i + 1].is('('))
        end = tree.skip(i + 1);
    } else if (tree[i].is("fused") && tree[i + 1].is('<')) {
      // Its metadata is no location, and may lead to all of the debug info.
      i = tree.places[i + 1].last;
    } else if (std::optional<SourceLocation> location =
                   tree.isAlias(i) ? follow(node, tree[i], depth)
                                   : writtenAt(tree, i)) {
      found.push_back(std::move(*location));
    }
  }
  return found;
}

std::optional<SourceLocation>
LocationFinder::follow(const Node &user, const Token &name, unsigned depth) {
  const Node *alias = findAlias(user, name.text);
  if (!alias || depth > limits::kNesting)
    return std::nullopt;
  if (firstIn.try_emplace(alias).second) {
    SyntaxTree tree = treeOf(*alias);
    std::vector<SourceLocation> found =
        scan(*alias, tree, 0, tree.size() - 1, depth + 1);
    if (!found.empty())
      firstIn[alias] = found.front();
  }
  std::optional<SourceLocation> location = firstIn[alias];
  if (location)
    location->range = name.range();
  return location;
}

std::vector<SourceLocation> LocationFinder::locationsIn(const Node &node) {
  if (!node.item.code.in(node.item.text).contains("loc("))
    return {};
  SyntaxTree tree = treeOf(node);
  return scan(node, tree, 0, tree.size() - 1);
}

std::vector<SourceLocation>
LocationFinder::locationsOfOpAt(const Document &document, Offset offset) {
  Cursor cursor(document, offset);
  if (!cursor.has(TokenRole::OpName))
    return {};
  const SyntaxTree &tree = cursor.tree;
  Syntax location = OpSyntax::namedAt(tree, cursor.index).location();
  if (!location)
    return {};
  return scan(*cursor.node, tree, location.begin, location.end - 1);
}

} // namespace llvmlsp
