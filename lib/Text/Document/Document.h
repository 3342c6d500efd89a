#pragma once

#include "Base/Limits.h"
#include "Document/Cutter.h"
#include "Document/Invalidation.h"
#include "Document/NodeTree.h"

namespace llvmlsp {

/// A text kept as items, with the dependencies between them. An edit costs the
/// items that it touches and those that depend on them, not the document.
class Document {
public:
  Changes replace(Range range, StringRef replacement);
  /// Replaces the whole text, by editing only the part that differs.
  Changes replaceAll(StringRef text);
  /// Records that `node` breaks the slices that include it.
  Changes quarantine(Node &node);
  /// Makes every node stale and lifts the quarantines, as for a new text.
  Changes restart();

  Offset size() const { return tree.size(); }
  std::string text(Range range) const;
  std::string text() const { return text({0, size()}); }
  /// A document that is too large is one opaque item, kept only so that edits
  /// can make it smaller.
  bool isTooLarge() const { return size() > limits::kDocumentBytes; }
  bool isAscii() const { return nonAsciiItems == 0; }

  bool hasDumps() const { return dumpHeaders > 0; }
  /// Whether it is a test that `split-file` divides into separate documents.
  bool hasParts() const { return isDivided; }

  /// Lines count from 0 and end in LF, CRLF or CR.
  uint32_t lineAt(Offset offset) const { return tree.lineAt(offset); }
  Offset lineStart(uint32_t line) const { return tree.lineStart(line); }
  /// Returns the range of a line without its line break. For a line past the
  /// end, returns an empty range at the end of the text.
  Range lineRange(uint32_t line) const;
  /// Like `lineRange`, but leaves out a byte-order mark.
  Range visibleLineRange(uint32_t line) const;

  /// Returns the line break that ends the first line, or else LF.
  std::string lineBreak() const;

  /// Both return null for an empty document.
  Node *firstNode() const { return tree.first(); }
  Node *nodeAt(Offset offset) const { return tree.nodeAt(offset); }
  /// Like `nodeAt`, but the blank lines after a function that is not closed yet
  /// are part of its body.
  Node *nodeBeingTyped(Offset offset) const;
  /// Returns the range of a chunk, from its marker on, or of a container.
  Range rangeOf(const Scope &scope) const;
  /// Returns `range` without the `Foreign` items at its ends.
  Range withoutForeign(Range range) const;
  /// The text of a chunk that MLIR is to read. A part's header is left out, and
  /// so is what is not MLIR.
  Range mlirOf(const Scope &chunk) const;
  /// Returns `mlirOf` for each chunk that holds MLIR.
  std::vector<Range> chunks() const;
  /// `range` must start and end between nodes.
  std::vector<Node *> nodesIn(Range range) const;

private:
  /// The items that take the place of some consecutive nodes.
  struct Recut {
    Range range;
    std::vector<NodeRef> removed;
    std::vector<NodeRef> added;

    void trim();
  };

  std::string headAfter(Range range, StringRef replacement) const;
  bool hasConsoleAfter(Range range, StringRef replacement);
  Recut recut(Range range, StringRef replacement) const;
  std::optional<Braces> bracesAfter(const Recut &cut, Range range,
                                    StringRef replacement) const;
  void widenToChunks(Recut &cut) const;
  Recut recutAll(Range range, StringRef replacement,
                 function_ref<std::vector<Item>(StringRef)> cutter) const;
  void swapBody(Node &node, Item item, Invalidation &invalidation);
  void swapItems(const Recut &cut, Invalidation &invalidation);
  void rebuildChunks(const Recut &cut, Invalidation &invalidation);

  NodeTree tree;
  size_t nonAsciiItems = 0;
  size_t dumpHeaders = 0;
  bool isDivided = false;
  /// If it is false, the text lacks the key of a reproducer.
  bool mayBeReproducer = false;
  /// It is a reproducer with a console's messages around it.
  bool hasConsole = false;
};

} // namespace llvmlsp
