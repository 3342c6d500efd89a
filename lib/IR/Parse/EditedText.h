#pragma once

#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// A text as MLIR's parser is to read it, and the way back to what is written.
class EditedText {
public:
  /// An edit that starts inside another is dropped.
  EditedText(StringRef written, std::vector<TextEdit> edits);

  std::string text;

  /// What is made up maps to all the text that it replaces.
  Range toWritten(Range range) const;

private:
  struct Replacement {
    Range written, parsed;
  };
  std::vector<Replacement> replacements;
};

/// Makes an alias of each long struct type that is spelt more than once. No
/// line moves.
std::vector<TextEdit> nameRepeatedTypes(StringRef text);

} // namespace llvmlsp
