#pragma once

#include "Base/MlirVersion.h"
#include "Findings/Finding.h"
#include "Findings/Report.h"
#include "Versions/ChangeTable.h"
#include "Versions/OpDraft.h"

namespace llvmlsp {

/// What the kinds of change share while they work on one op.
struct Respeller {
  using Span = OpDraft::Span;

  OpDraft &draft;
  MlirVersion version;
  const OpChanges &changes;

  /// This is set once a change is made that no text of our version needs.
  std::optional<VersionSign> sign = {};
  /// The version of the last change that was not a sign.
  unsigned quietVersion = MlirVersion::kOwn + 1;
  /// What the op has that our version cannot express.
  std::string inexpressible = {};
  std::optional<Finding> mistake = {};
  /// Unlike a mistake, these leave the op in its place.
  std::vector<Finding> warnings = {};

  /// Whether to look for the change of a version. A change that is a sign is
  /// read even in a file for an earlier version, which then gets a clear error.
  bool looksFor(unsigned changed, bool isSign) const {
    return version.allows(changed) ||
           (isSign && changed > MlirVersion::kOwn && !version.isOlder());
  }
  /// Records that the text at `range` needs a version, be that older or newer.
  void addSign(unsigned needed, Range range) {
    if (!sign || (needed > MlirVersion::kOwn ? needed > sign->version
                                             : needed < sign->version))
      sign = {needed, range};
  }
  /// Sets `mistake`: the op `lacks` the word that is the piece `at`.
  void reportMisspelt(size_t at, StringRef lacks, ArrayRef<StringRef> guesses);
};

/// The first version with properties in lists and clauses, and with every enum
/// attribute in brackets.
constexpr unsigned kStrictPropertiesVersion = 24;

/// Whether the general rule may find a clause on such an op.
bool mayHaveNewClauses(const ManualPage &page);
/// Moves an op's own attributes from lists and clauses to its dictionary.
void respellClauses(Respeller &respeller);
/// Moves the properties that our version lacks from a generic op's `<{...}>`,
/// where its parser would drop them, to the dictionary.
void respellProperties(Respeller &respeller);
/// Turns literals back into operands, as a row of `OPERANDS` says.
void respellOperands(Respeller &respeller, const VersionChange &row);
/// Whether the op has our operands where such a row has literals.
bool hasValuesForLiterals(const OpDraft &draft, const VersionChange &row);
/// Turns words back into a number, as a row of `CASES` says.
void respellCases(Respeller &respeller, const VersionChange &row);
/// Looks for a misspelt word of a set, in an op that no row could respell.
void checkWords(Respeller &respeller);
/// Turns the op into a call, if it fits a row of `INTRINSIC`.
void respellIntrinsic(Respeller &respeller, const VersionChange &row);
/// Respells the attribute whose name is the piece `at`.
void respellAttribute(Respeller &respeller, size_t at);
/// Removes the attribute that a row of `IGNORED` names, with a warning.
void dropIgnored(Respeller &respeller, const VersionChange &row);
/// These respell the word `token`, and the strings of a triple and a data
/// layout.
void respellTokenType(Respeller &respeller, size_t at);
void respellTriple(Respeller &respeller, size_t at);
void respellDataLayout(Respeller &respeller, size_t at);

} // namespace llvmlsp
