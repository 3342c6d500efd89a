#pragma once

#include "Document/Item.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/ADT/simple_ilist.h"

#include <memory>

namespace llvmlsp {

struct Node;
struct Name;
using NameTable = llvm::StringMap<Name>;

/// One node's dependence on one name.
struct Use : llvm::ilist_node<Use> {
  Node *user = nullptr;
  NameTable *table = nullptr;
  llvm::StringMapEntry<Name> *entry = nullptr;
  bool inDeclaration = false;

  StringRef spelling() const;
  const Name &name() const;
};

struct Name {
  /// The nodes that define the name, in document order.
  llvm::TinyPtrVector<Node *> definers;
  llvm::simple_ilist<Use> uses;
};

inline StringRef Use::spelling() const { return entry->getKey(); }
inline const Name &Use::name() const { return entry->getValue(); }

/// These pseudo-names stand for all of a scope's top-level SSA values, and for
/// a chunk's resources.
constexpr llvm::StringLiteral kValuesName = "%";
constexpr llvm::StringLiteral kResourcesName = "{-#";

/// A chunk of a split file, or the inside of a container.
struct Scope : llvm::RefCountedBase<Scope> {
  /// The parent is null for a chunk.
  Scope *parent = nullptr;
  Scope *chunk = this;
  /// `close` is null while the container is not closed.
  Node *open = nullptr;
  Node *close = nullptr;
  /// The marker that starts a chunk. It is null for the first chunk.
  Node *split = nullptr;
  unsigned depth = 0;
  /// The number of ops directly in the scope, and how many of them are in the
  /// LLVM dialect.
  unsigned opCount = 0;
  unsigned llvmOpCount = 0;
  /// For a chunk: the sum of its items' `openBraces`, and how many of its items
  /// have `looksUnbalanced`.
  int32_t openBraces = 0;
  unsigned itemsThatLookUnbalanced = 0;
  /// The scope's symbols. A chunk's table also holds aliases, and
  /// `@outer::@inner` names.
  NameTable names;

  const Name *find(StringRef spelling) const {
    auto entry = names.find(spelling);
    return entry == names.end() ? nullptr : &entry->getValue();
  }
};

/// An item at its place in a document. A node may be held after it has left the
/// document; then only `item`, `revision` and `isLive` may be read.
struct Node : llvm::RefCountedBase<Node> {
  explicit Node(Item item) : item(std::move(item)) {}

  Item item;
  /// The scope that contains the node. For a container's header and brace, that
  /// is the scope around the container.
  llvm::IntrusiveRefCntPtr<Scope> scope;
  /// For a container's header and brace, the scope that lies between them.
  llvm::IntrusiveRefCntPtr<Scope> inner;
  std::vector<Use> uses;

  /// The revision changes whenever the item, or anything in its slice, does.
  uint32_t revision = 0;
  bool isLive = true;
  /// The node breaks any slice that includes it, so the slices of other nodes
  /// leave it out.
  bool isQuarantined = false;

  Offset offset() const;
  Range range() const { return Range::sized(offset(), item.text.size()); }
  Node *next() const;
  Node *previous() const;

private:
  friend class NodeTree;
  Node *parent = nullptr, *left = nullptr, *right = nullptr;
  uint32_t priority = 0;
  /// The totals for this node's subtree in the `NodeTree`.
  Offset bytes = 0;
  uint32_t lineBreaks = 0;
};

using NodeRef = llvm::IntrusiveRefCntPtr<Node>;

} // namespace llvmlsp
