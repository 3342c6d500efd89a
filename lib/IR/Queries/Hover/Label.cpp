#include "Queries/Hover/Sections.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace llvmlsp {

using namespace mlir;

static Block *blockAt(const ParsedSlice &parsed, Offset offset) {
  auto isHere = [&](SMRange range) {
    return range.isValid() && parsed.toRange(range).begin == offset;
  };
  for (const auto &each : parsed.state().getBlockDefs())
    if (isHere(each.definition.loc) ||
        llvm::any_of(each.definition.uses, isHere))
      return each.block;
  return nullptr;
}

static void listBlocks(HoverContext &context, StringRef lead, auto blocks) {
  const ParsedSlice &parsed = context.rules.parsed;
  std::set<Range> labels;
  for (Block *block : blocks) {
    const auto *known = parsed.state().getBlockDef(block);
    labels.insert(known && known->definition.loc.isValid()
                      ? parsed.toRange(known->definition.loc)
                      : Range());
  }
  SmallVector<std::string> names;
  for (Range label : labels)
    names.push_back(label.in(parsed.text()).starts_with("^")
                        ? Markdown::code(label.in(parsed.text()))
                        : "the entry block");
  if (!names.empty())
    context.out.paragraph(lead + " " + llvm::join(names, ", ") + ".");
}

bool explainLabel(HoverContext &context) {
  Block *block = context.token.is(Token::Block)
                     ? blockAt(context.rules.parsed, context.token.offset)
                     : nullptr;
  if (!block)
    return false;
  std::string types;
  llvm::raw_string_ostream out(types);
  llvm::interleaveComma(block->getArgumentTypes(), out);
  context.out.codeBlock("mlir", context.token.text.str() +
                                    (types.empty() ? "" : "(" + types + ")"));
  size_t count = block->getOperations().size();
  context.out.paragraph("A block of " + Twine(count) +
                        (count == 1 ? " op." : " ops.") +
                        (types.empty() || block->isEntryBlock()
                             ? ""
                             : " Each argument becomes a `phi`.") +
                        (block->hasNoPredecessors() && !block->isEntryBlock()
                             ? " No branch leads here."
                             : ""));
  listBlocks(context, "It is reached from", block->getPredecessors());
  listBlocks(context, "It goes on to", block->getSuccessors());
  return true;
}

} // namespace llvmlsp
