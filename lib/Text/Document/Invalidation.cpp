#include "Document/Invalidation.h"

#include "Document/Links.h"

namespace llvmlsp {
namespace {

void forEachNodeInside(const Scope &scope, function_ref<void(Node &)> visit) {
  for (Node *node = scope.open->next();
       node && node->scope && node->scope->chunk == scope.chunk &&
       node->scope->depth >= scope.depth;
       node = node->next())
    visit(*node);
}

} // namespace

void Invalidation::touch(Node &node) {
  if (!touched.insert(&node).second)
    return;
  ++node.revision;
  changes.stale.emplace_back(&node);
}

/// Touches each node whose slice holds `from`, and calls `reached` for those
/// through which it gets into further slices.
void Invalidation::spread(Node &from, function_ref<void(Node &)> reached) {
  SmallVector<Node *> pending;
  auto reach = [&](Node &node) {
    if (spreadFrom.insert(&node).second)
      pending.push_back(&node);
  };
  reach(from);
  while (!pending.empty()) {
    Node &node = *pending.pop_back_val();
    reached(node);
    // A slice that holds any part of a container holds both its ends.
    if (node.inner) {
      auto include = [&](Node &part) {
        touch(part);
        reach(part);
      };
      include(*node.inner->open);
      if (node.inner->close)
        include(*node.inner->close);
      if (&node == node.inner->open)
        forEachNodeInside(*node.inner, include);
    }
    forEachNameOf(node, [&](const Name &name) {
      if (!spreadThrough.insert(&name).second)
        return;
      for (const Use &use : name.uses) {
        touch(*use.user);
        if (use.inDeclaration)
          reach(*use.user);
      }
    });
  }
}

void Invalidation::touchDependents(Node &node) {
  spread(node, [](Node &reached) { reached.isQuarantined = false; });
}

void Invalidation::forgetRoutes() {
  spreadFrom.clear();
  spreadThrough.clear();
}

void Invalidation::quarantine(Node &node) {
  forgetRoutes();
  spread(node, [](Node &) {});

  // A declaration that needs a quarantined alias is quarantined too.
  node.isQuarantined = true;
  for (SmallVector<Node *> pending = {&node}; !pending.empty();)
    forEachNameOf(*pending.pop_back_val(), [&](const Name &name) {
      for (const Use &use : name.uses)
        if (use.inDeclaration && needsQuarantinedAlias(use) &&
            !std::exchange(use.user->isQuarantined, true))
          pending.push_back(use.user);
    });
}

void Invalidation::finish() {
  auto isDoomed = [](const Node &node) {
    return node.item.isUndeclarable() ||
           llvm::any_of(node.uses, [](const Use &use) {
             return use.inDeclaration && needsQuarantinedAlias(use);
           });
  };
  // Quarantining touches more nodes, so the list grows under the loop.
  for (size_t next = 0; next < changes.stale.size();) {
    Node &node = *changes.stale[next++];
    if (node.isLive && !node.isQuarantined && isDoomed(node))
      quarantine(node);
  }
}

} // namespace llvmlsp
