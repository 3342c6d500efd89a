#include "Editing/Navigation/TrailingLocation.h"

#include "Syntax/OpReader.h"

namespace llvmlsp {
namespace {

using Step = OpReader::Step;

/// Reads up to an op from some line above it, and then on to the op's end.
class OpScan {
public:
  explicit OpScan(TokenQueue tokens) : reader(std::move(tokens)) {}

  /// Reads the tokens that start at or before `offset`. Returns false if the
  /// last of them may belong to an op that starts above the first.
  bool readUpTo(Offset offset) {
    bool isOpKnown = false;
    for (size_t statements = 0; hasToken() && peek().offset <= offset;) {
      size_t depthBefore = reader.regionDepth();
      Step step = reader.read();
      if (step.kind == Step::StartsOp || step.kind == Step::StartsLabel) {
        isInLabel = step.kind == Step::StartsLabel;
        isOpKnown = statements++ > 0;
      } else if (reader.regionDepth() < depthBefore) {
        isInLabel = false;
        isOpKnown = true;
      } else if (step.token.is('}') && step.kind != Step::ClosesBracket) {
        isOpKnown = false;
      }
      // The reader takes any word at the start for the name of an op.
      isOpKnown |= step.role == TokenRole::OpName &&
                   step.token.text.contains('.') && !peek().is(',') &&
                   !peek().is('=');
      // A region's brace belongs to the op around the region.
      depth = reader.regionDepth() - (step.opens == Step::Region);
    }
    return isOpKnown;
  }

  const Token &lastToken() const { return reader.previous(); }

  /// Returns the offset of the location of the op that the last token is in.
  std::optional<Offset> readToLocation() {
    if (isInLabel)
      return std::nullopt;
    std::optional<Offset> found;
    while (hasToken()) {
      bool isOwn = reader.regionDepth() == depth && isAtOpLevel();
      Token previous = reader.previous();
      Step step = reader.read();
      bool startsNext =
          step.kind == Step::StartsOp || step.kind == Step::StartsLabel;
      if ((isOwn && step.token.is('}')) || reader.regionDepth() < depth ||
          (startsNext && reader.regionDepth() == depth))
        break;
      if (isOwn)
        found = previous.is("loc") && step.token.is('(')
                    ? std::optional(previous.offset)
                    : std::nullopt;
    }
    return found;
  }

private:
  Token peek() { return reader.tokens.peek(); }
  bool hasToken() { return !peek().is(Token::End); }
  bool isAtOpLevel() const {
    return reader.brackets().empty() || reader.brackets().back().isRegion;
  }

  OpReader reader;
  size_t depth = 0;
  bool isInLabel = false;
};

/// A comment on a line of its own belongs to no op.
bool isOnLineOf(const Token &token, StringRef text, Offset offset) {
  return !token.is(Token::End) &&
         text.slice(token.end(), offset).find_first_of("\r\n") ==
             StringRef::npos;
}

} // namespace

std::optional<Offset> findTrailingLocation(const Item &item, Offset offset) {
  StringRef text = item.text;
  if (offset < item.code.begin)
    return std::nullopt;
  if (item.hasElidedParts() &&
      (offset <= item.body.begin || offset + 1 >= item.body.end)) {
    // The op is the item's own, and what fills it does not matter.
    OpScan scan(TokenQueue(text, item.code,
                           item.body.empty() ? item.value : item.body));
    scan.readUpTo(item.head.begin);
    return scan.readToLocation();
  }

  size_t line =
      llvm::upper_bound(item.lineStarts, offset) - item.lineStarts.begin();
  for (size_t above = 0;; above = 2 * above + 1) {
    Offset begin = above < line ? item.lineStarts[line - above - 1] : 0;
    OpScan scan(TokenQueue(text.substr(begin), Fields::Skipped));
    if (!scan.readUpTo(offset - begin) && begin > 0)
      continue;
    if (!isOnLineOf(scan.lastToken(), text.substr(begin), offset - begin))
      return std::nullopt;
    std::optional<Offset> found = scan.readToLocation();
    return found ? std::optional(begin + *found) : std::nullopt;
  }
}

std::optional<Offset> findContainerLocation(const Item &open,
                                            const Item &close) {
  std::string text = open.text + close.text;
  OpScan scan{TokenQueue(text)};
  scan.readUpTo(open.head.begin);
  std::optional<Offset> found = scan.readToLocation();
  if (!found || *found < open.text.size())
    return std::nullopt;
  return *found - open.text.size();
}

} // namespace llvmlsp
