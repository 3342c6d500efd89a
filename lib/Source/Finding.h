#pragma once

#include "lib/Source/Basics.h"

namespace llvmlsp {

/// Listed in lib/Rules/Codes.def.
enum class Code : uint8_t;

struct TextEdit {
  Range range;
  std::string text;

  static TextEdit insert(Offset at, const Twine &text) {
    return {{at, at}, text.str()};
  }
  static TextEdit remove(Range range) { return {range, ""}; }

  bool operator==(const TextEdit &) const = default;
};

struct Fix {
  std::string title;
  std::vector<TextEdit> edits;
  /// There is one right answer, so it may be applied without asking.
  bool isCertain = false;

  bool operator==(const Fix &) const = default;
};

struct Note {
  Range range;
  std::string message;

  bool operator==(const Note &) const = default;
};

/// Something to tell the user about a piece of text.
struct Finding {
  Code code{};
  Range range;
  std::string message;
  std::vector<Note> notes = {};
  std::vector<Fix> fixes = {};
  /// The name of the op that the fixes are meant to change, even if they edit
  /// an alias that it uses. Empty if the finding is about the alias itself.
  Range op = {};

  Finding &note(Range at, const Twine &text);
  /// Adds a fix that the user has to choose.
  Finding &offer(const Twine &title, std::vector<TextEdit> edits);
  /// Adds the one right fix.
  Finding &fix(const Twine &title, std::vector<TextEdit> edits);

  bool operator==(const Finding &) const = default;
};

/// `edit` in pieces that go around the comments in its range of `text`.
std::vector<TextEdit> sparingComments(StringRef text, TextEdit edit);

/// `edits` may come in any order but must not overlap.
std::string applyEdits(StringRef text, std::vector<TextEdit> edits);

} // namespace llvmlsp
