// Logs that were saved with gzip, or in UTF-16 as PowerShell does.
#pragma once

#include "Base/Basics.h"

#include "llvm/Support/Error.h"

namespace llvmlsp {

struct DecodedText {
  std::string text;
  /// The text is the file's own bytes.
  bool isPlain = true;
  /// Why the text ends early, if it does for another reason than the limit.
  std::string failure;
};

/// Returns the text of a regular file, up to `limit` bytes after unpacking.
DecodedText decodeStartOf(const std::string &path, size_t limit);
/// Returns the whole text of the file, or an error if it is damaged or too
/// large to hold.
llvm::Expected<std::string> decodeFile(const std::string &path);

/// Returns the text of what was read from `path`, if that is a pass log.
llvm::Expected<std::optional<std::string>> logTextIn(StringRef path,
                                                     StringRef bytes);

} // namespace llvmlsp
