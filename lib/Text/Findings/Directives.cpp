#include "Findings/Directives.h"

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

constexpr llvm::StringLiteral kIgnore = "mlir-llvm-lsp: ignore";
constexpr llvm::StringLiteral kExpected = "expected-";

/// In the `-re` form, only the parts between `{{` and `}}` are patterns.
bool matchesPattern(StringRef message, StringRef pattern) {
  std::string regex;
  while (!pattern.empty()) {
    auto [literal, rest] = pattern.split("{{");
    auto [inner, after] = rest.split("}}");
    regex += llvm::Regex::escape(literal) +
             (inner.empty() ? "" : "(" + inner.str() + ")");
    pattern = after;
  }
  return llvm::Regex(regex).match(message);
}

/// Whether the message is the toolchain's own, which is what a test quotes.
bool isRelayed(Code code) {
  return code == Code::Syntax || code == Code::Verifier ||
         code == Code::Translation;
}

} // namespace

ArrayRef<Directives::Directive> Directives::at(Offset offset) {
  // A comment above an item is part of it; one below is part of the next.
  if (const Node *node = document.nodeAt(offset))
    for (const Node *near :
         std::array<const Node *, 3>{node->previous(), node, node->next()})
      if (near && near->item.hasComments && nodesRead.insert(near).second)
        read(*near);
  auto found = byLine.find(document.lineAt(offset));
  return found == byLine.end() ? ArrayRef<Directive>() : found->second;
}

void Directives::read(const Node &node) {
  Lexer lexer(node.item.text);
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    if (!token.is(Token::Comment))
      continue;
    uint32_t line = document.lineAt(node.offset() + token.offset);
    if (StringRef codes = token.text.split(kIgnore).second; !codes.empty()) {
      // Several such comments may be stacked above one line.
      if (token.startsLine)
        line = document.lineAt(node.offset() + lexer.peekCode().offset);
      byLine[line].push_back({"ignore", codes});
    }
    readExpectation(token.text, token.range().shifted(node.offset()), line);
  }
}

void Directives::readExpectation(StringRef comment, Range range,
                                 uint32_t line) {
  auto [head, rest] = comment.split(kExpected).second.split("{{");
  if (!rest.contains("}}"))
    return;
  Directive directive = {head.take_while(llvm::isAlpha),
                         rest.rsplit("}}").first};
  directive.comment = range;
  head = head.drop_front(directive.kind.size());
  directive.isRegex = head.consume_front("-re");

  StringRef where = head.split('@').second.trim();
  int64_t target = line;
  if (int distance = 0; llvm::to_integer(where.ltrim('+'), distance))
    target += distance;
  else if (where == "below")
    target = runOfExpectationsAt(line).end;
  else if (where == "above")
    target = int64_t{runOfExpectationsAt(line).begin} - 1;
  else if (!where.empty())
    return;
  if (target >= 0)
    byLine[target].push_back(directive);
}

/// The numbers of the consecutive lines around `line` that hold expectations.
Range Directives::runOfExpectationsAt(uint32_t line) {
  if (lastRun.contains(line))
    return lastRun;
  auto isExpectation = [&](uint32_t other) {
    return StringRef(document.text(document.lineRange(other)))
        .contains(kExpected);
  };
  lastRun = {line, line + 1};
  while (lastRun.begin > 0 && isExpectation(lastRun.begin - 1))
    --lastRun.begin;
  while (isExpectation(lastRun.end))
    ++lastRun.end;
  return lastRun;
}

bool Directives::isIgnored(const Finding &finding) {
  return llvm::any_of(at(finding.range.begin), [&](const Directive &directive) {
    SmallVector<StringRef> codes;
    llvm::SplitString(directive.text, codes, " \t,");
    return directive.kind == "ignore" &&
           llvm::is_contained(codes, spellingOf(finding.code));
  });
}

bool Directives::Directive::matches(StringRef message) const {
  return isRegex ? matchesPattern(message, text) : message.contains(text);
}

bool Directives::Directive::expects(const Finding &finding) const {
  Severity severity = severityOf(finding.code);
  // A rule's error stands in for one of the toolchain's, in other words.
  bool standsIn = severity == Severity::Error && !isRelayed(finding.code);
  return kind == (severity == Severity::Error     ? "error"
                  : severity == Severity::Warning ? "warning"
                                                  : "note") &&
         (standsIn || matches(finding.message));
}

bool Directives::isExpected(const Finding &finding) {
  return llvm::any_of(at(finding.range.begin), [&](const Directive &directive) {
    return directive.expects(finding);
  });
}

std::vector<Finding>
Directives::unmetExpectations(ArrayRef<Diagnostic> diagnostics) {
  for (const Node *node = document.firstNode(); node; node = node->next())
    if (node->item.hasComments && nodesRead.insert(node).second)
      read(*node);
  llvm::DenseSet<Offset> met;
  for (const Diagnostic &diagnostic : diagnostics) {
    for (const Directive &directive : at(diagnostic.finding.range.begin))
      if (directive.expects(diagnostic.finding))
        met.insert(directive.comment.begin);
    for (const Note &note : diagnostic.finding.notes)
      for (const Directive &directive : at(note.range.begin))
        if (directive.kind == "note" && directive.matches(note.message))
          met.insert(directive.comment.begin);
  }

  std::vector<Finding> unmet;
  for (const auto &[line, directives] : byLine)
    for (const Directive &directive : directives)
      if (directive.kind != "ignore" && !met.contains(directive.comment.begin))
        unmet.push_back({Code::UnmetExpectation, directive.comment,
                         ("expected " + directive.kind + " \"" +
                          directive.text + "\" was not produced")
                             .str()});
  return unmet;
}

TextEdit commentAbove(const Document &document, Offset offset,
                      const Twine &comment) {
  Range range = document.visibleLineRange(document.lineAt(offset));
  std::string text = document.text(range);
  std::string lineBreak =
      document.text({document.lineRange(0).end, document.lineStart(1)});
  return TextEdit::insert(range.begin,
                          StringRef(text).take_while(llvm::isSpace) + "// " +
                              comment + (lineBreak.empty() ? "\n" : lineBreak));
}

std::string ignoreComment(Code code) {
  return (kIgnore + " " + spellingOf(code)).str();
}

} // namespace llvmlsp
