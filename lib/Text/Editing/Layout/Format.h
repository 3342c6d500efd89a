#pragma once

#include "Document/Document.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

struct FormatStyle {
  /// One level of indentation.
  std::string unit = "  ";
  /// Strips blanks from the ends of lines.
  bool trimsLines = true;
  /// Gives the last line a line break, and removes empty lines after it.
  bool endsLastLine = false;
  bool trimsEnd = false;
};

/// Indents the lines that overlap `range`, and changes nothing but blanks.
std::vector<TextEdit> format(const Document &document, Range range,
                             const FormatStyle &style);

/// Says why `format` leaves some of `range` as it is, if it does.
std::optional<std::string> whyNotFormatted(const Document &document,
                                           Range range);

} // namespace llvmlsp
