// A test whose lines are being changed, and who has changed each.
#pragma once

#include "CheckLines/Update/Printout.h"

namespace llvmlsp {

struct LineChange {
  enum Kind : uint8_t { InsertAbove, Replace, Remove };

  Kind kind;
  /// An offset in the line. To insert, it may also be the end of the text.
  Offset offset;
  /// The subject for which the change is made.
  uint32_t owner;
  /// Without a line break.
  std::string text = {};
  /// The check that it changes is the end of a sentence.
  bool cutsComment = false;
};

class EditedTest {
public:
  struct Line {
    /// With its line break. It is empty once the line is removed.
    std::string text;
    /// Its index in the original test, if it is not new.
    uint32_t original = kAbsent;
    /// The subject for which it was changed, if it was.
    uint32_t owner = kAbsent;
  };

  /// `original` has no byte-order mark, and must outlive it.
  explicit EditedTest(StringRef original);

  /// Their offsets are those of `text()`.
  void apply(ArrayRef<LineChange> changes);
  /// Changes each `expected-error @+2` and the like so that it means the line
  /// that it meant in the original.
  void retargetExpectations();

  const std::string &text() const { return joined; }
  ArrayRef<Line> lines() const { return all; }
  /// Returns the index of the line that holds this offset of `text()`.
  size_t lineAt(Offset offset) const;
  /// Returns the edits that lead from the original to `text()`.
  std::vector<TextEdit> edits() const;

private:
  void join();

  StringRef original;
  /// Where each line of the original starts, and where the last one ends.
  SmallVector<Offset, 0> originalStarts = {0};
  StringRef lineBreak = "\n";
  std::vector<Line> all;
  std::vector<Offset> starts;
  std::string joined;
};

} // namespace llvmlsp
