#pragma once

#include "Log/LogPart.h"

#include <memory>

namespace llvmlsp {

/// A log that stays as it was first read, though its files may not. It keeps a
/// hash of each block: bytes that were appended since are not seen, and reading
/// any that were overwritten fails. Any thread may use it.
class LogSnapshot {
public:
  explicit LogSnapshot(const Log &source);

  const Log &log() const { return pinned; }

  /// Returns whether this is `earlier`, which was read to its end, with more
  /// appended. Of a large file, only the start and the end are compared; a
  /// change between them shows when that block is read.
  bool continues(const LogSnapshot &earlier) const;

private:
  class Blocks;

  std::vector<std::shared_ptr<Blocks>> parts;
  Log pinned;
};

} // namespace llvmlsp
