#include "Legacy/Intrinsics.h"

#include "Legacy/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

void rewriteImmediates(Rewriter &rewriter, OpSyntax op,
                       const Immediates &immediates) {
  const SyntaxTree &tree = rewriter.tree;
  SmallVector<Syntax, 4> operands = tree.elementsOf(op.head() + 1);
  SmallVector<Syntax, 4> types = op.operandTypes();
  size_t kept = immediates.operandCount;
  if (operands.size() != kept + immediates.attributes.size() ||
      types.size() != operands.size() || op.attribute(immediates.attributes[0]))
    return;

  std::string entries;
  for (auto [name, operand] :
       llvm::zip(immediates.attributes, llvm::drop_begin(operands, kept))) {
    std::optional<int64_t> value = rewriter.names.constantAt(operand.begin);
    if (!value) {
      rewriter.addObstacle(operand.begin,
                           "this operand is now the attribute '" + name +
                               "', and '" + tree[operand.begin].text +
                               "' is not a constant defined above");
      return;
    }
    entries += ((entries.empty() ? "" : ", ") + name + " = ").str();
    entries += !immediates.isFlag() ? std::to_string(*value) + " : i32"
               : *value             ? "true"
                                    : "false";
  }
  std::vector<TextEdit> edits = {op.newAttribute()->of(entries)};
  for (ArrayRef<Syntax> list : {ArrayRef(operands), ArrayRef(types)})
    llvm::append_range(edits,
                       tree.span(list[kept - 1].end, list.back().end).remove());
  rewriter.add(op.head(),
               "the constant operands of '" + op.name() +
                   "' are now attributes: write '" + entries + "'",
               std::move(edits));
}

void rewriteLifetime(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Index size = op.head() + 1 + tree[op.head() + 1].is('-');
  std::vector<TextEdit> edits;
  if (tree[size].is(Token::Number) && tree[size + 1].is(','))
    edits = tree.span(op.head() + 1, size + 2).remove();
  else if (Syntax entry = op.isGeneric() ? op.attribute("size") : Syntax())
    edits = entry.removeEntry();
  else
    return;
  // As a plain attribute it is harmless.
  bool isHarmless = op.isGeneric() && !op.group('<');
  rewriter
      .add(op.head(), "'" + op.name() + "' no longer takes a size: remove it",
           std::move(edits))
      .isAmbiguous = isHarmless;
}

} // namespace

std::optional<Immediates> immediatesOf(StringRef opName) {
  if (!opName.consume_front("llvm.intr."))
    return std::nullopt;
  if (opName == "memcpy" || opName == "memmove" || opName == "memset")
    return Immediates{3, {"isVolatile"}};
  if (opName == "ctlz" || opName == "cttz")
    return Immediates{1, {"is_zero_poison"}};
  if (opName == "abs")
    return Immediates{1, {"is_int_min_poison"}};
  if (opName == "prefetch")
    return Immediates{1, {"rw", "hint", "cache"}};
  return std::nullopt;
}

void rewriteIntrinsic(Rewriter &rewriter, OpSyntax op) {
  if (op.name() == "llvm.intr.lifetime.start" ||
      op.name() == "llvm.intr.lifetime.end")
    return rewriteLifetime(rewriter, op);
  if (!op.isGeneric() || op.types().empty())
    return;
  if (std::optional<Immediates> immediates = immediatesOf(op.name()))
    rewriteImmediates(rewriter, op, *immediates);
  else if (op.name() == "llvm.intr.assume" && op.operandTypes().size() == 1 &&
           !op.attribute("op_bundle_sizes"))
    rewriter.add(op.head(),
                 "'llvm.intr.assume' now lists its operand bundles: add "
                 "'op_bundle_sizes = array<i32>'",
                 {op.newAttribute()->of("op_bundle_sizes = array<i32>")});
}

} // namespace llvmlsp::legacy
