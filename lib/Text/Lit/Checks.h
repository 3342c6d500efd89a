// Reads the directives of a test as FileCheck does.
#pragma once

#include "Lit/FileCheckOptions.h"

namespace llvmlsp {

/// One of the parts that a pattern consists of.
struct PatternPiece {
  enum Kind : uint8_t {
    /// Text that is matched as it stands.
    Text,
    /// `{{regex}}`.
    Regex,
    /// `[[NAME]]` or `[[NAME:regex]]`.
    String,
    /// `[[#...]]` or `[[@LINE+1]]`.
    Number,
  };

  Kind kind = Text;
  /// It includes the braces or brackets.
  Range range;
};

/// A place where a pattern names a variable. `@LINE` is not a variable.
struct VariableMention {
  /// It includes the `$` of a global variable.
  Range name;
  bool isDefinition = false;
  bool isNumeric = false;
};

struct CheckDirective {
  enum Kind : uint8_t {
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
    Empty,
    Count,
    /// FileCheck refuses the whole file for such a name as `CHECK_NEXT:`,
    /// `CHECK-DAG-NOT:` or `CHECK-COUNT-0:`.
    Refused,
  };

  Kind kind = Plain;
  /// The `CHECK` of `CHECK-NEXT{LITERAL}:`.
  Range prefix;
  /// The `CHECK-NEXT{LITERAL}` of the same, without the colon.
  Range name;
  /// The rest of the line, without the blanks that FileCheck ignores around it.
  Range pattern = {};
  unsigned count = 1;
  /// It has `{LITERAL}`, so its pattern is one piece of text.
  bool isLiteral = false;
  /// A `{{` or `[[` is never closed, or a block has no valid name. FileCheck
  /// refuses the whole file. Regexes and arithmetic are not checked here.
  bool isMalformed = false;
  /// They cover the pattern, in order. What is malformed counts as text.
  SmallVector<PatternPiece, 0> pieces = {};
  /// In the order of the text.
  SmallVector<VariableMention, 2> variables = {};

  /// From the prefix to the end of the pattern.
  Range range() const { return {prefix.begin, pattern.end}; }
};

/// Returns the directives that FileCheck finds in `text`, in order. A line has
/// at most one, and none after a comment prefix such as `COM:`. Where FileCheck
/// would stop at a mistake, this reads on.
std::vector<CheckDirective> readChecks(StringRef text,
                                       const FileCheckOptions &options);

/// Returns the directive that `text` holds if `prefix` is taken for a prefix,
/// or nothing if no suffix and colon follow it.
std::optional<CheckDirective> readCheckAt(StringRef text, Range prefix,
                                          const FileCheckOptions &options = {});

/// Returns such as `-NEXT`. It is empty for `Plain` and `Refused`, and the
/// suffix of `Count` lacks its `-n`.
StringRef suffixOf(CheckDirective::Kind kind);

/// Whether a prefix may hold the character.
bool isPrefixCharacter(char c);

/// Whether FileCheck takes `name` for that of a variable, such as `$SIZE_1`.
bool isVariableName(StringRef name);

} // namespace llvmlsp
