#pragma once

#include "Document/Document.h"

namespace llvmlsp {

/// A place as the command line gives it: everything counts from 1.
struct Place {
  uint32_t line;
  uint32_t byteColumn;
  uint32_t codePointColumn;
};

Place placeOf(const Document &document, Offset offset);

} // namespace llvmlsp
