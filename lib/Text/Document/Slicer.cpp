#include "Document/Slicer.h"

#include "Document/Cutter.h"
#include "Document/Links.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {
namespace {

Segment::Role contextRole(const Node &node) {
  switch (node.item.kind) {
  case Item::Open:
  case Item::Close:
    return Segment::Frame;
  case Item::Op:
    return Segment::Symbol;
  default:
    return Segment::Alias;
  }
}

bool isQuarantinedFrame(const Scope &scope) {
  return scope.open->isQuarantined ||
         (scope.close && scope.close->isQuarantined);
}

/// Adds the node's container's header and, for a header or a brace, the other
/// one.
void addFrameOf(const Node &node, llvm::SetVector<Node *> &nodes) {
  if (node.scope->open)
    nodes.insert(node.scope->open);
  if (node.inner)
    nodes.insert(node.inner->open);
  if (node.inner && node.inner->close)
    nodes.insert(node.inner->close);
}

Item itemOfRun(const Item &whole, const Run &run) {
  std::string text;
  for (Range lines : run)
    text += lines.in(whole.text);
  Item item = cutItem(text);
  item.text = std::move(text);
  return item;
}

/// Collects all that some subjects need.
class Closure {
public:
  explicit Closure(ArrayRef<Node *> subjects, SliceOptions options = {})
      : nodes(subjects.begin(), subjects.end()), subjectCount(nodes.size()),
        options(options) {
    if (!options.run.empty()) {
      Item item = itemOfRun(subjects.front()->item, options.run);
      for (const Mention &mention : item.uses)
        namesOfRun.insert(canonicalName(mention.range.in(item.text)));
    }
    // The set grows during the loop.
    for (size_t i = 0; i < nodes.size(); ++i)
      addNeedsOf(*nodes[i], /*isSubject=*/i < subjectCount);
  }

  /// The subjects come first.
  llvm::SetVector<Node *> nodes;
  size_t subjectCount;
  std::vector<std::string> quarantined;

private:
  void addNeedsOf(const Node &node, bool isSubject) {
    addFrameOf(node, nodes);
    if (!isSubject && node.inner && isQuarantinedFrame(*node.inner))
      return;
    for (const Use &use : node.uses)
      if ((isSubject
               ? options.run.empty() || namesOfRun.contains(use.spelling())
               : use.inDeclaration || options.keepsBodies) &&
          !followed.contains(&use.name()))
        follow(use);
  }

  void follow(const Use &use) {
    SmallVector<Node *, 2> definers = resolve(use);
    // What an alias resolves to depends on where it stands.
    if (!definers.empty())
      followed.insert(&use.name());
    else if (options.isExcerpt && use.spelling().starts_with("@"))
      quarantined.push_back(
          use.spelling().drop_front().split("::@").first.str());
    // SSA values cannot be included one by one, since some are computed from
    // the others.
    if (use.spelling() == kValuesName &&
        llvm::any_of(definers, [](Node *node) { return node->isQuarantined; }))
      return;

    for (Node *node : definers) {
      if (!node->isQuarantined || node->inner)
        nodes.insert(node);
      else if (std::optional<std::string> name = node->item.symbolName())
        quarantined.push_back(*name);
    }
  }

  SliceOptions options;
  llvm::DenseSet<const Name *> followed;
  llvm::StringSet<> namesOfRun;
};

class Writer {
public:
  explicit Writer(const SliceOptions &options = {})
      : keepsBodies(options.keepsBodies) {
    result.map.run = options.run;
    result.slice.isRun = !options.run.empty();
  }

  MappedSlice write(ArrayRef<Node *> nodes, size_t subjectCount) {
    struct Part {
      Offset place;
      bool isHoisted;
      Node *node;
      bool isSubject;
    };
    std::vector<Part> parts;
    for (auto [index, node] : llvm::enumerate(nodes)) {
      const Node *host = unclosedHost(*node);
      parts.push_back({(host ? host : node)->offset(), host != nullptr, node,
                       index < subjectCount});
    }
    llvm::sort(parts, [](const Part &a, const Part &b) {
      if (a.place != b.place || a.isHoisted != b.isHoisted)
        return std::tie(a.place, b.isHoisted) < std::tie(b.place, a.isHoisted);
      return a.node->offset() < b.node->offset();
    });

    for (const Part &part : parts) {
      Node &node = *part.node;
      result.slice.hasImplicitModule = node.scope->chunk->opCount > 1;
      if (!part.isHoisted)
        closeFramesOutside(node);
      part.isSubject ? addSubject(node) : addContext(node);
      // Anything after an unclosed item would be parsed as a part of it.
      if (part.isSubject && node.item.unclosed)
        return std::move(result);
      if (node.item.kind == Item::Open)
        frames.push_back(node.inner.get());
      else if (node.inner)
        frames.pop_back();
    }
    for (; !frames.empty(); frames.pop_back())
      addMissingBrace(*frames.back());
    return std::move(result);
  }

private:
  /// Aliases after a container that lacks its `}` were meant to be outside it.
  static const Node *unclosedHost(const Node &node) {
    const Scope *scope = node.scope.get();
    if (contextRole(node) != Segment::Alias || !scope->open || scope->close)
      return nullptr;
    while (scope->depth > 1)
      scope = scope->parent;
    return scope->open;
  }

  void closeFramesOutside(const Node &node) {
    const Scope *scope =
        node.item.kind == Item::Close ? node.inner.get() : node.scope.get();
    for (; !frames.empty() && frames.back() != scope; frames.pop_back())
      addMissingBrace(*frames.back());
  }

