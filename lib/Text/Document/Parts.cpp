#include "Document/Parts.h"

#include "Base/Search.h"
#include "Lit/Reproducer.h"
#include "Lit/RunLine.h"
#include "Syntax/Lexer.h"

#include "llvm/Support/Path.h"

namespace llvmlsp {

/// Returns the name of the part that `line` starts. `split-file` takes `--- `
/// after `//`, or after any one character.
static std::optional<StringRef> partStartedBy(StringRef line) {
  line = line.substr(line.starts_with("//") ? 2 : 1);
  return line.consume_front("--- ") ? std::optional(line.trim()) : std::nullopt;
}

/// Whether the text starts as only MLIR does, or holds nothing but comments.
static bool startsLikeMlir(StringRef text) {
  Lexer lexer(text);
  Token first = lexer.nextCode(), second = lexer.nextCode();
  if (first.is(Token::String))
    return first.text.contains('.') && second.is('(');
  if (first.isAliasName())
    return second.is('=');
  if (first.is("module"))
    return second.is('{') || second.is(Token::Symbol) ||
           second.is("attributes");
  return first.is(Token::End) ||
         (first.is(Token::Word) && first.text.rtrim('.').contains('.') &&
          !second.is('=') && !second.is(':') && !second.startsLine);
}

static void appendForeign(StringRef text, std::vector<Item> &items) {
  if (!text.empty())
    items.emplace_back(opaqueItem(text.str())).kind = Item::Foreign;
}

static void appendPart(StringRef name, StringRef text,
                       std::vector<Item> &items) {
  if (text.empty())
    return;
  StringRef extension = llvm::sys::path::extension(name);
  if (extension.empty() ? startsLikeMlir(text) : extension == ".mlir")
    std::ranges::move(cutAll(text), std::back_inserter(items));
  else
    appendForeign(text, items);
}

bool runsSplitFile(StringRef text) {
  text = text.take_front(kHeadOfTest);
  return findWord(text, "split-file") != StringRef::npos &&
         anyInvocation(readRunLines(text), [](const Invocation &call) {
           return call.program.trim("%{}") == "split-file" &&
                  llvm::any_of(call.arguments, namesTest);
         });
}

std::vector<Item> cutParts(StringRef text) {
  std::vector<Item> items;
  StringRef name;
  size_t begin = 0;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = std::min(text.find('\n', at), text.size() - 1) + 1;
    StringRef line = text.slice(at, end);
    std::optional<StringRef> next = partStartedBy(line);
    if (!next)
      continue;
    appendPart(name, text.slice(begin, at), items);
    Item &header = items.emplace_back(opaqueItem(line.str()));
    header.kind = Item::Split;
    header.startsPart = true;
    header.code = Range::sized(0, line.rtrim().size());
    name = *next;
    begin = end;
  }
  appendPart(name, text.substr(begin), items);
  return items;
}

bool hasConsoleMessages(StringRef text) {
  return withoutConsole(text).size() < text.size() &&
         findWord(text, "// IR Dump") == StringRef::npos;
}

std::vector<Item> cutAroundConsole(StringRef text) {
  Range ir = withoutConsole(text);
  std::vector<Item> items;
  appendForeign(text.take_front(ir.begin), items);
  std::ranges::move(cutAll(ir.in(text)), std::back_inserter(items));
  appendForeign(text.substr(ir.end), items);
  return items;
}

std::vector<TestPart> partsWithCode(const Document &document) {
  std::vector<TestPart> parts;
  TestPart part;
  bool hasCode = false;
  for (const Node *node = document.firstNode(); node; node = node->next()) {
    const Item &item = node->item;
    part.range.end += item.text.size();
    if (item.startsPart)
      part = {partStartedBy(item.text)->str(), Range::sized(part.range.end, 0)};
    else
      hasCode |= item.kind != Item::Split && item.kind != Item::Trivia &&
                 item.kind != Item::Foreign;
    if ((!node->next() || node->next()->item.startsPart) &&
        std::exchange(hasCode, false))
      parts.push_back(part);
  }
  return parts;
}

StringRef partNameAt(const Document &document, Offset offset) {
  const Node *node = document.hasParts() ? document.nodeAt(offset) : nullptr;
  while (node && !node->item.startsPart)
    node = node->previous();
  return node ? *partStartedBy(node->item.text) : "";
}

} // namespace llvmlsp
