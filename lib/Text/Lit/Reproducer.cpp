#include "Lit/Reproducer.h"

#include "Base/Search.h"
#include "Lit/RunLine.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

/// Whether `token` is the key `name`, bare or quoted, and a `:` is next.
bool isKeyOfBlock(const Token &token, const Lexer &rest, StringRef name) {
  return token.isName() && rest.peekCode().is(':') &&
         unquotedName(token.text) == name;
}

/// Reads the block that starts at `begin`, if it is closed and has a pipeline.
std::optional<Reproducer> readBlock(StringRef text, Offset begin) {
  Reproducer found;
  Lexer lexer(text, begin);
  lexer.next();
  bool isInEntry = false;
  for (Token token = lexer.nextCode(); !token.is("#-}");
       token = lexer.nextCode()) {
    if (token.is(Token::End) || token.is("{-#"))
      return std::nullopt;
    if (isKeyOfBlock(token, lexer, kReproducerKey)) {
      isInEntry = true;
      found.entry = token.range();
    } else if (isInEntry && isKeyOfBlock(token, lexer, "pipeline")) {
      lexer.nextCode();
      if (Token value = lexer.peekCode(); value.is(Token::String)) {
        found.string = value.range();
        found.pipeline = QuotedString(value).value();
      }
    } else if (isInEntry) {
      found.entry.end = token.end();
      isInEntry = !token.is('}');
    }
    found.block = {begin, lexer.peekCode().end()};
  }
  return found.string.empty() ? std::nullopt : std::optional(std::move(found));
}

bool definesAlias(Lexer lexer) {
  return lexer.next().isAliasName() && lexer.next().is('=');
}

bool opensModule(Lexer lexer) {
  Token name = lexer.next(), after = lexer.next();
  if (name.is("\"builtin.module\""))
    return after.is('(');
  return (name.is("module") || name.is("builtin.module")) &&
         (after.is('{') || after.is(Token::Symbol) || after.is("attributes"));
}

/// Whether the line starts something that may stand at the top of a file. A
/// dotted word is not enough, since messages start with the names of files.
bool startsTopLevelCode(StringRef line) {
  Lexer lexer(line);
  if (definesAlias(lexer) || opensModule(lexer))
    return true;
  Token first = lexer.next(), next = lexer.next();
  if (first.is(Token::String))
    return next.is('(');
  if (first.is(Token::Value))
    return next.is('=') || next.is(':') || next.is(',');
  while (next.is(Token::Word))
    next = lexer.next();
  return first.is("{-#") ||
         (first.is(Token::Word) && first.text.contains('.') &&
          next.is(Token::Symbol));
}

/// Whether the text before or after a reproducer is from a console. If it is
/// more MLIR, a mistake in it must be reported.
bool isFromConsole(StringRef text) {
  bool hasCode = false;
  for (StringRef line : llvm::split(text, '\n')) {
    Token first = Lexer(line).next();
    if (isDumpHeader(line))
      return true;
    if (first.isSplitMarker())
      return false;
    if (first.is(Token::End) || first.is(Token::Comment))
      continue;
    // MLIR may print a reproducer twice.
    if (first.is(kReproducerKey))
      return true;
    // The text may start within a diagnostic's quotation of an op.
    if (!startsTopLevelCode(line) &&
        (!hasCode || (first.column == 0 && line.contains(": error: "))))
      return true;
    hasCode = true;
  }
  return false;
}

/// Whether the comments at the start of a text have a `RUN:` line.
bool startsAsTest(StringRef text) {
  return text.take_front(Lexer(text).nextCode().offset).contains("RUN:");
}

StringRef takeLastLine(StringRef &text) {
  size_t begin = text.drop_back().rfind('\n') + 1;
  StringRef line = text.substr(begin);
  text = text.take_front(begin);
  return line;
}

