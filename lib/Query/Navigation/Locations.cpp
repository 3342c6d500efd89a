#include "lib/Query/Navigation/Locations.h"

#include "lib/Query/Navigation/Cursor.h"
#include "lib/Query/Navigation/References.h"
#include "lib/Source/Limits.h"
#include "lib/Source/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;

std::optional<SourceLocation> writtenAt(const Sketch &sketch, Index file) {
  SourceLocation location;
  if (!sketch[file].is(Token::String) || !sketch[file + 1].is(':') ||
      !llvm::to_integer(sketch[file + 2].text, location.line))
    return std::nullopt;
  bool hasColumn = sketch[file + 3].is(':') &&
                   llvm::to_integer(sketch[file + 4].text, location.column);
  location.range = sketch.rangeOf(file, file + (hasColumn ? 4 : 2));
  location.file = unquotedName(sketch[file].text);
  return location;
}

} // namespace

std::vector<SourceLocation> LocationFinder::scan(const Node &node,
                                                 const Sketch &sketch,
                                                 Index first, Index last,
                                                 unsigned depth) {
  std::vector<SourceLocation> found;
  Index end = 0;
  for (Index i = first; i <= last; ++i) {
    if (i >= end) {
      if (sketch[i].is("loc") && sketch[i + 1].is('('))
        end = sketch.skip(i + 1);
    } else if (sketch[i].is("fused") && sketch[i + 1].is('<')) {
      // Its metadata is no location, and may lead to all of the debug info.
      i = sketch.places[i + 1].last;
    } else if (std::optional<SourceLocation> location =
                   sketch.isAlias(i) ? follow(node, sketch[i], depth)
                                     : writtenAt(sketch, i)) {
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
    Sketch sketch(*alias);
    std::vector<SourceLocation> found =
        scan(*alias, sketch, 0, sketch.size() - 1, depth + 1);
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
  Sketch sketch(node);
  return scan(node, sketch, 0, sketch.size() - 1);
}

std::vector<SourceLocation>
LocationFinder::locationsOfOpAt(const Document &document, Offset offset) {
  Cursor cursor(document, offset);
  if (!cursor.has(Sketch::OpName))
    return {};
  const Sketch &sketch = cursor.sketch;
  Index last = sketch.ops[sketch.places[cursor.index].op].last;
  Index opener = sketch.places[last].bracket;
  if (!sketch.places[last].isCloser || !sketch[opener - 1].is("loc"))
    return {};
  return scan(*cursor.node, sketch, opener - 1, last);
}

} // namespace llvmlsp
