#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// A file without a name, which is gone once it is closed. It takes the place
/// of a pipe, so that no one has to read while a program writes.
class MemoryFile {
public:
  MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  /// Leaves the file ready to be read from its start.
  bool write(StringRef bytes) const;
  std::string read() const;

  /// It is negative if the file could not be made.
  const int descriptor;
};

/// Limits how much this process can write to such a file.
void limitMemoryFiles();

} // namespace llvmlsp
