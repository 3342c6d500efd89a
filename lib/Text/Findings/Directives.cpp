#include "Findings/Directives.h"

#include "Base/Spelling.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace llvmlsp {
namespace {

constexpr llvm::StringLiteral kIgnore = "mlir-llvm-lsp: ignore";
constexpr llvm::StringLiteral kExpected = "expected-";
/// This is the line of an `@unknown` expectation. MLIR has no location for such
/// a message, but we find one.
constexpr uint32_t kAnyLine = INT32_MAX;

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

/// Returns the part of a line that starts at its `expected-error` or the like.
/// It is empty if the line has no expectation with a text in braces.
StringRef expectationIn(StringRef line) {
  for (size_t at = line.find(kExpected); at != StringRef::npos;
       at = line.find(kExpected, at + 1))
    if (StringRef rest = line.substr(at + kExpected.size());
        llvm::is_contained({"error", "warning", "note", "remark"},
                           rest.take_while(llvm::isAlpha)) &&
        rest.split("{{").second.contains("}}"))
      return rest;
  return "";
}

/// Returns the words of an `ignore` comment, up to the colon before its reason.
SmallVector<StringRef> ignoredIn(StringRef comment) {
  SmallVector<StringRef> words;
  llvm::SplitString(comment.split(kIgnore).second.split(':').first, words,
                    " \t\r,");
  return words;
}

/// Returns the next token, comments included, that is no `ignore` comment.
Token nextUnlessIgnore(Lexer lexer) {
  Token token = lexer.next();
  while (token.is(Token::Comment) && token.text.contains(kIgnore))
    token = lexer.next();
  return token;
}

/// Whether the message is the toolchain's own, which is what a test quotes.
bool isRelayed(Code code) {
  return code == Code::Syntax || code == Code::Verifier ||
         code == Code::Translation;
}

} // namespace

SmallVector<Directives::Directive> Directives::at(Offset offset) {
  // A comment above an item is part of it; one below is part of the next.
  if (const Node *node = document.nodeAt(offset))
    for (const Node *near :
         std::array<const Node *, 3>{node->previous(), node, node->next()})
      if (near && near->item.hasDirectives && nodesRead.insert(near).second)
        read(*near);
  SmallVector<Directive> found;
  for (uint32_t line : {document.lineAt(offset), kAnyLine})
    if (auto entry = byLine.find(line); entry != byLine.end())
      llvm::append_range(found, entry->second);
  return found;
}

void Directives::read(const Node &node) {
  Lexer lexer(node.item.text);
  for (Token token = lexer.next(); !token.is(Token::End);
       token = lexer.next()) {
    if (!token.is(Token::Comment))
      continue;
    uint32_t line = document.lineAt(node.offset() + token.offset);
    if (token.text.contains(kIgnore)) {
      // Several such comments may be stacked above one line.
      if (token.startsLine) {
        // The finding may be in the comment below, if that is a check.
        byLine[document.lineAt(node.offset() + nextUnlessIgnore(lexer).offset)]
            .push_back({"ignore", token.text});
        line = document.lineAt(node.offset() + lexer.peekCode().offset);
      }
      byLine[line].push_back({"ignore", token.text});
    }
    readExpectation(token.text, token.range().shifted(node.offset()), line);
  }
}

void Directives::readExpectation(StringRef comment, Range range,
                                 uint32_t line) {
  auto [head, rest] = expectationIn(comment).split("{{");
  if (head.empty())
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
  else if (where == "unknown")
    target = kAnyLine;
  else if (!where.empty())
    return;
  if (target >= 0)
    byLine[target].push_back(directive);
}

/// Returns the numbers of the consecutive lines around `line` that hold
/// expectations.
Range Directives::runOfExpectationsAt(uint32_t line) {
  if (lastRun.contains(line))
    return lastRun;
  auto isExpectation = [&](uint32_t other) {
    return !expectationIn(document.text(document.lineRange(other))).empty();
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
    return directive.kind == "ignore" &&
           llvm::is_contained(ignoredIn(directive.text),
                              spellingOf(finding.code));
  });
}

bool Directives::Directive::matches(StringRef message) const {
  return isRegex ? matchesPattern(message, text) : message.contains(text);
}

bool Directives::Directive::expects(const Finding &finding) const {
  Severity severity = severityOf(finding.code);
  // A rule's error replaces one of the toolchain's, but is worded differently.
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

/// Returns the expectations that nothing matches, each with its line.
SmallVector<std::pair<uint32_t, Directives::Directive>>
Directives::unmetBy(ArrayRef<Diagnostic> diagnostics) {
  for (const Node *node = document.firstNode(); node; node = node->next())
    if (node->item.hasDirectives && nodesRead.insert(node).second)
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

  SmallVector<std::pair<uint32_t, Directive>> unmet;
  for (const auto &[line, directives] : byLine)
    for (const Directive &directive : directives)
      if (directive.kind != "ignore" && !met.contains(directive.comment.begin))
        unmet.emplace_back(line, directive);
  return unmet;
}

std::vector<Finding>
Directives::unmetExpectations(ArrayRef<Diagnostic> diagnostics) {
  std::vector<Finding> findings;
  for (const auto &[line, directive] : unmetBy(diagnostics))
    findings.push_back({Code::UnmetExpectation, directive.comment,
                        ("expected " + directive.kind + " \"" + directive.text +
                         "\" was not produced")
                            .str()});
  return findings;
}

std::vector<uint32_t>
Directives::linesOfUnmetErrors(ArrayRef<Diagnostic> diagnostics) {
  std::vector<uint32_t> lines;
  for (const auto &[line, directive] : unmetBy(diagnostics))
    if (directive.kind == "error")
      lines.push_back(line);
  llvm::sort(lines);
  return lines;
}

bool hasIgnoreComment(const Item &item) {
  return item.hasDirectives && StringRef(item.text).contains(kIgnore);
}

SmallVector<Finding, 0> unknownIgnoredCodes(const Node &node) {
  SmallVector<Finding, 0> findings;
  StringRef text = node.item.text;
  Lexer lexer(text);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    for (auto [index, word] : llvm::enumerate(
             ignoredIn(token.is(Token::Comment) ? token.text : ""))) {
      auto guesses = nearestNames(word, codeSpellings());
      // A later word may be a reason that lacks its colon.
      if (parseCode(word) || (index > 0 && guesses.empty()))
        continue;
      Range range = Range::sized(node.offset() + (word.data() - text.data()),
                                 word.size());
      Finding &finding = findings.emplace_back(Finding{
          Code::IgnoreUnknown, range,
          ("there is no rule '" + word + "', so this silences nothing").str()});
      finding.message += didYouMean(guesses);
      for (StringRef guess : guesses)
        finding.offer("Change to '" + guess + "'", {{range, guess.str()}});
    }
  return findings;
}

TextEdit commentAbove(const Document &document, Offset offset,
                      const Twine &comment) {
  Range range = document.visibleLineRange(document.lineAt(offset));
  std::string text = document.text(range);
  return TextEdit::insert(range.begin,
                          StringRef(text).take_while(llvm::isSpace) + "// " +
                              comment + document.lineBreak());
}

std::string ignoreComment(Code code) {
  return (kIgnore + " " + spellingOf(code)).str();
}

} // namespace llvmlsp
