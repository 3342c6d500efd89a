#include "Queries/Answers.h"
#include "Queries/Hover/Sections.h"
#include "Queries/Pipeline.h"

namespace llvmlsp {

std::optional<Hover> answer(HoverQuery query, Toolchain &toolchain) {
  bool isRun = query.slice.isRun;
  Pipeline pipeline(std::move(query.slice), query.settings, toolchain);
  SliceContext *rules = pipeline.rules();
  if (isRun && !pipeline.isVerified())
    return Hover();
  if (!rules)
    return std::nullopt;
  const ParsedSlice &parsed = rules->parsed;
  std::optional<Token> token = tokenAt(parsed.text(), query.offset);
  if (!token || token->is(Token::Comment))
    return std::nullopt;

  HoverContext context = {
      *rules, pipeline.isVerified(),      query.crashesTranslator, query.offset,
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
