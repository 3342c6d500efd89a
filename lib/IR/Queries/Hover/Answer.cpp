#include "Queries/Analysis.h"
#include "Queries/Answers.h"
#include "Queries/Hover/Sections.h"

namespace llvmlsp {

std::optional<Hover> answer(HoverQuery query, Toolchain &toolchain) {
  bool isRun = query.slice.isRun;
  Analysis analysis(std::move(query.slice), query.settings, toolchain);
  SliceContext *rules = analysis.rules();
  if (isRun && !analysis.isVerified())
    return Hover();
  if (!rules)
    return std::nullopt;
  const ParsedSlice &parsed = rules->parsed;
  std::optional<Token> token = tokenAt(parsed.text(), query.offset);
  if (!token || token->is(Token::Comment))
    return std::nullopt;

  HoverContext context = {
      *rules, analysis.isVerified(),      query.crashesTranslator, query.offset,
      *token, parsed.opAt(token->offset), token->range()};
  bool isExplained = explainParamAttr(context) || explainInlineAsm(context) ||
                     explainTargetName(context) || explainAttribute(context) ||
                     explainLabel(context) || explainType(context);
  if (!isExplained && context.op) {
    showLlvmIr(context);
    if (token->range() == parsed.nameRange(context.op))
      showOpDocumentation(parsed.nameOf(context.op), context.out);
  }
  if (context.out.str().empty())
    return std::nullopt;
  return Hover{context.range, context.out.str()};
}

} // namespace llvmlsp
