#include "Document/Runs.h"

#include "Document/Cutter.h"
#include "Syntax/OpKinds.h"
#include "Syntax/OpSyntax.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

namespace {

constexpr size_t kHugeBytes = 64 << 10;

Range lineAt(const Item &item, Offset offset) {
  return linesAround(item, {offset, offset});
}

Range headerOf(const Item &item) {
  return {0, lineAt(item, item.body.begin).end};
}

Range closingOf(const Item &item) {
  return {lineAt(item, item.body.end - 1).begin,
          static_cast<Offset>(item.text.size())};
}

bool isInBody(const Item &item, Range lines) {
  return isHuge(item) &&
         Range{headerOf(item).end, closingOf(item).begin}.contains(lines);
}

/// Whether each of the lines closes the brackets that it opens.
bool isBalanced(StringRef lines) {
  constexpr size_t kDeepest = 16;
  std::string closers;
  for (TokenQueue tokens(lines, Fields::Skipped);
       !tokens.peek().is(Token::End);) {
    Token token = tokens.take();
    if ((token.startsLine && !closers.empty()) || closers.size() > kDeepest)
      return false;
    if (char closer = token.closer())
      closers += closer;
    else if (token.isCloser() && !closers.ends_with(token.text))
      return false;
    else if (token.isCloser())
      closers.pop_back();
  }
  return closers.empty();
}

/// Whether what comes next can only start an op or a block, or end a region.
bool startsStatement(StringRef text) {
  Lexer lexer(text);
  Token first = lexer.nextCode(), second = lexer.nextCode();
  if (first.is(Token::Value))
    return second.is('=') ||
           (second.is(':') && lexer.nextCode().is(Token::Number));
  return first.is(Token::End) || first.is('}') ||
         (first.is(Token::Block) && first.startsLine) ||
         (first.isName() && first.text.contains('.') && !second.is('=') &&
          !second.is(','));
}

/// Whether the text is like `llvm.readonly }`, which ends a dictionary but
/// looks like the last op of a region.
bool mayEndDictionary(StringRef text) {
  Lexer lexer(text);
  return lexer.nextCode().is('}') || lexer.nextCode().is('}');
}

/// Whether these lines may be part of an op that starts above or ends below.
bool isEntangled(const Item &item, Range lines) {
  StringRef body = StringRef(item.text).take_front(closingOf(item).begin),
            above = body.take_front(lines.begin).rtrim(),
            own = body.substr(lines.begin), below = body.substr(lines.end);
  if (StringRef(",([<=").contains(above.back()) || above.ends_with("->") ||
      !startsStatement(below))
    return true;
  return mayEndDictionary(below) &&
         (!startsStatement(own) || mayEndDictionary(own));
}

bool holdsOneOp(const Item &item, Range line) {
  StringRef text = line.in(item.text);
  if (!isInBody(item, line) || text.contains('^') || !isBalanced(text) ||
      isEntangled(item, line) || !startsStatement(text))
    return false;
  SyntaxTree tree(text.str(), 0, Fields::Skipped);
  return tree.ops.size() == 1 && tree.regions.size() == 1 &&
         tree.nameOf(0).contains('.');
}

/// Whether the line holds an op that is being typed, such as nothing yet, `%a`,
/// `%a =` or `%a = ll`.
bool holdsStartOfOp(const Item &item, Range line) {
  if (!isInBody(item, line) || isEntangled(item, line))
    return false;
  TokenQueue tokens(line.in(item.text), Fields::Skipped);
  if (tokens.peek().is(Token::End))
    return true;
  if (tokens.peek().text.starts_with("%")) {
    tokens.take();
    if (tokens.peek().is(Token::End))
      return true;
    if (!tokens.take().is('='))
      return false;
    // An op without results on the next line would complete it.
    if (tokens.peek().is(Token::End))
      return Lexer(item.text, line.end).nextCode().is(Token::Value);
  }
  return tokens.take().is(Token::Word) && tokens.peek().is(Token::End);
}

Run runOf(const Item &item, Range line) {
  return {headerOf(item), line, closingOf(item)};
}

Run inOrder(Run run) {
  llvm::sort(run);
  run.erase(llvm::unique(run), run.end());
  return run;
}

/// Returns the nearest line above that starts with `name =`, unless a region
/// may start or end on the way there. Within one region, a name means one
/// value.
std::optional<Range> findDefiner(const Item &item, Range user, StringRef name) {
  ArrayRef<Offset> starts(item.lineStarts.begin(),
                          llvm::lower_bound(item.lineStarts, user.begin));
  Offset end = user.begin;
  for (Offset start : llvm::reverse(starts)) {
    Range range = {start, std::exchange(end, start)};
    StringRef line = range.in(item.text).drop_while(
        [](char c) { return c == ' ' || c == '\t'; });
    if ((line.contains('{') || line.contains('}')) && !isBalanced(line))
      return std::nullopt;
    if (line.consume_front(name) && line.starts_with(" ="))
      return range;
  }
  return std::nullopt;
}

SmallVector<StringRef> operandsOn(const Item &item, Range line) {
  SmallVector<StringRef> names;
  TokenQueue tokens(line.in(item.text), Fields::Skipped);
  for (; !tokens.peek().is(Token::End); tokens.take())
    if (tokens.peek().is(Token::Value) && !tokens.peek(1).is('='))
      names.push_back(tokens.peek().text);
  return names;
}

/// MLIR crashes on completing where it knows `%a#1`, but not `%a#0`.
bool usesResultNumber(const Item &item, Range line) {
  return llvm::any_of(operandsOn(item, line),
                      [](StringRef name) { return *name.end() == '#'; });
}

} // namespace

