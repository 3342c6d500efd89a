#pragma once

#include "Base/Limits.h"
#include "Messages/Death.h"

#include "llvm/ADT/DenseMap.h"

namespace llvmlsp {

/// Workers' answers by the content of the question, up to a limit in size.
class Cache {
public:
  using Key = std::pair<uint64_t, uint64_t>;
  static Key keyOf(StringRef request);

  /// Valid until the next call of either function.
  const Outcome<std::string> *find(Key key);
  void insert(Key key, Outcome<std::string> outcome);
  /// Raises the limit, if need be, for a round of that many short answers.
  void makeRoomFor(size_t count);

private:
  /// When the young half is full it replaces the old, so what goes is what was
  /// not used for longest.
  llvm::DenseMap<Key, Outcome<std::string>> young, old;
  size_t youngBytes = 0, bytesPerHalf = limits::kMebibyte;
};

} // namespace llvmlsp
