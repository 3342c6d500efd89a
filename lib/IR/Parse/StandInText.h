#pragma once

#include "Syntax/SyntaxTree.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// What MLIR's parser is to see of an op.
enum class Treatment : uint8_t {
  AsWritten,
  /// The parser sees a stand-in, and parses the op's regions.
  StandIn,
  /// The parser sees a stand-in without regions.
  Closed,
};

/// The edits that put stand-ins in the place of some ops of a text.
class StandInText {
public:
  /// `tree` covers the whole text. `treatments` has an entry for each of its
  /// ops, and `isForeign` one for each token. The types and attributes at
  /// `extensionNames` are moved to a dialect that MLIR does not know, which
  /// makes them opaque.
  StandInText(const SyntaxTree &tree, ArrayRef<Treatment> treatments,
              const llvm::BitVector &isForeign, ArrayRef<Offset> extensionNames,
              bool isRun);

  struct StandIn {
    /// Where the op starts, including its results.
    Offset begin;
    /// For each value that it uses: where that is defined, and which of a group
    /// of results it is.
    SmallVector<std::pair<Offset, unsigned>, 2> operands = {};
    /// The names of its groups of results.
    SmallVector<StringRef, 1> results = {};
  };

  std::vector<TextEdit> edits;
  /// The stand-ins, by the offset of the op's name in the written text.
  llvm::DenseMap<Offset, StandIn> standIns;
  /// The symbols that are defined by a stand-in, or inside one.
  llvm::StringSet<> symbols;
};

} // namespace llvmlsp
