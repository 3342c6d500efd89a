#include "Editing/Layout/Format.h"

#include "Base/Limits.h"
#include "Document/Links.h"
#include "Document/Trees.h"

namespace llvmlsp {
namespace {

using Index = SyntaxTree::Index;
constexpr llvm::StringLiteral kBlanks = " \t";

/// Formats one item. Offsets are the item's until an edit is made.
class Formatter {
public:
  Formatter(const Node &node, Range lines, const FormatStyle &style)
      : node(node), text(node.item.text), base(node.offset()), lines(lines),
        style(style), tree(node.item.text, 0) {}

  void run(std::vector<TextEdit> &edits) {
    Offset begin = !node.previous() && text.starts_with(kByteOrderMark)
                       ? kByteOrderMark.size()
                       : 0;
    for (Offset next : node.item.lineStarts)
      formatLine(std::exchange(begin, next), edits);
    if (begin < text.size())
      formatLine(begin, edits);
  }

private:
  void formatLine(Offset begin, std::vector<TextEdit> &edits) {
    if (!lines.touches(base + begin))
      return;
    StringRef line = text.slice(begin, text.find_first_of("\r\n", begin));
    Range code = Range::sized(begin + line.size() - line.ltrim(kBlanks).size(),
                              line.trim(kBlanks).size());
    auto replace = [&](Range range, StringRef blanks) {
      if (range.in(text) != blanks && !isVerbatim(range.begin))
        edits.push_back({range.shifted(base), blanks.str()});
    };
    if (code.empty() && !style.trimsLines)
      return;
    if (begin > 0 || startsLine())
      replace({begin, code.begin}, code.empty() ? "" : indentAt(code.begin));
    if (Offset end = begin + line.size();
        style.trimsLines && (end < text.size() || !node.next()))
      replace({code.end, end}, "");
  }

  bool startsLine() const {
    return !node.previous() ||
           StringRef("\r\n").contains(node.previous()->item.text.back());
  }

  /// A string that is not closed ends in its blanks, and a dialect that MLIR
  /// does not know keeps the text of its attributes and types as it is.
  bool isVerbatim(Offset offset) const {
    Index previous = tree.before(offset);
    if (tree[previous].end() > offset)
      return true;
    for (Index opener = tree.placeAfter(previous).bracket;
         opener != SyntaxTree::kNone; opener = tree.places[opener].bracket) {
      const Token &name = tree[opener - 1];
      if ((name.is(Token::Attribute) || name.is(Token::Type)) &&
          tree[opener].is('<') && !name.text.drop_front().starts_with("llvm."))
        return true;
    }
    return false;
  }

  std::string level(unsigned depth) const {
    std::string blanks;
    for (size_t i = std::min(node.scope->depth + depth, limits::kNesting);
         i > 0; --i)
      blanks += style.unit;
    return blanks;
  }

  std::string indentAt(Offset offset) const {
    if (node.item.kind == Item::Split && offset == node.item.code.begin)
      return "";
    Index token = tree.before(offset) + 1;
    bool isComment = tree[token].offset != offset || token == tree.size();
    if (token == tree.size())
      return level(0);
    // A comment goes with the code below it, but stays inside its region.
    const SyntaxTree::Place &place = tree.places[token];
    unsigned depth = tree.regions[place.region].depth;
    bool endsRegion =
        place.isCloser
            ? tree.places[place.bracket].opens != SyntaxTree::kNone
            : token == 0 && node.inner && node.item.kind == Item::Close;
    if (endsRegion)
      return level(depth + isComment);
    if (place.role == TokenRole::Label)
      return level(depth - (depth > 0));
    if (place.op == SyntaxTree::kNone)
      return continuation(
          token, *std::prev(llvm::upper_bound(tree.regions[place.region].labels,
                                              token)));
    Index first = tree.ops[place.op].first;
    return token == first ? level(depth) : continuation(token, first);
  }

  /// A statement's later lines move with its first, so what is aligned stays
  /// so.
  std::string continuation(Index token, Index first) const {
    Index start = tree.before(lineStartAt(text, tree[first].offset)) + 1;
    const Token &anchor = tree[start];
    bool isMoved = lines.touches(base + anchor.offset - anchor.column) &&
                   (start > 0 || startsLine());
    // Only one step back, to a line that itself continues no statement.
    const SyntaxTree::Place &place = tree.places[start];
    bool isStatement =
        place.role == TokenRole::Label ||
        (place.op != SyntaxTree::kNone && tree.ops[place.op].first == start);
    if (!isStatement)
      return text
          .substr(tree[token].offset - tree[token].column, tree[token].column)
          .str();
    std::string blanks =
        isMoved
            ? indentAt(anchor.offset)
            : text.substr(anchor.offset - anchor.column, anchor.column).str();
    if (std::optional<std::string> inset = insetOfCase(token, anchor))
      return blanks + *inset;
    if (tree[token].column > anchor.column)
      return blanks + std::string(tree[token].column - anchor.column, ' ');
    bool isInside = tree.places[token].bracket != SyntaxTree::kNone &&
                    !tree.places[token].isCloser;
    return isInside ? blanks + style.unit : blanks;
  }

