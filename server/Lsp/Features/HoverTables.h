#pragma once

#include "Lsp/Server.h"

namespace llvmlsp {

/// Has a worker make the table of an item's hovers when one is first wanted,
/// and keeps the latest few for as long as they are up to date.
class HoverTables {
public:
  explicit HoverTables(Server &server) : server(server) {}

  /// The table is empty if MLIR cannot be asked about the item. It may be of an
  /// earlier revision by then, and the file may have closed.
  using Callback = llvm::unique_function<void(const HoverTable &, Reply)>;
  void withTableOf(File &file, Node &node, Reply reply, Callback then);

  void forget(const File &file);

private:
  struct Waiter;
  struct Kept;
  void ask(const std::shared_ptr<Kept> &kept, HoverQuery query);

  Server &server;
  /// The table that was used last is at the end.
  std::vector<std::shared_ptr<Kept>> tables;
};

} // namespace llvmlsp
