#pragma once

#include "Document/Document.h"
#include "Log/SavedText.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// A file, or the part of one that is in memory.
struct FilePart {
  StringRef name;
  const Document &document;
  /// The offset and the line at which the part starts in its file. The offset
  /// is the start of a line.
  Offset offset = 0;
  uint32_t line = 0;
  /// If the document is a dump's clean text, places are given in the saved one.
  const SavedText *dump = nullptr;
  /// Added to an offset in the document, this gives one in that clean text.
  int64_t shiftToDump = 0;
};

/// A place as the command line gives it: everything counts from 1.
struct LineColumn {
  uint32_t line;
  uint32_t byteColumn;
  uint32_t codePointColumn;
};

LineColumn lineColumnOf(const FilePart &part, Offset offset);

llvm::json::Object rangeToJSON(const FilePart &file, Range range);

} // namespace llvmlsp
