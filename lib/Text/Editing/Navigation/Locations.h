// The one reader of `loc(...)`: where an op comes from in the user's program.
#pragma once

#include "Document/Document.h"

#include "llvm/ADT/DenseMap.h"

#include <map>

namespace llvmlsp {

struct Finding;

/// A `"file":line:column` in a `loc(...)`. For a range, it is the start.
struct SourceLocation {
  /// Where the location is written, or the name of an alias that leads to it.
  Range range;
  std::string file;
  /// Both are as written, and are 0 where they are not known.
  unsigned line = 0;
  unsigned column = 0;
  /// The name is relative, and no debug information has given its directory.
  bool lacksDirectory = false;
};

/// A place and then the calls through which it was inlined, innermost first.
using SourceChain = std::vector<SourceLocation>;

/// Reads only the text of the ops that it is asked about, and each alias once,
/// so an instance is valid until the document changes.
class LocationReader {
public:
  /// A fused location stands for several places, which are not a chain of
  /// calls.
  enum class Fused : uint8_t { FirstPlace, AllPlaces };

  explicit LocationReader(const Document &document,
                          Fused fused = Fused::FirstPlace)
      : document(document), fused(fused) {}

  /// Returns the source of the innermost op whose text holds `offset`.
  SourceChain sourceAt(Offset offset);
  SourceChain sourceOf(const Finding &finding);
  /// Returns each place that is written in `node`, and the first place of each
  /// alias that its locations name, in the order of the text.
  std::vector<SourceLocation> locationsIn(const Node &node);

private:
  class Tokens;

  /// The attribute between the angle brackets of `fused<...>`.
  struct Metadata {
    const Node *node = nullptr;
    StringRef text;
  };
  struct Location {
    SourceChain places;
    /// The location's outermost metadata. For a function, that is its
    /// subprogram.
    Metadata metadata;
  };

  Location read(Tokens &tokens, unsigned depth);
  Location readAlias(const Node &user, StringRef name, unsigned depth);
  Location readFused(Tokens &tokens, unsigned depth);
  Location locationOfOpAt(const Node &node, Offset offsetInItem);
  void addDirectories(SourceChain &places, Metadata scope);
  void addDirectoriesOfFunction(SourceChain &places, const Node &node);
  std::string directoryOf(StringRef file, Metadata scope, unsigned depth);

  const Document &document;
  Fused fused;
  llvm::DenseMap<const Node *, Location> aliases;
  llvm::DenseMap<const Node *, Metadata> subprograms;
  /// The keys are the text of a scope and the name of a file.
  std::map<std::pair<const char *, std::string>, std::string> directories;
};

} // namespace llvmlsp
