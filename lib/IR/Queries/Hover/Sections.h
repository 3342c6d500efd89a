#pragma once

#include "Base/Markdown.h"
#include "Queries/Hover/TableWriter.h"
#include "Rules/Toolchain/Toolchain.h"

namespace llvmlsp {

using HoverText = HoverTableWriter::Text;

/// A token of the item whose hovers are being made.
struct HoverToken {
  SyntaxTree::Index index;
  Token token;
  /// The innermost op around it. It is null in an alias. In an item that does
  /// not parse, it is the item's container, or null.
  mlir::Operation *op;
};

/// The state that is shared while the hovers of one item are made.
struct HoverContext {
  /// The slice as the rules left it: repaired, and perhaps not valid.
  SliceContext &rules;
  /// The item as it is written, in offsets into the slice.
  const SyntaxTree &tree;
  /// The tokens that no section has explained yet, in order.
  std::vector<HoverToken> tokens;
  /// If this is not empty, nothing is translated, and this Markdown says why.
  std::string noTranslation;
  /// MLIR's parser refuses an op of the item.
  bool hasSyntaxError = false;
  HoverTableWriter out;
  /// For some tokens, what comes before the LLVM IR of their op.
  llvm::DenseMap<SyntaxTree::Index, HoverText> preambles{};
  /// The hovers of the attributes' names, which their values share.
  llvm::DenseMap<SyntaxTree::Index, HoverText> keys{};

  /// Calls `explain` for each of `tokens`, and drops those that it explains.
  void explainEach(function_ref<bool(const HoverToken &)> explain) {
    std::erase_if(tokens, explain);
  }
  /// Gives the token the hover `text`, unless that is empty.
  bool show(const Token &token, HoverText text) {
    if (!text.empty())
      out.addToken(token.range(), token.range(), text);
    return !text.empty();
  }
};

constexpr llvm::StringLiteral kUntilSyntaxIsFixed =
    "No LLVM IR until the syntax error in this item is fixed.";

// Each of these sections explains one kind of text, wherever the item has it.
// The first that explains a token has its hover to itself.
void explainParamAttrs(HoverContext &context);
void explainInlineAsm(HoverContext &context);
void explainTargetNames(HoverContext &context);
void explainAttributes(HoverContext &context);
void explainLabels(HoverContext &context);
void explainTypes(HoverContext &context);
/// Keeps an op's LLVM IR from being shown as if it were the meaning of the op's
/// attributes.
void explainEntries(HoverContext &context);
/// Shows the LLVM IR of values, symbols and ops. It consumes the IR.
void explainOps(HoverContext &context);

/// Returns what the manual says of an op, a type or an attribute, which may be
/// nothing.
std::string documentationOf(StringRef name);

} // namespace llvmlsp
