#include "Document/Document.h"

#include "Base/ChangedPart.h"
#include "Base/Search.h"
#include "Document/Links.h"
#include "Document/Parts.h"
#include "Document/Runs.h"
#include "Lit/Reproducer.h"
#include "Lit/RunLine.h"
#include "Syntax/Lexer.h"

#include <deque>

namespace llvmlsp {
namespace {

/// Whether an edit at `offset` in the item can move the item's own start.
bool affectsStart(const Item &item, Offset offset) {
  if (item.kind == Item::Trivia)
    return true;
  Lexer lexer(item.text, item.code.begin);
  Token first = lexer.next();
  Token last = item.kind == Item::Split ? first : lexer.nextCode();
  return offset <= StringRef(item.text).find_first_of("\r\n", last.offset);
}

bool shapesScopes(const NodeRef &node) {
  return llvm::is_contained({Item::Open, Item::Close, Item::Split},
                            node->item.kind);
}

/// Whether an edit may change which `}` is the stray one. In a chunk with a `}`
/// too many, the layout of the items decides that. `chunk` is as it was before
/// the edit.
bool mayMoveStrayBrace(const Scope &chunk, ArrayRef<NodeRef> removed,
                       ArrayRef<NodeRef> added) {
  int32_t after = chunk.openBraces;
  for (const NodeRef &node : removed)
    after -= node->item.openBraces;
  for (const NodeRef &node : added)
    after += node->item.openBraces;
  auto layout = [](const NodeRef &node) {
    const Item &item = node->item;
    return std::tuple(item.kind, item.indent, item.openBraces, endsLine(item));
  };
  return std::min(chunk.openBraces, after) < 0 &&
         !std::ranges::equal(removed, added, {}, layout, layout);
}

bool haveSameDeclaration(const Item &a, const Item &b) {
  return a.hasElidedParts() && b.hasElidedParts() &&
         a.body.empty() == b.body.empty() &&
         a.value.empty() == b.value.empty() && !a.isUndeclarable() &&
         !b.isUndeclarable() && a.symbolName() == b.symbolName() &&
         a.declaration() == b.declaration();
}

/// Ops that share values are checked together, so each changes the others'
/// slices. `nodes` are in one scope, which has only one such unit.
void touchUnitAmong(ArrayRef<NodeRef> nodes, Invalidation &invalidation) {
  const auto *member = llvm::find_if(
      nodes, [](const NodeRef &node) { return sharesValues(*node); });
  if (member != nodes.end())
    for (Node *other : unitOf(**member))
      invalidation.touch(*other);
}

} // namespace

std::string Document::text(Range range) const {
  std::string result;
  result.reserve(range.size());
  const Node *node = nodeAt(range.begin);
  Offset skipped = node ? range.begin - node->offset() : 0;
  for (; node && result.size() < range.size(); node = node->next())
    result +=
        StringRef(node->item.text)
            .substr(std::exchange(skipped, 0), range.size() - result.size());
  return result;
}

Range Document::lineRange(uint32_t line) const {
  if (line >= tree.lastLine())
    return {lineStart(line), size()};
  Range range = {lineStart(line), lineStart(line + 1)};
  bool endsInCrLf =
      range.size() >= 2 && text({range.end - 2, range.end}) == "\r\n";
  return {range.begin, range.end - (endsInCrLf ? 2 : 1)};
}

Range Document::visibleLineRange(uint32_t line) const {
  Range range = lineRange(line);
  if (line == 0 &&
      text(Range::sized(0, kByteOrderMark.size())) == kByteOrderMark)
    range.begin = kByteOrderMark.size();
  return range;
}

std::string Document::lineBreak() const {
  std::string first = text({lineRange(0).end, lineStart(1)});
  return first.empty() ? "\n" : first;
}

Node *Document::nodeBeingTyped(Offset offset) const {
  Node *node = nodeAt(offset);
  Node *previous = node ? node->previous() : nullptr;
  bool continuesPrevious = previous && previous->item.unclosed &&
                           previous->item.kind == Item::Op &&
                           (node->item.kind == Item::Trivia ||
                            offset < node->offset() + node->item.code.begin);
  return continuesPrevious ? previous : node;
}

Range Document::rangeOf(const Scope &scope) const {
  if (scope.open && scope.close)
    return {scope.open->offset(), scope.close->range().end};

  const Node *first = scope.open ? scope.open : scope.split;
  Offset begin = first ? first->offset() : 0;
  // Chunks are consecutive, so the end of this one can be found by bisection.
  Offset low = begin, high = size();
  while (low < high) {
    const Node *middle = nodeAt(low + (high - low) / 2);
    if (middle->scope->chunk == scope.chunk)
      low = middle->range().end;
    else
      high = middle->offset();
  }
  return {begin, low};
}

Range Document::withoutForeign(Range range) const {
  if (!range.empty() && nodeAt(range.begin)->item.kind == Item::Foreign)
    range.begin = nodeAt(range.begin)->range().end;
  if (!range.empty() && nodeAt(range.end - 1)->item.kind == Item::Foreign)
    range.end = nodeAt(range.end - 1)->offset();
  return range;
}

Range Document::mlirOf(const Scope &chunk) const {
  Range range = rangeOf(chunk);
  if (chunk.split && chunk.split->item.startsPart)
    range.begin += chunk.split->item.text.size();
  return withoutForeign(range);
}

std::vector<Range> Document::chunks() const {
  std::vector<Range> ranges;
  for (Offset offset = 0; offset < size();) {
    const Scope &chunk = *nodeAt(offset)->scope->chunk;
    if (Range range = mlirOf(chunk); !range.empty())
      ranges.push_back(range);
    offset = rangeOf(chunk).end;
  }
  return ranges;
}

std::vector<Node *> Document::nodesIn(Range range) const {
  std::vector<Node *> nodes;
  Node *node = nodeAt(range.begin);
  for (Offset at = range.begin; at < range.end; node = node->next()) {
    nodes.push_back(node);
    at += node->item.text.size();
  }
  return nodes;
}

/// Returns how the braces of the edited chunk will balance. Returns nothing if
/// the edit may change the cut far from the nodes that `cut` removes so far.
std::optional<Braces> Document::bracesAfter(const Recut &cut, Range range,
                                            StringRef replacement) const {
  if (cut.range.size() == size())
    return std::nullopt;
  // No token spans lines, so only the edited lines need to be counted.
  Range lines = {std::max(cut.range.begin, lineStart(lineAt(range.begin))),
                 std::min(cut.range.end, lineRange(lineAt(range.end)).end)};
  lines.end = std::max(lines.end, range.end);
  std::string before = text(lines), after = before;
  after.replace(range.begin - lines.begin, range.size(), replacement);
  const Node &edited = *nodeAt(range.begin);
  auto mayHoldMarker = [](StringRef text) { return text.contains("// -----"); };
  if (edited.item.kind == Item::Split || mayHoldMarker(before) ||
      mayHoldMarker(after))
    return std::nullopt;

  const Scope &chunk = *edited.scope->chunk;
  Braces braces = bracesWith(chunk.openBraces - countOpenBraces(before) +
                             countOpenBraces(after));
  size_t nearby = llvm::count_if(cut.removed, [](const NodeRef &node) {
    return node->item.looksUnbalanced;
  });
  if (braces != bracesWith(chunk.openBraces) &&
      chunk.itemsThatLookUnbalanced > nearby)
    return std::nullopt;
  return braces;
}

/// Makes `cut` remove whole chunks and the marker after them, which takes the
/// comments at their end.
void Document::widenToChunks(Recut &cut) const {
  if (cut.removed.empty())
    return;
  cut.range = {rangeOf(*cut.removed.front()->scope->chunk).begin,
               rangeOf(*cut.removed.back()->scope->chunk).end};
  if (cut.range.end < size())
    cut.range.end = nodeAt(cut.range.end)->range().end;
  cut.removed.clear();
  llvm::append_range(cut.removed, nodesIn(cut.range));
}

/// Returns the start of the text as it will be after an edit.
std::string Document::headAfter(Range range, StringRef replacement) const {
  std::string head = text({0, std::min(range.begin, kHeadOfTest)});
  head += replacement.take_front(kHeadOfTest - head.size());
  return head + text(Range::sized(range.end,
                                  std::min<size_t>(kHeadOfTest - head.size(),
                                                   size() - range.end)));
}

/// Returns whether an edit leaves a reproducer with a console's messages around
/// it. Of any other document, it reads only the text near the edit.
bool Document::hasConsoleAfter(Range range, StringRef replacement) {
  auto edited = [&](Range window, StringRef inserted) {
    return text({window.begin, range.begin}) + inserted.str() +
           text({range.end, window.end});
  };
  auto hasKey = [](StringRef text) {
    return findWord(text, kReproducerKey) != StringRef::npos;
  };
  constexpr Offset kReach = kReproducerKey.size();
  Range near = {range.begin - std::min(range.begin, kReach),
                std::min(size(), range.end + kReach)};
  if (!mayBeReproducer && !hasKey(replacement) &&
      !hasKey(edited(near, replacement.take_front(kReach))) &&
      !hasKey(edited(near, replacement.take_back(kReach))))
    return false;
  std::string whole = edited({0, size()}, replacement);
  mayBeReproducer = hasKey(whole);
  return hasConsoleMessages(whole);
}

/// Drops the nodes at either end that came out the same, so that they keep
/// their results.
void Document::Recut::trim() {
  auto same = [](const NodeRef &a, const NodeRef &b) {
    return a->item == b->item;
  };
  while (!removed.empty() && !added.empty() &&
         same(removed.back(), added.back())) {
    range.end -= removed.back()->item.text.size();
    removed.pop_back();
    added.pop_back();
  }
  auto [oldEnd, newEnd] = std::ranges::mismatch(removed, added, same);
  for (const NodeRef &node : llvm::make_range(removed.begin(), oldEnd))
    range.begin += node->item.text.size();
  removed.erase(removed.begin(), oldEnd);
  added.erase(added.begin(), newEnd);
}

Document::Recut
Document::recutAll(Range range, StringRef replacement,
                   function_ref<std::vector<Item>(StringRef)> cutter) const {
  Recut cut = {{0, size()}};
  llvm::append_range(cut.removed, nodesIn(cut.range));
  std::string whole = text();
  whole.replace(range.begin, range.size(), replacement);
  for (Item &item : cutter(whole))
    cut.added.push_back(llvm::makeIntrusiveRefCnt<Node>(std::move(item)));
  cut.trim();
  return cut;
}

Document::Recut Document::recut(Range range, StringRef replacement) const {
  Recut cut;
  Node *following = nodeAt(range.begin);
  // An item's end depends on the next two tokens, which may be in two items.
  for (int steps = 0;
       steps < 2 && following && following->previous() &&
       affectsStart(following->item, range.begin - following->offset());
       ++steps)
    following = following->previous();
  cut.range.begin = cut.range.end = following ? following->offset() : 0;

  std::string buffer;
  std::deque<Node *> lookahead;
  size_t lookaheadBytes = 0;
  auto take = [&](Node *node) {
    cut.removed.emplace_back(node);
    cut.range.end += node->item.text.size();
  };
  // The edit may have started a comment or a string, which runs to the line's
  // end.
  for (; following &&
         (cut.range.end <= range.end || !endsLine(cut.removed.back()->item));
       following = following->next())
    take(following);
  std::optional<Braces> braces = bracesAfter(cut, range, replacement);
  if (!braces)
    widenToChunks(cut);
  // Opening a document should not copy it.
  StringRef window = replacement;
  if (!cut.removed.empty())
    window = buffer = text({cut.range.begin, range.begin}) + replacement.str() +
                      text({range.end, cut.range.end});

  // Cut until an item ends where an untouched node starts. An item is known to
  // be complete only if the window holds a whole node beyond it.
  size_t position = 0;
  if (!braces) {
    for (Item &item : cutAll(window))
      cut.added.push_back(llvm::makeIntrusiveRefCnt<Node>(std::move(item)));
  }
  while (braces && position != window.size() - lookaheadBytes) {
    if (position > window.size() - lookaheadBytes) {
      take(lookahead.front());
      lookaheadBytes -= lookahead.front()->item.text.size();
      lookahead.pop_front();
      continue;
    }
    if (!lookahead.empty() || !following) {
      Item item = cutItem(window.substr(position), *braces);
      if (!following ||
          position + item.text.size() <=
              window.size() - lookahead.back()->item.text.size()) {
        position += item.text.size();
        cut.added.push_back(llvm::makeIntrusiveRefCnt<Node>(std::move(item)));
        continue;
      }
    }
    // Doubling the lookahead keeps the time linear when one item swallows many
    // others.
    size_t wanted = 2 * lookaheadBytes;
    for (; following && lookaheadBytes <= wanted;
         following = following->next()) {
      lookahead.push_back(following);
      lookaheadBytes += following->item.text.size();
      buffer += following->item.text;
    }
    window = buffer;
  }

  cut.trim();
  return cut;
}

static std::vector<Item> leaveUncut(StringRef text) {
  std::vector<Item> items;
  items.push_back(opaqueItem(text.str()));
  return items;
}

Changes Document::replace(Range range, StringRef replacement) {
  bool fits =
      size() - range.size() + replacement.size() <= limits::kDocumentBytes;
  bool hadForeignText = isDivided || hasConsole;
  hasConsole = hasConsoleAfter(range, replacement);
  if (range.begin < kHeadOfTest)
    isDivided = runsSplitFile(headAfter(range, replacement));
  // A part's name or first token decides how all of it is cut, and any line may
  // move the end of a console's messages.
  bool isLocal = fits && !hadForeignText && !isDivided && !hasConsole;
  if (Node *node = nodeAt(range.begin);
      isLocal && node && node->range().contains(range))
    if (Range own = range.shifted(-node->offset());
        editInPlace(node->item, own, replacement)) {
      NodeTree::resized(*node);
      Changes changes = {.gone = {node},
                         .edited = {node},
                         .stale = {},
                         .typedAt = own.begin + replacement.size()};
      Invalidation(changes).touch(*node);
      return changes;
    }
  Recut cut = isLocal ? recut(range, replacement)
                      : recutAll(range, replacement,
                                 !fits        ? leaveUncut
                                 : isDivided  ? cutParts
                                 : hasConsole ? cutAroundConsole
                                              : cutAll);
  auto isNonAscii = [](const NodeRef &node) { return !node->item.isAscii; };
  nonAsciiItems += llvm::count_if(cut.added, isNonAscii) -
                   llvm::count_if(cut.removed, isNonAscii);

  auto startsDump = [](const NodeRef &node) { return node->item.startsDump(); };
  dumpHeaders += llvm::count_if(cut.added, startsDump) -
                 llvm::count_if(cut.removed, startsDump);

  Changes changes = {.gone = cut.removed, .edited = cut.added, .stale = {}};
  Invalidation invalidation(changes);
  const Node *first = nodeAt(cut.range.begin);
  // What is added before a marker joins the chunk above it.
  if (cut.removed.empty() && cut.range.begin > 0)
    first = nodeAt(cut.range.begin - 1);
  bool mayMoveBrace =
      first && mayMoveStrayBrace(*first->scope->chunk, cut.removed, cut.added);
  if (!mayMoveBrace && cut.removed.size() == 1 && cut.added.size() == 1 &&
      haveSameDeclaration(cut.removed[0]->item, cut.added[0]->item)) {
    swapBody(*cut.removed[0], std::move(cut.added[0]->item), invalidation);
    changes.edited = cut.removed;
    changes.typedAt = range.begin + replacement.size() - cut.range.begin;
  } else if (mayMoveBrace || cut.range.size() == size() ||
             llvm::any_of(cut.removed, shapesScopes) ||
             llvm::any_of(cut.added, shapesScopes)) {
    rebuildChunks(cut, invalidation);
  } else if (!cut.removed.empty() || !cut.added.empty()) {
    swapItems(cut, invalidation);
  }
  invalidation.finish();
  return changes;
}

/// This is the usual keystroke: only a body changes, so no other slice is
/// affected.
void Document::swapBody(Node &node, Item item, Invalidation &invalidation) {
  unlink(node);
  node.item = std::move(item);
  NodeTree::resized(node);
  link(node);
  invalidation.touch(node);
}

void Document::swapItems(const Recut &cut, Invalidation &invalidation) {
  llvm::IntrusiveRefCntPtr<Scope> scope;
  if (cut.range.begin > 0) {
    const Node *before = nodeAt(cut.range.begin - 1);
    scope = before->item.kind == Item::Open ? before->inner : before->scope;
  } else if (firstNode()->item.kind != Item::Split) {
    scope = firstNode()->scope;
  } else {
    scope = llvm::makeIntrusiveRefCnt<Scope>();
  }
  unsigned oldCount = scope->opCount;

  for (const NodeRef &node : cut.removed)
    invalidation.touchDependents(*node);
  touchUnitAmong(cut.removed, invalidation);
  for (const NodeRef &node : llvm::reverse(cut.removed))
    unlink(*node);
  tree.replace(cut.range, cut.added);
  for (const NodeRef &node : cut.added) {
    node->scope = scope;
    link(*node);
    invalidation.touch(*node);
  }
  invalidation.forgetRoutes();
  for (const NodeRef &node : cut.added)
    invalidation.touchDependents(*node);
  touchUnitAmong(cut.added, invalidation);

  // Some containers may not be empty.
  if (scope->open && (oldCount == 0) != (scope->opCount == 0))
    invalidation.touch(*scope->open);
  // A module that is alone in its chunk is the root; otherwise it is nested.
  if (!scope->parent && (oldCount == 1) != (scope->opCount == 1))
    for (Node *node : nodesIn(rangeOf(*scope))) {
      // Only the root is translated, so an item may no longer break others.
      node->isQuarantined = false;
      invalidation.touch(*node);
    }
}

void Document::rebuildChunks(const Recut &cut, Invalidation &invalidation) {
  Range chunks = cut.range;
  if (cut.range.begin > 0)
    chunks.begin = rangeOf(*nodeAt(cut.range.begin - 1)->scope->chunk).begin;
  if (cut.range.end < size())
    chunks.end = rangeOf(*nodeAt(cut.range.end)->scope->chunk).end;

  std::vector<Node *> nodes = nodesIn(chunks);
  for (Node *node : llvm::reverse(nodes))
    unlink(*node);
  Offset after = size() - chunks.end;
  tree.replace(cut.range, cut.added);

  nodes = nodesIn({chunks.begin, size() - after});
  assignScopes(nodes);
  for (Node *node : nodes) {
    node->isQuarantined = false;
    link(*node);
    invalidation.touch(*node);
  }
}

Changes Document::replaceAll(StringRef text) {
  auto [range, replacement] = changedPart(this->text(), text);
  return replace(range, replacement);
}

Changes Document::restart() {
  Changes changes;
  Invalidation invalidation(changes);
  for (Node *node = firstNode(); node; node = node->next()) {
    node->isQuarantined = false;
    invalidation.touch(*node);
  }
  invalidation.finish();
  return changes;
}

Changes Document::quarantine(Node &node) {
  Changes changes;
  Invalidation(changes).quarantine(node);
  return changes;
}

} // namespace llvmlsp
