// The words that one version of MLIR has and ours lacks, or the other way
// round. All of it is read from Changes.def.
#pragma once

#include "Versions/ChangeTable.h"

namespace llvmlsp {

class Vocabulary {
public:
  explicit Vocabulary(unsigned version) : version(version) {}

  /// Returns the ops, types and attributes that our version lacks, in order.
  /// `prefix` is a text such as `nvvm.` or `#llvm.`; without a sigil, only ops
  /// match.
  std::vector<std::string> addedNames(StringRef prefix) const;
  /// Whether the version refuses an op, a type or an attribute of this name,
  /// whatever follows it.
  bool refuses(StringRef name) const;

  /// Returns the op's attributes that our version lacks, as far as its
  /// dictionary takes them.
  SmallVector<StringRef> addedAttributes(StringRef op, bool isGeneric) const;
  /// Returns those of our version's attributes that the version refuses in the
  /// op's dictionary.
  SmallVector<StringRef> movedAttributes(StringRef op) const;
  /// Returns the keys of the op's `<...>` list.
  SmallVector<StringRef> listKeys(StringRef op) const;
  /// Returns the keywords of the op's clauses, which stand where its dictionary
  /// may start.
  SmallVector<StringRef> clauseKeywords(StringRef op) const;
  /// Returns the attribute that a clause or a key of the list sets. Returns an
  /// empty string if the word starts neither.
  StringRef attributeSetBy(StringRef op, StringRef word) const;
  /// Returns the words that the op takes as its operand at `position`.
  SmallVector<StringRef> operandWords(StringRef op, size_t position) const;

private:
  bool has(const VersionChange &row) const;
  SmallVector<const VersionChange *> rowsOf(StringRef op,
                                            VersionChange::Kind kind) const;

  unsigned version;
};

} // namespace llvmlsp
