#pragma once

#include "Document/Document.h"
#include "Syntax/TextEdit.h"

namespace llvmlsp {

/// Indents the lines that overlap `range` and strips their trailing blanks, and
/// changes nothing else. `unit` is one level of indentation.
std::vector<TextEdit> format(const Document &document, Range range,
                             StringRef unit);

} // namespace llvmlsp
