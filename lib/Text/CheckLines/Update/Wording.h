// Writes the pattern that matches a piece of the output.
#pragma once

#include "CheckLines/Update/Placement.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

struct PatternStyle {
  const Printout &printout;
  const FileCheckOptions &options;
  /// The prefixes of all of the test's RUN lines. A pattern must not spell one
  /// with a colon, nor anything else that a tool looks for in the test.
  ArrayRef<std::string> prefixes;
  /// The name of the test's file. A location in it changes when checks are
  /// added, so it is not spelt out.
  StringRef fileName;
};

struct WrittenPattern {
  std::string text;
  /// Their values after the pattern has matched.
  Variables variables;
  /// The variables that it has made up.
  SmallVector<std::string> newNames = {};
  /// The aliases and values that it uses, and that no variable holds.
  SmallVector<const PrintedEntity *> unheld = {};
};

struct PatternRequest {
  /// A piece of one line.
  Range range;
  /// The variables that must be defined, as `Placement` has them.
  ArrayRef<std::pair<StringRef, StringRef>> definitions = {};
  /// A label can neither define nor use a variable.
  bool isLabel = false;
};

/// Each name becomes a variable. A new one gets a name that `isTaken` allows.
WrittenPattern writePattern(const PatternStyle &style,
                            const PatternRequest &request,
                            const Variables &variables,
                            function_ref<bool(StringRef)> isTaken);

} // namespace llvmlsp
