#include "Base/UpstreamMessages.h"
#include "Findings/CrossItem/BackendFindings.h"
#include "Syntax/AsmStrings.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Returns the part of a template's `line` that became `column` of `expanded`.
/// Literal text is the same in both, so each placeholder ends where the next of
/// it starts.
Range alignColumn(StringRef line, StringRef expanded, size_t column) {
  Range whole =
      Range::sized(line.size() - line.ltrim().size(), line.trim().size());
  std::vector<Placeholder> placeholders = parsePlaceholders(line);
  if (std::ranges::count(placeholders, Placeholder::Variant,
                         &Placeholder::kind) != 0)
    return whole;

  size_t from = whole.begin;
  size_t to = expanded.size() - expanded.ltrim().size();
  for (auto [index, each] : llvm::enumerate(placeholders)) {
    if (column < to + (each.range.begin - from))
      break;
    to += each.range.begin - from;
    from = each.range.end;
    StringRef literal =
        line.slice(from, index + 1 < placeholders.size()
                             ? placeholders[index + 1].range.begin
                             : line.size());
    // An operand may hold commas itself, as `(%rdi,%rsi)` does.
    size_t end = to + 1;
    if (each.kind != Placeholder::Dollar)
      for (int depth = 0; end < expanded.size(); ++end) {
        depth += StringRef("([").contains(expanded[end - 1]) -
                 StringRef(")]").contains(expanded[end - 1]);
        if (depth <= 0 && !literal.empty() &&
            expanded.substr(end).starts_with(literal))
          break;
      }
    if (column < end)
      return each.kind == Placeholder::Dollar
                 ? Range::sized(
                       each.range.begin,
                       2 + line.substr(from).take_while(isAsmWordChar).size())
                 : each.range;
    to = end;
  }

  size_t at = from + (column - to);
  if (column < to || at >= whole.end)
    return whole;
  return Range::sized(at,
                      1 + line.substr(at + 1).take_while(isAsmWordChar).size());
}

/// The assembler misses a label only at the end, where it gives no place. For a
/// numbered one it has made up the name.
Range placeOfLabel(StringRef text, StringRef name) {
  SmallVector<StringRef> uses = wordsOfAsm(text);
  bool isNamed = llvm::is_contained(uses, name);
  llvm::erase_if(uses, [&](StringRef word) {
    return isNamed ? word != name
                   : !isNumberedLabelUse(word) || word.ends_with("b");
  });
  if (!isNamed && uses.size() != 1)
    return Range::sized(0, text.size());
  return Range::sized(uses.front().data() - text.data(), uses.front().size());
}

std::optional<Range> placeInTemplate(StringRef text,
                                     const BackendError &error) {
  if (error.line == 0 && error.undefinedSymbol)
    return placeOfLabel(text, *error.undefinedSymbol);
  if (error.line == 0) {
    if (!upstream::isAboutOperandModifier(error.message))
      return std::nullopt;
    std::vector<Placeholder> suspects = parsePlaceholders(text);
    std::erase_if(suspects,
                  [](const Placeholder &each) { return each.modifier == 0; });
    return suspects.size() == 1 ? suspects.front().range
                                : Range::sized(0, text.size());
  }
  uint32_t number = 0;
  for (StringRef line : llvm::split(text, '\n'))
    if (++number == error.line && !line.trim().empty())
      return alignColumn(line, error.sourceLine, error.column)
          .shifted(line.data() - text.data());
  return Range::sized(0, text.size());
}

} // namespace

Range placeError(const ProbedOp &op, const BackendError &error) {
  if (op.asmTemplate.text.empty() || op.constraints.text.empty())
    return op.range;
  QuotedString text(Lexer(op.asmTemplate.text).next());
  if (std::optional<Range> part = placeInTemplate(text.value(), error);
      part && !part->empty())
    return text.sourceOf(*part).shifted(op.asmTemplate.offset);
  QuotedString constraints(Lexer(op.constraints.text).next());
  if (error.constraint)
    return constraints.sourceOf(*error.constraint)
        .shifted(op.constraints.offset);
  return op.range;
}

} // namespace llvmlsp