  void addMissingBrace(const Scope &scope) {
    const Item &header = scope.open->item;
    bool isGeneric = header.head.in(header.text).starts_with("\"") &&
                     !plainFrames.contains(&scope);
    add(nullptr, Segment::Frame, isGeneric ? "}) : () -> ()" : "}");
  }

  void addSubject(Node &node) {
    if (result.slice.isRun) {
      Item item = itemOfRun(node.item, result.map.run);
      Segment &segment = add(&node, Segment::Subject, item.text);
      segment.code = item.code.shifted(segment.range.begin);
      result.map.partial = &node;
      return;
    }
    Segment &segment = add(&node, Segment::Subject, node.item.text);
    segment.isElided = node.inner && node.inner->opCount > 0;
    if (node.item.unclosed)
      segment.unclosed = segment.range.begin + *node.item.unclosed;
  }

  void addContext(Node &node) {
    const Item &item = node.item;
    if (node.inner && isQuarantinedFrame(*node.inner)) {
      std::optional<std::string> name = containerName(*node.inner);
      plainFrames.insert(node.inner.get());
      add(nullptr, Segment::Frame,
          item.kind == Item::Close
              ? "}"
              : item.opName().str() + (name ? " @" + quote(*name) : "") + " {");
    } else if (item.hasElidedParts() && !keepsBodies) {
      add(&node, Segment::Symbol, item.declaration()).isElided = true;
      result.map.origins.back().isElided = true;
    } else {
      add(&node, contextRole(node), item.text).isElided = node.inner != nullptr;
    }
  }

  Segment &add(Node *node, Segment::Role role, StringRef text) {
    std::string &out = result.slice.text;
    Offset begin = out.size();
    out += text;
    if (text.starts_with(kByteOrderMark) && node && !node->previous())
      out.replace(begin, kByteOrderMark.size(), kByteOrderMark.size(), ' ');
    if (!text.ends_with("\n"))
      out += '\n';

    Range range = {begin, static_cast<Offset>(out.size())};
    Range code = node ? node->item.code.shifted(begin) : range;
    code.end = std::min(code.end, range.end);
    result.map.origins.push_back({node, node ? node->revision : 0, begin});
    return result.slice.segments.emplace_back(Segment{range, role, code});
  }

  bool keepsBodies;
  MappedSlice result;
  SmallVector<const Scope *> frames;
  llvm::SmallDenseSet<const Scope *> plainFrames;
};

} // namespace

const SliceMap::Origin &SliceMap::originAt(Offset offset) const {
  return *std::prev(llvm::partition_point(
      origins, [&](const Origin &origin) { return origin.begin <= offset; }));
}

std::optional<Range> SliceMap::toDocument(Range range) const {
  const Origin &origin = originAt(range.begin);
  if (!origin.node || !origin.node->isLive)
    return std::nullopt;
  Range node = origin.node->range();
  auto convert = [&](Offset offset) {
    offset -= origin.begin;
    if (origin.node.get() == partial) {
      ArrayRef<Range> rest = run;
      while (rest.size() > 1 && offset >= rest.front().size())
        offset -= rest.consume_front().size();
      offset += rest.front().begin;
    }
    for (Range gap : {origin.node->item.value, origin.node->item.body})
      if (origin.isElided && offset > gap.begin)
        offset += gap.size();
    return node.begin + std::min(offset, node.size());
  };
  return Range{convert(range.begin), convert(range.end)};
}

Offset SliceMap::startOf(const Node &node) const {
  return llvm::find_if(
             origins,
             [&](const Origin &origin) { return origin.node.get() == &node; })
      ->begin;
}

Offset SliceMap::toSlice(const Node &node, Offset offset) const {
  Offset start = startOf(node);
  if (&node == partial)
    for (Range lines : run) {
      if (lines.contains(offset))
        return start + offset - lines.begin;
      start += lines.size();
    }
  return start + offset;
}

MappedSlice buildSlice(ArrayRef<Node *> subjects, SliceOptions options) {
  Closure closure(subjects, options);
  MappedSlice result =
      Writer(options).write(closure.nodes.getArrayRef(), closure.subjectCount);
  result.slice.quarantined = std::move(closure.quarantined);
  return result;
}

std::vector<Node *> contextOf(ArrayRef<Node *> subjects) {
  Closure closure(subjects);
  std::vector<Node *> context =
      closure.nodes.getArrayRef().drop_front(closure.subjectCount).vec();
  // A header stands for its brace too.
  llvm::erase_if(
      context, [](const Node *node) { return node->item.kind == Item::Close; });
  std::ranges::sort(context, {}, [](const Node *node) {
    return std::pair(contextRole(*node), node->offset());
  });
  return context;
}

MappedSlice buildContextSlice(ArrayRef<Node *> context, size_t count) {
  llvm::SetVector<Node *> nodes(context.begin(), context.begin() + count);
  for (size_t i = 0; i < nodes.size(); ++i)
    addFrameOf(*nodes[i], nodes);
  MappedSlice result = Writer().write(nodes.getArrayRef(), /*subjectCount=*/0);

  // Any symbol that is missing here is missing only because this function has
  // left it out.
  for (const Node *node : nodes)
    for (const Use &use : node->uses)
      if (use.inDeclaration && use.spelling().starts_with("@"))
        for (const Node *definer : use.name().definers)
          if (std::optional<std::string> name = definer->item.symbolName())
            result.slice.quarantined.push_back(*name);
  return result;
}

bool isBlocked(const Node &node) {
  return llvm::any_of(node.uses, needsQuarantinedAlias);
}

} // namespace llvmlsp
