// The dependency graph: which scope a node is in, and which names it defines
// and uses.
#pragma once

#include "Document/Node.h"

namespace llvmlsp {

/// Enters a node, whose scope is set, in the name tables.
void link(Node &node);
void unlink(Node &node);

/// Gives scopes to the unlinked nodes of whole chunks, in document order.
/// Where braces do not match, indentation decides which one is at fault.
void assignScopes(ArrayRef<Node *> nodes);

/// Whether the node is a `}` that closes no container.
bool isStrayBrace(const Node &node);

bool isModule(const Item &item);
/// Returns false if the next item starts on this item's last line.
bool endsLine(const Item &item);

/// Returns the container's symbol name. In generic form, the name may follow
/// the container's `}`.
std::optional<std::string> containerName(const Scope &scope);

/// Returns the nodes that define the name of `use` and belong in the slice of
/// its user.
SmallVector<Node *, 2> resolve(const Use &use);

/// Visits every name that `node` defines.
void forEachNameOf(const Node &node, function_ref<void(const Name &)> visit);

/// Whether `use` resolves to an alias that is quarantined.
bool needsQuarantinedAlias(const Use &use);

/// Whether the node may use or define an SSA value outside itself.
bool sharesValues(const Node &node);

/// Returns the nodes that can only be checked together with `node`, itself
/// included and in order: a container's header and brace, or ops that share SSA
/// values.
SmallVector<Node *, 2> unitOf(Node &node);

} // namespace llvmlsp
