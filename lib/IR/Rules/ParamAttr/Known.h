#pragma once

#include "Base/Basics.h"

#include "llvm/IR/Attributes.h"

namespace llvmlsp {

/// An attribute of arguments and results that MLIR translates. Its own list of
/// them is in a header that it does not install.
struct KnownAttr {
  /// With its `llvm.` prefix.
  StringRef name;
  llvm::Attribute::AttrKind kind;
  /// A sentence of Markdown.
  StringRef meaning;
  /// What LLVM's API, or C, calls it, where that is far from the name.
  StringRef synonym = "";
};

ArrayRef<KnownAttr> knownAttrs();
const KnownAttr *findKnownAttr(StringRef name);

} // namespace llvmlsp
