#include "Log/DumpText.h"

#include "Document/Cutter.h"
#include "Syntax/Lexer.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

DumpHeader parseDumpHeader(StringRef line) {
  DumpHeader header;
  StringRef rest = line.split("IR Dump").second.trim();
  rest = rest.rsplit("//----- //").first.trim();
  if (rest.consume_front("Before"))
    header.when = DumpHeader::Before;
  rest.consume_front("After");
  rest = rest.ltrim(": ");

  // A symbol may hold any brackets, but what stands before it holds no quote.
  if (auto [before, op] = rest.split(" ('"); op.contains("' operation")) {
    StringRef symbol = op.split("' operation: ").second;
    symbol.consume_back(")");
    header.symbol = symbol.empty() ? "" : unquotedName(symbol);
    header.opName = op.split('\'').first;
    rest = before;
  }
  // `Name (pass)` or, in later versions, `Name: pass{options}`.
  auto [name, pass] = rest.split(": ");
  if (pass.empty() && rest.ends_with(")"))
    std::tie(name, pass) = rest.drop_back().rsplit(" (");
  header.hasFailed = name.consume_back(" Failed");
  pass = pass.split('{').first.trim();
  header.name = name;
  header.pass = pass.empty() ? name : pass;
  return header;
}

bool isAliasLine(StringRef line) {
  if (!line.starts_with("#") && !line.starts_with("!"))
    return false;
  Lexer lexer(line);
  return lexer.next().isAliasName() && lexer.next().is('=');
}

static bool isBlankOrComment(StringRef line) {
  line = line.ltrim();
  return line.empty() || line.starts_with("//");
}

bool startsModule(StringRef line) {
  Token first = Lexer(line).next();
  return first.is("module") || first.text.trim('"') == "builtin.module";
}

/// Whether `line` starts an op, which `kernel.mlir:2:7: error` and
/// `builtin.module(cse)` do not.
static bool startsOp(StringRef line) {
  Token first = Lexer(line).next();
  StringRef rest = line.substr(first.end());
  if (first.is(Token::String))
    return rest.starts_with("(");
  return first.is(Token::Value) ||
         (first.is(Token::Word) &&
          (first.is("module") || first.text.rtrim('.').contains('.')) &&
          (rest.empty() || llvm::isSpace(rest.front())));
}

StringRef firstOpLine(StringRef ir) {
  for (StringRef line : llvm::split(ir, '\n'))
    if (!isBlankOrComment(line) && !isAliasLine(line))
      return line.trim();
  return "";
}

bool startsWithIr(StringRef text) {
  text.consume_front(kByteOrderMark);
  for (StringRef line : llvm::split(text, '\n'))
    if (isDumpHeader(line) || !isBlankOrComment(line))
      return isAliasLine(line) || startsOp(line);
  return false;
}

StringRef irAtStartOf(StringRef text) {
  size_t end = 0;
  bool hasOp = false, hasModule = false, isInOp = false;
  unsigned blanks = 0;
  // Printed code closes an op in the first column, and nowhere else. Braces are
  // counted only once the text after such a line says otherwise.
  bool hasCounted = false;
  int32_t openBraces = 0;
  for (StringRef rest = text, line; !rest.empty();) {
    std::tie(line, rest) = rest.split('\n');
    line = line.rtrim();
    if (isBlankOrComment(line)) {
      blanks += line.empty();
      if (line == "// -----")
        hasOp = hasModule = false;
      end = line.empty() ? end : text.size() - rest.size();
      continue;
    }
    if (hasOp && !isInOp && !line.starts_with("{-#") && !isAliasLine(line) &&
        !std::exchange(hasCounted, true)) {
      openBraces = countOpenBraces(text.take_front(end));
      isInOp = openBraces > 0;
    }
    // A dump is one op, so this is the module that the compiler ends with.
    if (hasOp && !isInOp && blanks >= (hasModule ? 2 : 1) &&
        (isAliasLine(line) || startsModule(line)))
      break;
    if (openBraces > 0) {
      openBraces += countOpenBraces(line);
      isInOp = openBraces > 0;
    } else if (llvm::isSpace(line.front()) && hasOp) {
      if (!isInOp && blanks > 0)
        break;
    } else if (line.starts_with("{-#") ||
               (isInOp && StringRef("}^").contains(line.front()))) {
      isInOp = !line.starts_with("}") || line.ends_with("{");
    } else if (line.starts_with("#-}")) {
      isInOp = false;
    } else if (isInOp) {
      if (blanks > 0 && !startsOp(line) && !isAliasLine(line))
        break;
    } else if (!isAliasLine(line)) {
      if (hasOp && (hasModule || !(startsOp(line) || line.starts_with("}"))))
        break;
      hasOp = true;
      hasModule = startsModule(line);
      isInOp = line.ends_with("{");
    }
    blanks = 0;
    end = text.size() - rest.size();
  }
  return text.take_front(end);
}

bool isCutShort(StringRef ir, StringRef after) {
  StringRef firstLine = firstOpLine(ir);
  if (!startsOp(firstLine) && !firstLine.contains('{'))
    return true;
  // MLIR prints a blank line once it has printed all.
  StringRef lastLine = ir.rtrim().substr(ir.rtrim().rfind('\n') + 1);
  bool endsInBlank = after.starts_with("\n") || after.starts_with("\r\n");
  bool endsInAlias = lastLine.starts_with("#loc");
  if (endsInBlank &&
      (lastLine.starts_with("}") || (endsInAlias && lastLine.ends_with(")"))))
    return false;

  int32_t open = 0;
  bool hasBody = false, isAfterKeyword = false;
  llvm::StringSet<> used, defined;
  Lexer lexer(ir);
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    hasBody |= open == 0 && token.is('{') && !isAfterKeyword;
    isAfterKeyword = token.is("attributes");
    open += token.is('{') + token.is('(') + token.is("{-#") - token.is('}') -
            token.is(')') - token.is("#-}");
    if (token.isAliasName() && token.text.starts_with("#loc"))
      (token.startsLine ? defined : used).insert(token.text);
  }
  if (open > 0 || endsInBlank)
    return open > 0;

  // Without that blank line, the log may only have been trimmed.
  bool isGeneric = firstLine.starts_with("\"");
  bool isInterrupted = !ir.ends_with("\n") || !after.trim().empty();
  if (isInterrupted && !lastLine.ends_with(")") && !lastLine.ends_with("}"))
    return true;
  // An op in generic form ends with its type.
  if (isGeneric && !lastLine.starts_with("#") &&
      !lastLine.rsplit(" : (").second.contains("->"))
    return true;
  // A module has a body, and so has a function that names its arguments.
  if (!isGeneric && !hasBody &&
      (isInterrupted || startsModule(firstLine) || firstLine.contains("(%")))
    return true;
  return (endsInAlias || isInterrupted || startsModule(firstLine)) &&
         llvm::any_of(used.keys(),
                      [&](StringRef name) { return !defined.contains(name); });
}

} // namespace llvmlsp
