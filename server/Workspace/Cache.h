#pragma once

#include "Base/Limits.h"
#include "Messages/Death.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Caches workers' answers by the content of the query, up to a limit in size.
class Cache {
public:
  using Key = std::pair<uint64_t, uint64_t>;
  static Key keyOf(StringRef request);

  /// The result is valid until the next call of `find` or `insert`.
  const Outcome<std::string> *find(Key key);
  void insert(Key key, Outcome<std::string> outcome);
  /// Raises the limit, if need be, for a round of that many short answers.
  void makeRoomFor(size_t count);

private:
  /// When the young half is full it replaces the old one, which drops the
  /// answers that were used least recently.
  llvm::DenseMap<Key, Outcome<std::string>> young, old;
  size_t youngBytes = 0, bytesPerHalf = limits::kMebibyte;
};

} // namespace llvmlsp
