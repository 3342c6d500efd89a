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

class Finder {
public:
  /// Adds the locations in tokens `first` to `last`.
  void scan(const Node &node, const Sketch &sketch, Index first, Index last,
            std::vector<SourceLocation> &found, unsigned depth = 0) {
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
  }

private:
  /// The first location in an alias: of a call site, that is the callee's.
  std::optional<SourceLocation> follow(const Node &user, const Token &name,
                                       unsigned depth) {
    const Node *alias = findAlias(user, name.text);
    if (!alias || depth > limits::kNesting)
      return std::nullopt;
    if (firstIn.try_emplace(alias).second) {
      Sketch sketch(*alias);
      std::vector<SourceLocation> found;
      scan(*alias, sketch, 0, sketch.size() - 1, found, depth + 1);
      if (!found.empty())
        firstIn[alias] = found.front();
    }
    std::optional<SourceLocation> location = firstIn[alias];
    if (location)
      location->range = name.range();
    return location;
  }

  llvm::DenseMap<const Node *, std::optional<SourceLocation>> firstIn;
};

} // namespace

std::vector<SourceLocation> findLocations(const Document &document,
                                          Range range) {
  std::vector<SourceLocation> found;
  Finder finder;
  forEachNodeIn(document, range, [&](Node &node) {
    if (!node.item.code.in(node.item.text).contains("loc("))
      return;
    Sketch sketch(node);
    finder.scan(node, sketch, 0, sketch.size() - 1, found);
  });
  return found;
}

std::vector<SourceLocation> locationsOfOpAt(const Document &document,
                                            Offset offset) {
  Cursor cursor(document, offset);
  std::vector<SourceLocation> found;
  if (!cursor.has(Sketch::OpName))
    return found;
  const Sketch &sketch = cursor.sketch;
  Index last = sketch.ops[sketch.places[cursor.index].op].last;
  if (sketch.places[last].isCloser &&
      sketch[sketch.places[last].bracket - 1].is("loc"))
    Finder().scan(*cursor.node, sketch, sketch.places[last].bracket - 1, last,
                  found);
  return found;
}

} // namespace llvmlsp
