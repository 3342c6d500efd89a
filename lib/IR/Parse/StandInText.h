#pragma once

#include "Syntax/SyntaxTree.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// What MLIR's parser is to see of an op.
enum class Treatment : uint8_t {
  AsWritten,
  /// A stand-in, whose regions are parsed.
  StandIn,
  /// A stand-in without regions.
  Closed,
};

/// A text with stand-ins in the place of some ops, and the way back to it.
class StandInText {
public:
  /// `tree` is of all of `written`. `treatments` has an entry for each of its
  /// ops, and `isForeign` one for each token.
  StandInText(StringRef written, const SyntaxTree &tree,
              ArrayRef<Treatment> treatments, const llvm::BitVector &isForeign);

  struct StandIn {
    /// With its results.
    Offset begin;
    /// For each value that it uses: where that is defined, and which of a group
    /// of results it is.
    SmallVector<std::pair<Offset, unsigned>, 2> operands = {};
  };

  std::string text;
  /// By the offset of the op's name, as written.
  llvm::DenseMap<Offset, StandIn> standIns;
  /// Those that are defined by a stand-in, or inside one.
  llvm::StringSet<> symbols;

  /// What is made up maps to all the text that it replaces.
  Range toWritten(Range range) const;

private:
  struct Replacement {
    Range written, parsed;
  };
  std::vector<Replacement> replacements;
};

} // namespace llvmlsp
