#pragma once

#include "Base/Settings.h"
#include "Base/Target.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// Asks a backend what it makes of one asm statement.
struct AsmExpansionQuery {
  /// The answer is paragraphs of Markdown, or empty.
  using Answer = std::string;
  static constexpr bool kIsWorthKeeping = true;

  /// A module of LLVM IR that holds only that statement.
  std::string ir;
  Target target;
};

/// Every hover of one item. Offsets count from the start of the item.
struct HoverTable {
  /// A part of a hover's Markdown. A kernel repeats the same long types on most
  /// lines, so hovers share their pieces' text.
  struct Piece {
    /// The piece's range in `strings`.
    Range text;
    bool startsParagraph = true;
    /// An index into `expansions`, whose answer takes the place of `text`.
    std::optional<uint32_t> expansion = {};
  };

  struct Entry {
    /// Where the cursor has to be.
    Range trigger;
    /// If this range is empty, the editor highlights the token at the cursor.
    Range highlight;
    /// Indices into `pieces`.
    Range pieces;
  };

  /// A list of a struct's fields that has the hovers of an earlier one.
  struct Repetition {
    Range trigger;
    Offset original = 0;
  };

  std::string strings;
  std::vector<Piece> pieces;
  /// These are asked on demand, since a backend takes too long to run for each
  /// statement in advance.
  std::vector<AsmExpansionQuery> expansions;

  // In each of these lists, the triggers are in order and do not overlap.
  std::vector<Repetition> repetitions;
  std::vector<Entry> tokens;
  /// These entries apply to the parts of each op's text that `tokens` does not
  /// cover.
  std::vector<Entry> ops;

  /// The project's tool helped to produce the table, and the tool can change
  /// without an edit.
  bool dependsOnTool = false;
};

/// Asks for all the hovers of an item: what its text means, and what it becomes
/// in LLVM IR.
struct HoverQuery {
  using Answer = HoverTable;

  Slice slice;
  Settings settings;
  /// Where the item starts in the slice.
  Offset item = 0;
  /// If it is not empty, it says why a translation must not be tried.
  std::string knownFailure = {};
};

} // namespace llvmlsp
