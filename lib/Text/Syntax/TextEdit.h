#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct TextEdit {
  Range range;
  std::string text;

  static TextEdit insert(Offset at, const Twine &text) {
    return {{at, at}, text.str()};
  }
  static TextEdit remove(Range range) { return {range, ""}; }

  bool operator==(const TextEdit &) const = default;
};

/// Where an element can be added to some list, and what must go around it.
struct Insertion {
  Offset offset = 0;
  std::string before = {};
  std::string after = {};

  TextEdit of(const Twine &element) const {
    return TextEdit::insert(offset, before + element + after);
  }
};

/// Splits `edit` into pieces that go around the comments in its range of
/// `text`.
std::vector<TextEdit> sparingComments(StringRef text, TextEdit edit);

/// `edits` may come in any order but must not overlap.
std::string applyEdits(StringRef text, std::vector<TextEdit> edits);

} // namespace llvmlsp
