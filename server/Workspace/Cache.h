#pragma once

#include "Messages/Death.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Workers' answers by the content of the question, up to a fixed size.
class Cache {
public:
  using Key = std::pair<uint64_t, uint64_t>;
  static Key keyOf(StringRef request);

  /// Valid until the next call of either function.
  const Outcome<std::string> *find(Key key);
  void insert(Key key, Outcome<std::string> outcome);

private:
  /// When the young half is full it replaces the old, so what goes is what was
  /// not used for longest.
  llvm::DenseMap<Key, Outcome<std::string>> young, old;
  size_t youngBytes = 0;
};

} // namespace llvmlsp
