#pragma once

#include "Base/Markdown.h"
#include "Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

/// One hover in the making.
struct HoverContext {
  /// The slice as the rules left it: repaired, and perhaps not valid.
  SliceContext &rules;
  bool isVerified;
  bool crashesTranslator;
  Offset offset;
  Token token;
  /// The innermost op at the cursor. Null in an alias.
  mlir::Operation *op;
  /// What the editor highlights; at first, the token.
  Range range;
  Markdown out = {};
};

// Each of these explains one kind of text, and says whether the cursor was on
// such a text. The first that does has the hover to itself.
bool explainParamAttr(HoverContext &context);
bool explainInlineAsm(HoverContext &context);
bool explainTargetName(HoverContext &context);
bool explainType(HoverContext &context);
bool explainAttribute(HoverContext &context);
bool explainLabel(HoverContext &context);

/// The LLVM IR of the value, symbol, block or op at the cursor. Consumes the
/// IR.
void showLlvmIr(HoverContext &context);

/// What the manual says of an op.
void showOpDocumentation(StringRef name, Markdown &out);

} // namespace llvmlsp