bool isHuge(const Item &item) {
  return item.text.size() >= kHugeBytes && item.isDefinition &&
         !item.body.empty() && !item.unclosed && !item.tooDeep &&
         isFunctionOp(item.opName());
}

Range linesAround(const Item &item, Range range) {
  const Offset *first = llvm::upper_bound(item.lineStarts, range.begin),
               *after = llvm::upper_bound(item.lineStarts, range.end);
  return {first == item.lineStarts.begin() ? 0 : first[-1],
          after == item.lineStarts.end() ? static_cast<Offset>(item.text.size())
                                         : *after};
}

bool editInPlace(Item &item, Range range, StringRef replacement) {
  Range lines = linesAround(item, range);
  if (!isInBody(item, lines) || isEntangled(item, lines))
    return false;
  StringRef text = item.text, before = lines.in(text);
  std::string after = (text.slice(lines.begin, range.begin) + replacement +
                       text.slice(range.end, lines.end))
                          .str();
  // A lone CR may pair up with the LF beside it.
  if (!isBalanced(before) || !isBalanced(after) || !after.ends_with('\n') ||
      text[lines.begin - 1] != '\n')
    return false;

  // A module within changes where the rest of the function may end.
  if (before.contains("module") || StringRef(after).contains("module"))
    return false;

  // Cut the function with only these lines as its body, before and after the
  // edit.
  Range header = headerOf(item);
  auto cutWith = [&](StringRef body) -> std::optional<Item> {
    std::string whole =
        (header.in(text) + body + closingOf(item).in(text)).str();
    Item cut = cutItem(whole);
    bool isIntact = cut.text == whole && cut.isDefinition && !cut.unclosed &&
                    !cut.looksUnbalanced && !item.looksUnbalanced &&
                    cut.body.end == item.body.end - closingOf(item).begin +
                                        header.end + body.size();
    return isIntact ? std::optional(std::move(cut)) : std::nullopt;
  };
  std::optional<Item> was = cutWith(before), is = cutWith(after);
  auto traitsOf = [](const Item &each) {
    return std::tie(each.mentionsValues, each.usesResources, each.hasComments,
                    each.hasDirectives, each.isAscii);
  };
  if (!was || !is || traitsOf(*was) != traitsOf(*is))
    return false;

  // The names that these lines are the first to mention must stay the same.
  auto first = llvm::partition_point(item.uses, [&](const Mention &use) {
    return use.range.begin < lines.begin;
  });
  auto isMentionedAbove = [&](StringRef name) {
    return std::any_of(item.uses.begin(), first, [&](const Mention &use) {
      return use.range.in(text) == name;
    });
  };
  SmallVector<Range> moved;
  auto next = first;
  for (const Mention &use : is->uses) {
    StringRef name = use.range.in(is->text);
    if (!Range::sized(header.end, after.size()).contains(use.range) ||
        isMentionedAbove(name))
      continue;
    if (next == item.uses.end() || next->range.begin >= lines.end ||
        next->range.in(text) != name)
      return false;
    ++next;
    moved.push_back(use.range.shifted(lines.begin - header.end));
  }
  if (next != item.uses.end() && next->range.begin < lines.end)
    return false;

  Offset growth = replacement.size() - range.size();
  for (auto [use, place] : llvm::zip(llvm::make_range(first, next), moved))
    use.range = place;
  for (Mention &use : llvm::make_range(next, item.uses.end()))
    use.range = use.range.shifted(growth);
  SmallVector<Offset> starts;
  appendLineStarts(after, starts);
  for (Offset &start : starts)
    start += lines.begin;
  Offset *later =
      item.lineStarts.erase(llvm::upper_bound(item.lineStarts, lines.begin),
                            llvm::upper_bound(item.lineStarts, lines.end));
  for (Offset &start : llvm::make_range(later, item.lineStarts.end()))
    start += growth;
  item.lineStarts.insert(later, starts.begin(), starts.end());
  item.code.end += growth;
  item.body.end += growth;
  item.text.replace(range.begin, range.size(), replacement);
  return true;
}

Run runToCheckAt(const Item &item, Offset offset) {
  Range line = lineAt(item, offset);
  return holdsOneOp(item, line) || holdsStartOfOp(item, line)
             ? runOf(item, line)
             : Run();
}

Run runToCompleteAt(const Item &item, Offset offset, ArrayRef<Offset> above) {
  Run run = runToCheckAt(item, offset);
  if (run.empty())
    return run;
  for (Offset each : above)
    if (Range line = lineAt(item, each);
        holdsOneOp(item, line) && !usesResultNumber(item, line))
      run.push_back(line);
  return inOrder(std::move(run));
}

std::optional<Range> findResultAbove(const Item &item, Offset offset) {
  Range line = lineAt(item, offset);
  std::optional<Token> token =
      holdsOneOp(item, line) ? tokenAt(item.text, offset) : std::nullopt;
  if (!token || !token->is(Token::Value))
    return std::nullopt;
  if (!llvm::is_contained(operandsOn(item, line), token->text))
    return token->range();
  std::optional<Range> definer = findDefiner(item, line, token->text);
  if (!definer)
    return std::nullopt;
  return Lexer(item.text, definer->begin).next().range();
}

} // namespace llvmlsp
