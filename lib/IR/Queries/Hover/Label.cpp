#include "Parse/StandInDialect.h"
#include "Queries/Hover/Sections.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace llvmlsp {

using namespace mlir;

static void listBlocks(const ParsedSlice &parsed, StringRef lead, auto blocks,
                       Markdown &out) {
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
    out.paragraph(lead + " " + llvm::join(names, ", ") + ".");
}

static std::string describe(const ParsedSlice &parsed, Block *block,
                            StringRef label) {
  std::string types;
  llvm::raw_string_ostream stream(types);
  llvm::interleaveComma(block->getArgumentTypes(), stream);
  Markdown out;
  out.codeBlock("mlir", label.str() + (types.empty() ? "" : "(" + types + ")"));
  size_t count = llvm::count_if(*block, [](Operation &op) {
    return op.getName().getStringRef() != kStandInValues;
  });
  out.paragraph("A block of " + counted(count, "op") + "." +
                (types.empty() || block->isEntryBlock()
                     ? ""
                     : " Each argument becomes a `phi`.") +
                (block->hasNoPredecessors() && !block->isEntryBlock()
                     ? " No branch leads here."
                     : ""));
  listBlocks(parsed, "It is reached from", block->getPredecessors(), out);
  listBlocks(parsed, "It goes on to", block->getSuccessors(), out);
  return out.str();
}

void explainLabels(HoverContext &context) {
  const ParsedSlice &parsed = context.rules.parsed;
  DenseMap<Offset, Block *> blocks;
  for (const auto &each : parsed.state().getBlockDefs()) {
    if (each.definition.loc.isValid())
      blocks.try_emplace(parsed.toRange(each.definition.loc).begin, each.block);
    for (SMRange use : each.definition.uses)
      blocks.try_emplace(parsed.toRange(use).begin, each.block);
  }

  DenseMap<Block *, HoverText> texts;
  context.explainEach([&](const HoverToken &at) {
    Block *block =
        at.token.is(Token::Block) ? blocks.lookup(at.token.offset) : nullptr;
    if (!block)
      return false;
    auto [text, isNew] = texts.try_emplace(block);
    if (isNew)
      text->second = context.out.text(describe(parsed, block, at.token.text));
    return context.show(at.token, text->second);
  });
}

} // namespace llvmlsp
