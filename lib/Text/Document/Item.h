#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// A name through which items depend on each other.
struct Mention {
  /// `#alias`, `!alias`, `@symbol`, `@outer::@inner`, or a `sym_name` string.
  Range range;
  /// For an alias: it occurs outside the parts that a declaration leaves out.
  bool inDeclaration = true;

  bool operator==(const Mention &) const = default;
};

/// A function, global, alias or other top-level piece of a document, with the
/// comments above it. Items tile the text. Ranges are relative to the item's
/// own.
struct Item {
  enum Kind : uint8_t {
    Op,
    Alias,
    Open,      // a container's header, up to its `{`
    Close,     // a container's `}` and what trails it
    Split,     // the line `// -----`, a dump's header, or a part's
    Resources, // {-# ... #-}
    Trivia,    // blanks and comments at the end of the document or of a part
    Foreign,   // all of a part that is not MLIR, or a console's messages
  };

  std::string text;
  /// The offset just after each line break.
  SmallVector<Offset, 2> lineStarts;
  /// Each distinct name once.
  std::vector<Mention> uses;
  /// What it defines or, unless `isDefinition`, may define.
  SmallVector<Range, 1> names;

  /// From the first token to the last.
  Range code;
  /// The op's or the alias's name.
  Range head;
  /// What other items can do without: a global's value and a body.
  Range value;
  Range body;
  /// The innermost bracket that is still open at the end.
  std::optional<Offset> unclosed;
  /// The first bracket past the nesting limit.
  std::optional<Offset> tooDeep;
  /// The columns of its first token and of the last `}` to start a line.
  Offset indent = 0;
  Offset closingIndent = 0;
  /// How many more `{` than `}` it has.
  int32_t openBraces = 0;

  Kind kind = Trivia;
  /// One function, global or the like, which no SSA value enters or leaves.
  bool isDefinition = false;
  /// It has results, which its neighbours may use.
  bool definesValues = false;
  bool mentionsValues = false;
  bool usesResources = false;
  bool hasComments = false;
  /// Comments that may expect or silence a finding.
  bool hasDirectives = false;
  bool isAscii = true;
  /// It is a line such as `//--- name`, in a file that `split-file` divides.
  bool startsPart = false;
  /// Its indentation suggests a brace too few or too many, so its cut depends
  /// on whether the braces of its chunk balance.
  bool looksUnbalanced = false;

  /// `llvm.func`, whether written in custom or in generic form.
  StringRef opName() const { return head.in(text).trim('"'); }
  /// The name of the first symbol that it defines, without the `@`.
  std::optional<std::string> symbolName() const;
  bool startsDump() const {
    return kind == Split && !startsPart && code.in(text).contains("IR Dump");
  }
  bool hasElidedParts() const { return !value.empty() || !body.empty(); }
  /// Its brackets alone show that no slice can hold its declaration.
  bool isUndeclarable() const {
    return tooDeep || (unclosed && !body.contains(*unclosed));
  }
  /// The text that other items need: all but `value` and `body`.
  std::string declaration() const;

  bool operator==(const Item &) const = default;
};

/// One spelling for each name: `@"f"`, `@f` and a `sym_name` of "f" give `@f`.
std::string canonicalName(StringRef spelling);
inline bool isCanonicalName(StringRef spelling) {
  // An alias has only one spelling.
  return spelling.starts_with("#") || spelling.starts_with("!") ||
         (!spelling.contains('"') && !spelling.contains(':'));
}

} // namespace llvmlsp
