#include "lib/Query/Layout/Hints.h"

#include "lib/Query/Sketch/InlineAsm.h"
#include "lib/Rules/Asm/AsmText.h"
#include "lib/Source/QuotedString.h"

namespace llvmlsp {

static void addHints(const Sketch &sketch, const AsmTokens &tokens,
                     std::vector<OperandHint> &hints) {
  QuotedString text(sketch[tokens.constraints]);
  ArrayRef<Sketch::Index> operands = tokens.operands;
  for (auto [number, constraint] :
       llvm::enumerate(parseConstraints(text.value())))
    if (constraint.takesOperand() && !operands.empty())
      hints.push_back(
          {sketch[operands.consume_front()].offset,
           ("$" + Twine(number) + " " + constraint.range.in(text.value()) + ":")
               .str()});
}

std::vector<OperandHint> findHints(const Document &document, Range range) {
  std::vector<OperandHint> hints;
  forEachNodeIn(document, range, [&](Node &node) {
    if (!StringRef(node.item.text).contains("llvm.inline_asm"))
      return;
    Sketch sketch(node);
    for (Sketch::Index op = 0; op < sketch.ops.size(); ++op)
      if (AsmTokens tokens = asmTokensOf(sketch, op);
          tokens.constraints != Sketch::kNone)
        addHints(sketch, tokens, hints);
  });
  std::erase_if(hints, [&](const OperandHint &hint) {
    return !range.touches(hint.offset);
  });
  return hints;
}

} // namespace llvmlsp
