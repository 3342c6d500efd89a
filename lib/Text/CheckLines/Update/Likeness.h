// What a stale check and a line of the output have in common.
#pragma once

#include "CheckLines/Update/LinePattern.h"

namespace llvmlsp {

class Likeness {
public:
  Likeness(const LinePattern &check, const Printout &printout);

  /// Returns the share of the check's words and variables that the line has,
  /// from 0 to 1.
  float to(uint32_t line, const Variables &variables);

private:
  const LinePattern &check;
  const Printout &printout;
  /// Each word with its weight. The op's own name weighs most.
  SmallVector<std::pair<StringRef, float>> words;
  float weightOfWords = 0;
  llvm::DenseMap<uint32_t, float> weightInLine;
  /// The entities that the check uses, for the variables with this hash.
  SmallVector<uint32_t> uses;
  std::optional<uint64_t> hashOfUses;
};

/// Pairs the variables that a stale check defines with the names that `line`
/// has from `from` on, so that later checks can go on using them. Returns each
/// variable with its new value.
SmallVector<std::pair<StringRef, StringRef>, 1>
matchDefinitions(const LinePattern &check, const Printout &printout,
                 const PrintedLine &line, Offset from,
                 const Variables &variables);

} // namespace llvmlsp
