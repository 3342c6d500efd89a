#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// A name through which items depend on each other.
struct Mention {
  /// The text of the name: `#alias`, `!alias`, `@symbol`, `@outer::@inner`, or
  /// a `sym_name` string.
  Range range;
  /// Whether an alias occurs outside the parts that a declaration leaves out.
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
  /// The names that the item uses. Each distinct name is listed once.
  std::vector<Mention> uses;
  /// The names that the item defines or, unless `isDefinition`, may define.
  SmallVector<Range, 1> names;

  /// The range from the item's first token to its last.
  Range code;
  /// The op's or the alias's name.
  Range head;
  /// A global's value and an op's body, which the slices of other items leave
  /// out.
  Range value;
  Range body;
  /// The innermost bracket that is still open at the end.
  std::optional<Offset> unclosed;
  /// The first bracket past the nesting limit.
  std::optional<Offset> tooDeep;
  /// The columns of its first token and of the last `}` to start a line.
  Offset indent = 0;
  Offset closingIndent = 0;
  /// How many more `{` than `}` the item has.
  int32_t openBraces = 0;

  Kind kind = Trivia;
  /// The item is a single function, global or the like, which no SSA value
  /// enters or leaves.
  bool isDefinition = false;
  /// The item has results, which its neighbours may use.
  bool definesValues = false;
  bool mentionsValues = false;
  bool usesResources = false;
  bool hasComments = false;
  /// The item has comments that may expect or silence a finding.
  bool hasDirectives = false;
  bool isAscii = true;
  /// The item is a line such as `//--- name`, in a file that `split-file`
  /// divides.
  bool startsPart = false;
  /// The item's indentation suggests a brace too few or too many, so its cut
  /// depends on whether the braces of its chunk balance.
  bool looksUnbalanced = false;

  /// Returns a name such as `llvm.func`, whether the op is in custom or in
  /// generic form.
  StringRef opName() const { return head.in(text).trim('"'); }
  /// Returns the name of the first symbol that the item defines, without the
  /// `@`.
  std::optional<std::string> symbolName() const;
  bool startsDump() const {
    return kind == Split && !startsPart && code.in(text).contains("IR Dump");
  }
  bool hasElidedParts() const { return !value.empty() || !body.empty(); }
  /// Whether the item's brackets are so broken that no slice can hold its
  /// declaration.
  bool isUndeclarable() const {
    return tooDeep || (unclosed && !body.contains(*unclosed));
  }
  /// Returns the text that other items need: everything except `value` and
  /// `body`.
  std::string declaration() const;

  bool operator==(const Item &) const = default;
};

/// Returns the canonical spelling of a name: `@"f"`, `@f` and a `sym_name` of
/// "f" all give `@f`.
std::string canonicalName(StringRef spelling);
inline bool isCanonicalName(StringRef spelling) {
  // An alias has only one spelling.
  return spelling.starts_with("#") || spelling.starts_with("!") ||
         (!spelling.contains('"') && !spelling.contains(':'));
}

} // namespace llvmlsp
