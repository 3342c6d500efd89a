#pragma once

#include "Base/Settings.h"
#include "Findings/SymbolInterface.h"

namespace llvmlsp {

/// What a linked file defines for others to use.
struct LibraryContents {
  /// Why the file cannot be linked, if it cannot.
  std::string failure = {};
  /// The definitions are sorted by name.
  std::vector<SymbolInterface> definitions = {};
};

/// Identifies one state of a file, so that a change can be noticed.
struct FileStamp {
  uint64_t inode = 0;
  uint64_t bytes = 0;
  int64_t modified = 0;
  uint32_t permissions = 0;

  bool operator==(const FileStamp &) const = default;
};

struct LibraryQuery {
  using Answer = LibraryContents;

  /// `settings.link` names the one file to read.
  Settings settings;
  /// A file that has killed a worker is tried again once this has changed.
  FileStamp stamp = {};
  /// Whether to find out what each body does with its pointers, which takes
  /// much longer than the rest.
  bool followsPointers = false;
};

} // namespace llvmlsp
