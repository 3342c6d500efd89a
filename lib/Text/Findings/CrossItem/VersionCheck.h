#pragma once

#include "Findings/CrossItem/CrossItemCheck.h"

#include "llvm/ADT/DenseMap.h"

#include <map>

namespace llvmlsp {

/// Finds the newest version of MLIR whose syntax some item has, and makes the
/// file's one `newer-syntax` remark on the first spelling that shows that
/// version.
class VersionCheck final : public CrossItemCheck {
public:
  /// Returns 0 if no item is newer than our own version.
  unsigned newest() const {
    return byVersion.empty() ? 0 : byVersion.rbegin()->first;
  }

  void add(const Result &result) override;
  void remove(const Result &result) override;
  void collect(std::vector<Finding> &findings) override;

private:
  std::map<unsigned, llvm::DenseMap<const Node *, const Result *>> byVersion;
  /// No node before this one has a sign of `firstVersion`.
  NodeRef first;
  unsigned firstVersion = 0;
};

} // namespace llvmlsp
