// What CI systems, test runners and terminals add to a log's lines.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct Finding;

/// Returns the start of the first line that holds a dump's header, with or
/// without colours and other text before it, or `npos`.
size_t findHeaderLine(StringRef text);

/// Whether `text` has a header, and is not a module that has one as a comment.
bool holdsLog(StringRef text);

/// A dump as it was saved, and as the compiler printed it: without colour
/// codes, the prefix of its lines, or other output before its header. Both have
/// the same lines.
class SavedText {
public:
  /// `text` starts with a header's line, and must outlive this object.
  explicit SavedText(StringRef text = "");

  StringRef saved() const { return original; }
  StringRef clean() const { return cuts.empty() ? original : cleaned; }

  /// Returns where the byte at `offset` of the clean text is in the saved one.
  Offset toSaved(Offset offset) const;
  Range toSaved(Range range) const;
  /// Also drops the fixes that would break the prefixes of lines.
  void moveToSaved(Finding &finding) const;

private:
  /// The clean text from `clean` on is the saved text from `saved` on.
  struct Cut {
    Offset clean, saved;
  };

  void keep(StringRef piece);

  StringRef original;
  std::string cleaned;
  std::vector<Cut> cuts;
};

} // namespace llvmlsp
