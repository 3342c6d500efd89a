#pragma once

#include "Findings/Codes.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

struct Fix {
  std::string title;
  std::vector<TextEdit> edits;
  /// There is one right answer, so the fix may be applied without asking.
  bool isCertain = false;
  /// This fix is partial: each item that reports the finding has a part of the
  /// edits.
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
  /// an alias that it uses. The range is empty if the finding is about the
  /// alias itself.
  Range op = {};

  /// Shifts all of the finding's ranges.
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
  /// The severity is that of the finding's code, unless a comment expects the
  /// finding.
  Severity severity = Severity::Error;
  /// In a pass log, the pass after which the finding first appears, if that is
  /// known.
  std::string introducedBy = {};

  bool operator==(const Diagnostic &) const = default;
};

} // namespace llvmlsp
