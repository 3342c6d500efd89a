#include "Editing/Layout/Hints.h"

#include "Document/Trees.h"
#include "Syntax/AsmStrings.h"
#include "Syntax/InlineAsm.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {

static void addHints(OpSyntax op, std::vector<OperandHint> &hints) {
  const Token &constraints = asmSyntaxOf(op).constraints.front();
  if (!constraints.is(Token::String))
    return;
  QuotedString text(constraints);
  SmallVector<Syntax, 4> written = op.operands();
  ArrayRef<Syntax> operands = written;
  for (auto [number, constraint] :
       llvm::enumerate(splitConstraints(text.value())))
    if (constraint.takesOperand && !operands.empty())
      hints.push_back(
          {operands.consume_front().range().begin,
           ("$" + Twine(number) + " " + constraint.range.in(text.value()) + ":")
               .str()});
}

std::vector<OperandHint> findHints(const Document &document, Range range) {
  std::vector<OperandHint> hints;
  forEachNodeIn(document, range, [&](Node &node) {
    if (!StringRef(node.item.text).contains("llvm.inline_asm"))
      return;
    SyntaxTree tree = treeOf(node);
    for (SyntaxTree::Index op = 0; op < tree.ops.size(); ++op)
      addHints({tree, op}, hints);
  });
  std::erase_if(hints, [&](const OperandHint &hint) {
    return !range.touches(hint.offset);
  });
  return hints;
}

} // namespace llvmlsp
