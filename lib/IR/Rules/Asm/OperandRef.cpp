#include "Rules/Asm/Rules.h"

namespace llvmlsp {

static std::string describeFault(const AsmStatement &statement,
                                 const Placeholder &placeholder) {
  if (placeholder.kind == Placeholder::Malformed)
    return "is none of '$N', '${N:m}', '${:uid}', '${:comment}' and "
           "'${:private}', so LLVM aborts";
  if (placeholder.index < statement.constraints.size())
    return ("names the clobber '" +
            statement.spellingOf(statement.constraints[placeholder.index]) +
            "', not an operand")
        .str();
  size_t count = statement.nameableCount();
  return "names no operand, which LLVM refuses: " +
         (count == 0 ? "there are none"
                     : "the last is '$" + std::to_string(count - 1) + "'");
}

void checkOperandRefs(RuleContext &context, const AsmStatement &statement,
                      bool areConstraintsSound) {
  size_t nameable = statement.nameableCount();
  for (const Placeholder &each : statement.placeholders) {
    bool namesNothing = areConstraintsSound &&
                        each.kind == Placeholder::Operand &&
                        each.index >= nameable;
    if (!namesNothing && each.kind != Placeholder::Malformed)
      continue;

    StringRef text = each.range.in(statement.op.getAsmString());
    Range range = statement.inTemplate(each.range);
    Finding &finding =
        context.report(Code::AsmOperandRef, range,
                       "'" + text + "' " + describeFault(statement, each));
    if (text.starts_with("${"))
      continue;
    if (statement.op.getAsmDialect() == mlir::LLVM::AsmDialect::AD_Intel) {
      finding.message += "; in Intel syntax even '$$' gives no '$', so write a "
                         "number without it, and a label for a place";
      if (text.size() > 1)
        finding.offer("Change to '" + text.drop_front() + "'",
                      {TextEdit::remove(statement.inTemplate(
                          Range::sized(each.range.begin, 1)))});
      continue;
    }
    finding.message += "; a literal '$' is written '$$'";
    finding.offer("Change to '$" + text + "'",
                  {TextEdit::insert(range.begin, "$")});
  }
}

} // namespace llvmlsp
