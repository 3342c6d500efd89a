#pragma once

#include "Target/CLibrary.h"

namespace llvmlsp {

/// What a format takes from the arguments.
struct FormatConversion {
  /// Such as `%-8lld`.
  StringRef spelling;
  CType type;
  /// It reads characters up to a NUL.
  bool needsTerminator = false;
  /// It prints no more than these low bits of an `int`; else zero.
  unsigned usedBits = 0;
};

/// Nothing if the format has something that we do not know, such as `%1$d`.
std::optional<SmallVector<FormatConversion>>
parseFormat(StringRef format, bool isScanf, const CLibrary &library);

} // namespace llvmlsp
