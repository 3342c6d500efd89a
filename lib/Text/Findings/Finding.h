#pragma once

#include "Findings/Codes.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

struct Fix {
  std::string title;
  std::vector<TextEdit> edits;
  /// There is one right answer, so it may be applied without asking.
  bool isCertain = false;
  /// Each item that reports this finding has a part of the edits.
  bool isPart = false;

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

  /// Moves all of its ranges.
  void shift(Offset by);
  Finding &note(Range at, const Twine &text);
  /// Adds a fix that the user has to choose.
  Finding &offer(const Twine &title, std::vector<TextEdit> edits);
  /// Adds the one right fix.
  Finding &fix(const Twine &title, std::vector<TextEdit> edits);

  bool operator==(const Finding &) const = default;
};

/// A finding as the user is shown it.
struct Diagnostic {
  Finding finding;
  /// Its code's, unless a comment expects it.
  Severity severity = Severity::Error;
  /// In a pass log: the pass after which it first appears, if that is known.
  std::string introducedBy = {};

  bool operator==(const Diagnostic &) const = default;
};

} // namespace llvmlsp