/// Returns the start of the last module in `text`, or of the aliases and
/// comments above it. Returns 0 if there is no module.
Offset startOfLastModule(StringRef text) {
  int64_t openBraces = 0;
  Offset indentBelow = 0, outermost = -1;
  for (bool isFound = false; !isFound && !text.empty();) {
    StringRef line = takeLastLine(text);
    Lexer lexer(line);
    Token first = lexer.nextCode();
    if (first.is(Token::End))
      continue;
    for (Token token = first; !token.is(Token::End); token = lexer.next())
      openBraces += token.is('{') - token.is('}');
    outermost = std::min(outermost, first.column);
    // A brace may be missing, and a paste may have lost its indentation.
    isFound = first.column == outermost && opensModule(Lexer(line)) &&
              (openBraces >= 0 || indentBelow > first.column);
    indentBelow = first.column;
  }
  Offset begin = text.size();
  while (!text.empty()) {
    StringRef line = takeLastLine(text);
    if (isDumpHeader(line) ||
        !(Lexer(line).nextCode().is(Token::End) || definesAlias(Lexer(line))))
      break;
    begin = text.size();
  }
  return begin;
}

Range irAround(StringRef text, Range block) {
  Range ir = Range::sized(0, text.size());
  if (startsAsTest(text))
    return ir;
  // The first test only spares most reproducers the search.
  if (StringRef above = text.take_front(block.begin); isFromConsole(above))
    if (Offset begin = startOfLastModule(above);
        isFromConsole(text.take_front(begin)))
      ir.begin = begin;
  if (StringRef below = text.substr(block.end); isFromConsole(below)) {
    below = below.ltrim(" \t\r");
    below.consume_front("\n");
    ir.end -= below.size();
  }
  return ir;
}

} // namespace

TextEdit Reproducer::withPipeline(StringRef other) const {
  return {string, quote(other)};
}

std::string Reproducer::blockWith(StringRef text, StringRef other) const {
  return ("{-#\n  external_resources: {\n    " +
          text.slice(entry.begin, string.begin) + quote(other) +
          text.slice(string.end, entry.end) + "\n  }\n#-}\n")
      .str();
}

std::optional<Reproducer> readReproducer(StringRef text) {
  if (findWord(text, kReproducerKey) == StringRef::npos)
    return std::nullopt;
  for (size_t at = 0; (at = findWord(text, "{-#", at)) != StringRef::npos;
       ++at) {
    StringRef before = text.take_front(at).rtrim(" \t");
    if (!before.empty() && !before.ends_with("\n"))
      continue;
    if (std::optional<Reproducer> found = readBlock(text, at)) {
      found->ir = irAround(text, found->block);
      return found;
    }
  }
  return std::nullopt;
}

std::optional<Reproducer> reproducerToRun(StringRef text) {
  std::optional<Reproducer> found = readReproducer(text);
  return found && readRunLines(found->ir.in(text)).empty() ? found
                                                           : std::nullopt;
}

Range withoutConsole(StringRef text) {
  std::optional<Reproducer> reproducer = readReproducer(text);
  return reproducer ? reproducer->ir : Range::sized(0, text.size());
}

std::string withConsoleBlanked(StringRef text) {
  Range ir = withoutConsole(text);
  std::string blanked = text.str();
  for (auto [offset, byte] : llvm::enumerate(blanked))
    if (!ir.contains(offset) && byte != '\n' && byte != '\r')
      byte = ' ';
  return blanked;
}

std::vector<std::string> storedPipelines(StringRef text) {
  std::vector<std::string> pipelines;
  Lexer lexer(text);
  bool isInBlock = false;
  for (Token token = lexer.nextCode(); !token.is(Token::End);
       token = lexer.nextCode()) {
    isInBlock = token.is("{-#") || (isInBlock && !token.is("#-}"));
    if (!isInBlock || !isKeyOfBlock(token, lexer, "pipeline"))
      continue;
    lexer.nextCode();
    if (Token value = lexer.peekCode(); value.is(Token::String))
      pipelines.emplace_back(QuotedString(value).value());
  }
  return pipelines;
}

} // namespace llvmlsp
