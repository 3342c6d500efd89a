// The rows of Changes.def.
#pragma once

#include "Syntax/Manual.h"

namespace llvmlsp {

struct VersionChange {
  /// Changes.def describes each kind.
  enum Kind : uint8_t {
    Spelling,
    QuietSpelling,
    Refusal,
    Operands,
    Cases,
    Intrinsic,
    Clause,
    Keyword,
    Attribute,
    Field,
    Default,
    QuietDefault,
    Ignored,
  };
  /// What one of an op's new attributes means to LLVM.
  enum Meaning : uint8_t {
    None,
    Function,
    Parameter,
    FastMath,
    Metadata,
    Inexpressible
  };

  Kind kind;
  unsigned version;
  /// The ops, as a glob, or the first token of any other text.
  StringRef subject;
  /// For a pattern: what follows the subject. Otherwise, the name of the
  /// attribute or the field, or the list of operands.
  StringRef what;
  /// The replacement, the spelling, or the argument of the meaning.
  StringRef how = {};
  Meaning meaning = None;
  /// The subject is an op in generic form.
  bool isGeneric = false;
};

ArrayRef<VersionChange> changeTable();

/// All that is known of the ops of one name.
struct OpChanges {
  /// The page is null for an op that our version lacks.
  const ManualPage *page = nullptr;
  std::vector<const VersionChange *> rows;

  /// Returns the row of this kind that is about `what`, or null.
  const VersionChange *find(VersionChange::Kind kind, StringRef what) const;
};

/// The result lasts as long as the thread.
const OpChanges &changesOfOp(StringRef name);
/// Returns the rows for text that starts with this token, wherever it stands.
ArrayRef<const VersionChange *> changesOfToken(StringRef token);

/// Returns the words of a set of `WORDS`, without the names of its families.
SmallVector<StringRef> wordsOfSet(StringRef set);
/// Returns what `word` stands for in a set of `WORDS`.
std::optional<StringRef> valueOfWord(StringRef set, StringRef word);
/// Like `valueOfWord`, but for a list of `word=value` with blanks between them.
std::optional<StringRef> valueInList(StringRef list, StringRef word);

/// Returns the names that a subject's braces stand for. A name may end in `*`.
std::vector<std::string> namesOf(const VersionChange &row);

/// Returns the part of an op's name from where the subject has `{` or `*` on.
StringRef wildcardOf(const VersionChange &row, StringRef name);

/// Returns the ops that only newer versions have, in order.
ArrayRef<StringRef> newerOps();
/// Returns the newer ops that `name` may be a typo of.
SmallVector<StringRef> nearestNewerOps(StringRef name);

} // namespace llvmlsp
