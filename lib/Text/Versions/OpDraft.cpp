#include "Versions/OpDraft.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

namespace llvmlsp {

constexpr SyntaxTree::Index kNone = SyntaxTree::kNone;

bool OpDraft::load(Index index) {
  const SyntaxTree::Op &op = tree.ops[index];
  isOp = op.name != kNone;
  first = op.first;
  head = isOp ? op.name : first;
  last = op.last;
  return loadTokens();
}

bool OpDraft::loadLabel(Index label) {
  isOp = false;
  first = head = label;
  last = tree.opens(label + 1, '(') ? tree.skip(label + 1) - 1 : label;
  return loadTokens();
}

bool OpDraft::loadTokens() {
  hasChanged = false;
  constants.clear();
  pieces.clear();
  for (Index at = head; at <= last;) {
    const Token &token = tree.tokens[at];
    bool isRegion = tree.places[at].opens != kNone;
    if (!isRegion && token.closer() && !tree.opens(at, token.text.front()))
      return false;
    pieces.push_back({isRegion ? "" : token.text,
                      isRegion ? Token::End : token.kind,
                      token.offset > tree[at - 1].end(), at});
    at = isRegion ? tree.skip(at) : at + 1;
  }
  return true;
}

Range OpDraft::rangeOf(size_t at) const {
  Index token = (*this)[at].token;
  return tree[token == kNone ? head : token].range();
}

//===-- Reading -----------------------------------------------------------===//

size_t OpDraft::skip(size_t at) const {
  constexpr StringRef kOpeners = "<([{", kClosers = ">)]}";
  SmallVector<char, 16> awaited;
  do {
    const Piece &piece = (*this)[at++];
    if (piece.kind != Token::Punctuation || piece.text.size() != 1)
      continue;
    char mark = piece.text[0];
    if (size_t opener = kOpeners.find(mark); opener != StringRef::npos) {
      awaited.push_back(kClosers[opener]);
    } else if (kClosers.contains(mark)) {
      // A `<` or a `>` may be a comparison, as in an affine set.
      while (mark != '>' && !awaited.empty() && awaited.back() == '>')
        awaited.pop_back();
      if (!awaited.empty() && awaited.back() == mark)
        awaited.pop_back();
    }
  } while (!awaited.empty() && at < size());
  return at;
}

size_t OpDraft::skipTerm(size_t at) const {
  const Piece &piece = (*this)[at], &next = (*this)[at + 1];
  if (piece.text == "-" && next.kind == Token::Number)
    return at + 2;
  if (piece.kind == Token::Punctuation || next.isSpaced)
    return skip(at);
  bool continues = piece.kind == Token::Value ? next.kind == Token::Attribute
                                              : next.text == "<";
  return continues ? skip(at + 1) : at + 1;
}

std::optional<size_t> OpDraft::find(StringRef text, size_t from) const {
  for (size_t at = from; at < size(); at = skip(at))
    if (is(at, text))
      return at;
  return std::nullopt;
}

size_t OpDraft::endOfSyntax() const {
  for (size_t at = 1; at < size(); at = skip(at))
    if (is(at, "loc") && skip(at + 1) == size())
      return at;
  return size();
}

SmallVector<OpDraft::Span, 4> OpDraft::split(Span span) const {
  SmallVector<Span, 4> parts;
  for (size_t at = span.begin; at < span.end; ++at) {
    size_t begin = at;
    while (at < span.end && !is(at, ","))
      at = skip(at);
    parts.push_back({begin, std::min(at, span.end)});
  }
  return parts;
}

OpDraft::Span OpDraft::entry(size_t opener, StringRef key) const {
  for (Span element : elementsOf(opener))
    if (is(element.begin, key) &&
        (element.size() == 1 || is(element.begin + 1, "=")))
      return element;
  return {};
}

std::optional<size_t> OpDraft::properties() const {
  std::optional<size_t> opener = isGeneric() ? find("<") : std::nullopt;
  return opener && is(*opener + 1, "{") && is(skip(*opener + 1), ">")
             ? std::optional(*opener + 1)
             : std::nullopt;
}

OpDraft::Pieces OpDraft::copy(Span span) const {
  return Pieces(ArrayRef(pieces).slice(span.begin, span.size()));
}

std::string OpDraft::spell(Span span) const {
  return spellRun(ArrayRef(pieces).slice(span.begin, span.size()));
}

std::string OpDraft::spellRun(ArrayRef<Piece> run) const {
  std::string text;
  for (const Piece &piece : run) {
    // The tree may have passed over the fields of a struct.
    bool hidesFields = piece.text == "(" && piece.token != kNone &&
                       tree[piece.token + 1].is(')');
    text += piece.isSpaced && !text.empty() ? " " : "";
    text += hidesFields ? tree.text({tree[piece.token].offset,
                                     tree[piece.token + 1].offset})
                        : piece.text;
  }
  return text;
}

//===-- Changing ----------------------------------------------------------===//

OpDraft::Pieces OpDraft::make(const Twine &text) {
  Pieces made;
  Lexer lexer(llvm::StringSaver(texts).save(text));
  Offset end = 0;
  for (Token token; !(token = lexer.next()).is(Token::End); end = token.end())
    made.push_back({token.text, token.kind, token.offset > end});
  return made;
}

OpDraft::Piece OpDraft::define(const Twine &definition) {
  Piece name =
      make("%_" + Twine(tree[head].offset) + "_" + Twine(constants.size()))[0];
  constants += (" " + name.text + " = " + definition + " ").str();
  return name;
}

OpDraft::Piece OpDraft::makeConstant(StringRef number) {
  return define("llvm.mlir.constant(" + number + " : i32) : i32");
}

void OpDraft::replace(Span span, ArrayRef<Piece> replacement) {
  hasChanged = true;
  pieces.insert(
      pieces.erase(pieces.begin() + span.begin, pieces.begin() + span.end),
      replacement.begin(), replacement.end());
}

void OpDraft::removeElement(Span element) {
  if (is(element.begin - 1, ",")) {
    --element.begin;
  } else if (is(element.end, ",")) {
    if (++element.end < size())
      pieces[element.end].isSpaced = pieces[element.begin].isSpaced;
  }
  replace(element, {});
}

void OpDraft::append(size_t opener, Pieces element) {
  size_t closer = skip(opener) - 1;
  element.front().isSpaced = closer > opener + 1;
  if (closer > opener + 1)
    element.insert(element.begin(), make(",").front());
  insert(closer, element);
}

void OpDraft::respell(size_t at, const Twine &text) {
  Piece made = make(text).front();
  hasChanged = true;
  pieces[at].text = made.text;
  pieces[at].kind = made.kind;
}

//===-- Edits -------------------------------------------------------------===//

/// Puts `run` in the place of the tokens from `begin` up to `end`.
void OpDraft::addEdits(Index begin, Index end, ArrayRef<Piece> run,
                       std::vector<TextEdit> &edits) const {
  if (begin == end && run.empty())
    return;
  bool takesBlanks = begin == end || !tree[begin].startsLine;
  Offset from = takesBlanks ? tree[begin - 1].end() : tree[begin].offset;
  std::string text = spellRun(run);
  if (takesBlanks && !run.empty() && run.front().isSpaced)
    text.insert(0, " ");
  // Line breaks and comments stay.
  for (Index at = begin + 1; at < end; ++at)
    if (tree[at].startsLine)
      edits.push_back(
          {{std::exchange(from, tree[at].offset), tree[at - 1].end()},
           std::exchange(text, "")});
  if (!text.empty() && llvm::isAlnum(text.back()) &&
      tree[end].offset == tree[end - 1].end() &&
      !tree[end].is(Token::Punctuation))
    text += ' ';
  edits.push_back({{from, tree[end - 1].end()}, std::move(text)});
}

std::vector<TextEdit> OpDraft::edits() const {
  std::vector<TextEdit> edits;
  // After the token before, so that the op keeps its column too.
  if (!constants.empty())
    edits.push_back(TextEdit::insert(
        first ? tree[first - 1].end() : tree[0].offset, constants));

  Index next = head;
  size_t runBegin = 0;
  for (auto [at, piece] : llvm::enumerate(pieces)) {
    if (piece.token == kNone || piece.token < next)
      continue;
    addEdits(next, piece.token, ArrayRef(pieces).slice(runBegin, at - runBegin),
             edits);
    const Token &token = tree[piece.token];
    // A piece that has become a list's first loses the blank before it.
    if (!piece.isSpaced && next < piece.token && !token.startsLine)
      edits.back().range.end = token.offset;
    bool isRegion = piece.text.empty();
    // A new bracket takes the place of the blank before the token.
    if (Range blank = {tree[piece.token - 1].end(), token.offset};
        at > runBegin && is(at - 1, "(") && !token.startsLine && !blank.empty())
      edits.push_back({blank, ""});
    if (!isRegion && piece.text != token.text)
      edits.push_back({token.range(), piece.text.str()});
    next = isRegion ? tree.skip(piece.token) : piece.token + 1;
    runBegin = at + 1;
  }
  addEdits(next, last + 1, ArrayRef(pieces).drop_front(runBegin), edits);
  return edits;
}

} // namespace llvmlsp
