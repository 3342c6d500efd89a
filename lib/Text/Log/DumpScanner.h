#pragma once

#include "Log/LogPart.h"
#include "Log/SavedText.h"

namespace llvmlsp {

/// Cuts a log's bytes at its headers, and holds only the current piece.
class DumpScanner {
public:
  /// Where the line of a header starts in the saved log. Lines count from 0.
  struct Position {
    size_t part = 0;
    Offset offset = 0;
    uint32_t line = 0;
  };

  DumpScanner() = default;
  /// Starts at a header that an earlier scanner has found.
  explicit DumpScanner(Position from)
      : part(from.part), bufferOffset(from.offset), line(from.line) {}

  /// Moves to the next header of `log`, which is the same in every call.
  /// Returns false at the end.
  llvm::Expected<bool> next(const Log &log);

  Position position() const { return current; }
  /// Returns the header and all that follows it up to the next one. The result
  /// is valid until `next`.
  const SavedText &text() const { return currentText; }

private:
  /// Moves `cursor` to the next header, if there is one, or else to the end of
  /// the part. Returns what lay between, if `isAtHeader`.
  llvm::Expected<StringRef> readToHeader(const LogPart &file, bool isAtHeader);
  /// Returns false at the end of the part.
  llvm::Expected<bool> readBlock(const LogPart &file);
  StringRef advance(size_t size);

  size_t part = 0;
  /// What has been read of the part, from `bufferOffset` on.
  std::string buffer;
  uint64_t bufferOffset = 0;
  size_t cursor = 0;
  uint32_t line = 0;

  Position current;
  SavedText currentText;
};

} // namespace llvmlsp
