// How compilers print a dump: a header, the IR, and then anything at all.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct DumpHeader {
  enum When : uint8_t { Before, After };

  When when = After;
  /// The pass's name, as in `CSE`, and its spelling in a pipeline, `cse`. If
  /// the header gives no spelling, both are the name.
  std::string name, pass;
  /// What the pass ran on, and its symbol without the `@`. Both are empty if
  /// the header does not say.
  std::string opName, symbol;
  bool hasFailed = false;
};

/// `line` is one for which `isDumpHeader` holds.
DumpHeader parseDumpHeader(StringRef line);

/// Returns the start of what follows a header, up to where the compiler's other
/// output begins.
StringRef irAtStartOf(StringRef text);

/// Returns whether the IR stops before its end, as when the compiler crashed.
/// `after` is what follows it in the log, up to the next header.
bool isCutShort(StringRef ir, StringRef after);

/// Whether the text is a module that merely contains a header, and not a log.
bool startsWithIr(StringRef text);

bool isAliasLine(StringRef line);
/// Returns the line on which the first op starts, without indentation.
StringRef firstOpLine(StringRef ir);
bool startsModule(StringRef line);

} // namespace llvmlsp