  /// Returns how far right of its statement `token` stands, if it starts a case
  /// of a switch or ends their list.
  std::optional<std::string> insetOfCase(Index token,
                                         const Token &anchor) const {
    const SyntaxTree::Place &place = tree.places[token];
    if (!tree.nameOf(place.op).ends_with("switch") || tree.isGeneric(place.op))
      return std::nullopt;
    Index list = place.bracket;
    if (list == SyntaxTree::kNone &&
        (tree[token].is("case") || tree[token].is("default")))
      return "";
    if (!tree[list].is('[') || tree.places[list].bracket != SyntaxTree::kNone)
      return std::nullopt;
    if (place.isCloser)
      return "";
    const Token &firstCase = tree[list + 1];
    bool isOnFirstLine =
        firstCase.offset - firstCase.column == anchor.offset - anchor.column;
    return isOnFirstLine ? std::string(firstCase.column - anchor.column, ' ')
                         : style.unit;
  }

  const Node &node;
  StringRef text;
  Offset base;
  /// The starts of the first and the last line to format, in the document.
  Range lines;
  const FormatStyle &style;
  SyntaxTree tree;
};

void formatEnd(const Document &document, const FormatStyle &style,
               std::vector<TextEdit> &edits) {
  auto isBlank = [&](uint32_t line) {
    return StringRef(document.text(document.lineRange(line))).trim().empty();
  };
  uint32_t last = document.lineAt(document.size()), line = last;
  while (line > 0 && isBlank(line))
    --line;
  if (line == last && style.endsLastLine && !isBlank(line)) {
    edits.push_back(TextEdit::insert(document.size(), document.lineBreak()));
  } else if (Range rest = {document.lineStart(line + 1), document.size()};
             line < last && style.trimsEnd && !rest.empty()) {
    std::erase_if(edits, [&](const TextEdit &edit) {
      return edit.range.begin >= rest.begin;
    });
    edits.push_back(TextEdit::remove(rest));
  }
}

struct BracketFault {
  Offset offset;
  StringRef what;
};

/// Where brackets do not match, indentation is the only sign of what was meant.
std::optional<BracketFault> bracketFaultAround(const Node &node) {
  const Item &item = node.item;
  if (item.tooDeep)
    return {{node.offset() + *item.tooDeep, "opens too many brackets"}};
  if (item.unclosed)
    return {
        {node.offset() + *item.unclosed, "has a bracket that is never closed"}};
  if (isStrayBrace(node))
    return {{node.offset() + item.code.begin, "has a '}' that closes nothing"}};
  if (item.kind == Item::Op && item.openBraces < 0)
    return {
        {node.offset() + item.code.begin, "starts an op with a '}' too many"}};
  for (const Scope *scope = node.inner ? node.inner.get() : node.scope.get();
       scope->open; scope = scope->parent)
    if (!scope->close)
      return {{scope->open->offset() + scope->open->item.code.begin,
               "has a '{' that is never closed"}};
  return std::nullopt;
}

/// Returns the starts of the first and the last line that `range` overlaps.
Range linesOf(const Document &document, Range range) {
  range.begin = document.lineStart(document.lineAt(range.begin));
  // A selection of whole lines ends at the start of the next.
  range.end -= !range.empty();
  return range;
}

} // namespace

std::vector<TextEdit> format(const Document &document, Range range,
                             const FormatStyle &style) {
  bool reachesEnd = range.end == document.size();
  range = linesOf(document, range);
  std::vector<TextEdit> edits;
  forEachNodeIn(document, range, [&](Node &node) {
    // Only the program that reads a part knows what its blanks mean.
    if (!bracketFaultAround(node) && node.item.kind != Item::Foreign &&
        !node.item.startsPart)
      Formatter(node, range, style).run(edits);
  });
  const Node *last = document.nodeAt(document.size());
  if (reachesEnd && (!last || last->item.kind != Item::Foreign))
    formatEnd(document, style, edits);
  return edits;
}

std::optional<std::string> whyNotFormatted(const Document &document,
                                           Range range) {
  std::optional<BracketFault> fault;
  bool hasMlir = document.size() == 0;
  forEachNodeIn(document, linesOf(document, range), [&](Node &node) {
    hasMlir |= node.item.kind != Item::Foreign;
    if (!fault)
      fault = bracketFaultAround(node);
  });
  if (fault)
    return ("line " + Twine(document.lineAt(fault->offset) + 1) + " " +
            fault->what)
        .str();
  if (!hasMlir)
    return "this part of the file is not MLIR";
  return std::nullopt;
}

} // namespace llvmlsp
