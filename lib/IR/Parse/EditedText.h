#pragma once

#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// A text as MLIR's parser is to read it, and the map back to the written text.
class EditedText {
public:
  /// An edit that starts inside another is dropped. At one place, insertions
  /// come first.
  EditedText(StringRef written, std::vector<TextEdit> edits);

  std::string text;

  /// Maps a range back to the written text. Inserted text maps to all the text
  /// that it replaces.
  Range toWritten(Range range) const;

private:
  struct Replacement {
    Range written, parsed;
  };
  std::vector<Replacement> replacements;
};

/// Whether one of the edits may add an op, which then has a result.
bool insertsOps(ArrayRef<TextEdit> edits);

/// The name of a text whose ops' locations no user will see. The locations of
/// any other text may end up in debug information.
constexpr llvm::StringLiteral kUnseenBuffer = "<slice>";

/// Makes an alias of each long struct type that `range` of `text` spells more
/// than once, and defines it at the start of the text. No line moves, and no op
/// changes its column unless the buffer is unseen.
std::vector<TextEdit> nameRepeatedTypes(StringRef text, Range range,
                                        StringRef bufferName);

} // namespace llvmlsp
