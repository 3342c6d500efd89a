// What MLIR's .td files say of each op, type and attribute. It needs no MLIR.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

struct ManualPage {
  /// `llvm.add`, `!llvm.ptr` or `#llvm.linkage`; or the class of an
  /// enum that has no attribute.
  StringRef name;
  /// Both are Markdown, and may be empty.
  StringRef summary;
  StringRef description;
  /// For an enum, its cases with blanks between them.
  StringRef cases;
};

/// In order of name.
ArrayRef<ManualPage> manualPagesStartingWith(StringRef prefix);
/// Null for a name that is not upstream's.
const ManualPage *manualPage(StringRef name);

} // namespace llvmlsp
