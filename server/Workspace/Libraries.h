#pragma once

#include "Messages/Library.h"
#include "Worker/Pool.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

struct Engine;

/// The stamp is all zeros for a file that does not exist.
FileStamp stampOf(StringRef path);

/// A linked file, which a worker reads once for all the documents that name it.
class LinkedLibrary {
public:
  /// The `link` of `settings` names the one file.
  LinkedLibrary(Engine &engine, Settings settings);
  LinkedLibrary(const LinkedLibrary &) = delete;

  const Settings &settings() const { return query.settings; }
  const std::string &path() const { return query.settings.link.front(); }
  /// While the file is being read, these two describe its previous state.
  const std::string &failure() const { return contents.failure; }
  const SymbolInterface *find(StringRef name) const;
  bool isBeingRead() const { return ticket.has_value(); }

  /// Has a worker also find out what the bodies do with their pointers.
  void followPointers();
  /// Reads the file again if it has changed, and then returns true.
  bool refresh();

  /// Each listener is called when the file has been read. The key is the
  /// listener's owner.
  llvm::DenseMap<const void *, std::function<void()>> listeners;

private:
  void read(bool followsPointers);

  Engine &engine;
  LibraryQuery query;
  LibraryContents contents;
  bool wantsPointers = false;
  std::optional<Pool::Ticket> ticket;
};

class Libraries {
public:
  explicit Libraries(Engine &engine) : engine(engine) {}

  /// Returns the library for each file of `settings.link`, in order.
  std::vector<std::shared_ptr<LinkedLibrary>> open(const Settings &settings);
  /// Forgets the libraries that no document uses, and reads those again that
  /// have changed. Returns true if one has.
  bool refresh();

private:
  Engine &engine;
  std::vector<std::shared_ptr<LinkedLibrary>> all;
};

} // namespace llvmlsp
