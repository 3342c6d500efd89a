#pragma once

#include "Base/Basics.h"

#include "llvm/IR/Attributes.h"

namespace llvmlsp {

/// An attribute of arguments and results that MLIR translates. MLIR's own list
/// of them is in a header that it does not install.
struct KnownAttr {
  /// The name, with its `llvm.` prefix.
  StringRef name;
  llvm::Attribute::AttrKind kind;
  /// What the attribute means, as a sentence of Markdown.
  StringRef meaning;
  /// The attribute's name in LLVM's API or in C, if that is very different.
  StringRef synonym = "";
};

ArrayRef<KnownAttr> knownAttrs();
const KnownAttr *findKnownAttr(StringRef name);

} // namespace llvmlsp
