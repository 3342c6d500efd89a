// How compilers print a dump: a header, the IR, and then anything at all.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct DumpHeader {
  enum When : uint8_t { Before, After };

  When when = After;
  /// As in `CSE`, and as a pipeline spells it, `cse`. The latter is the former
  /// if the header does not give it.
  std::string name, pass;
  /// What the pass ran on, and its symbol without the `@`. Both are empty if it
  /// does not say.
  std::string opName, symbol;
  bool hasFailed = false;
};

/// `line` is one for which `isDumpHeader` holds.
DumpHeader parseDumpHeader(StringRef line);

/// The start of what follows a header, up to where the compiler's other output
/// begins.
StringRef irAtStartOf(StringRef text);

/// Returns whether the IR stops before its end, as when the compiler crashed.
/// `after` is what follows it in the log, up to the next header.
bool isCutShort(StringRef ir, StringRef after);

/// Whether it is a module that somebody has put a header into, and no log.
bool startsWithIr(StringRef text);

bool isAliasLine(StringRef line);
/// The line on which the first op starts, without indentation.
StringRef firstOpLine(StringRef ir);
bool startsModule(StringRef line);

} // namespace llvmlsp
