#pragma once

#include "Base/Settings.h"
#include "Base/Target.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// Asks a backend what it makes of one asm statement.
struct AsmExpansionQuery {
  /// Paragraphs of Markdown, or nothing.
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
    /// In `strings`.
    Range text;
    bool startsParagraph = true;
    /// An index into `expansions`, whose answer takes the place of `text`.
    std::optional<uint32_t> expansion = {};
  };

  struct Entry {
    /// Where the cursor has to be.
    Range trigger;
    /// If it is empty, the editor highlights the token at the cursor.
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
  /// A backend takes too long to run for each statement in advance.
  std::vector<AsmExpansionQuery> expansions;

  // In each of these lists, the triggers are in order and do not overlap.
  std::vector<Repetition> repetitions;
  std::vector<Entry> tokens;
  /// These hold for the rest of each op's text.
  std::vector<Entry> ops;

  /// The project's tool had a part in it, and that can change without an edit.
  bool dependsOnTool = false;
};

/// What all the text of an item is, and what it becomes in LLVM IR.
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
