#include "Syntax/OpReader.h"

#include "Base/Limits.h"
#include "Syntax/OpKinds.h"

namespace llvmlsp {

/// Ops that stand among definitions, and whose first symbol is another op's.
static bool onlyNamesSymbol(StringRef name) {
  return name.contains("call") || name.contains("launch") ||
         name.contains("EntryPoint") || name.contains("ExecutionMode");
}

/// Words that carry an op on, even at the start of a line.
static bool continuesOp(StringRef word) {
  return llvm::is_contained(
      {"attributes", "case", "default", "do", "else", "ins", "outs", "loc"},
      word);
}

OpReader::Step OpReader::read() {
  Step step = {peek(0)};
  const Token &token = step.token;
  if (!token.isCloser() || !close(step)) {
    bool mayStart = ops == Ops::Any || !op || !outerOps.empty();
    if (mayStart && token.startsLine && closerAround() && showsMissingCloser())
      for (; closerAround(); ++step.abandoned)
        popBracket();
    if (mayStart && headTokens == 0 && !closerAround())
      step.kind = startStatement();
    // Most tokens are commas, numbers and the like.
    if (!token.is(Token::Punctuation) && !token.is(Token::Number))
      step.role = roleOf(token);
    if (op) {
      op->hasSymbol |= step.role == TokenRole::SymbolName;
      op->hasType |= token.is(':') && !closerAround();
    }
    if (char closer = token.closer()) {
      bool isRegion = closer == '}' && opensRegion();
      step.opens = isRegion ? Step::Region : Step::Group;
      open.push_back({token.offset, closer, isRegion});
      if (isRegion)
        outerOps.push_back(*std::exchange(op, std::nullopt));
    }
  }
  headTokens -= headTokens > 0;
  beforeLast = std::exchange(last, tokens.take());
  return step;
}

//===-- Brackets ----------------------------------------------------------===//

char OpReader::closerAround(size_t outwards) const {
  if (outwards >= open.size())
    return 0;
  for (const Bracket &bracket : ArrayRef(open).take_back(outwards + 1))
    if (bracket.isRegion)
      return 0;
  return open[open.size() - 1 - outwards].closer;
}

/// A closer may abandon lesser brackets, as in `(a < b)` or `{ f( }`.
bool OpReader::close(Step &step) {
  auto strength = [](char closer) { return StringRef(">])}#").find(closer); };
  char closer = step.token.text.front();
  size_t depth = open.size();
  size_t lowest = depth - std::min<size_t>(depth, limits::kNesting);
  while (depth > lowest && open[depth - 1].closer != closer &&
         strength(open[depth - 1].closer) < strength(closer))
    --depth;
  if (depth == 0 || open[depth - 1].closer != closer)
    return false;

  step.kind = Step::ClosesBracket;
  step.abandoned = open.size() - depth;
  while (open.size() >= depth)
    popBracket();
  return true;
}

void OpReader::popBracket() {
  if (open.pop_back_val().isRegion)
    op = outerOps.pop_back_val();
}

/// Whether the `{` that comes next starts a region rather than a dictionary.
bool OpReader::opensRegion() {
  // In `scf.for %i = %from`, an outdented `%i` looks like a nameless op's
  // result.
  if (!op || (op->name.empty() && !op->hasResults) || last.is("attributes"))
    return false;
  if (op->isGeneric)
    return closerAround() == ')' && (last.is('(') || last.is(','));
  if (!closerAround() && (isContainerOp(op->name) || isDeclarableOp(op->name)))
    return op->hasType || op->name != "llvm.mlir.global";

  Token first = peek(1), second = peek(2);
  if (first.is(Token::Block) || endOfResults(1))
    return true;
  if (second.is('=') || second.is(','))
    return false;
  if (closerAround())
    return first.startsLine && isFullOpName(1) && !second.is('}');
  bool isShort = first.is('}') || second.is('}');
  return !isShort || first.startsLine || isFunctionOp(op->name) ||
         isSymbolTableOp(op->name);
}

//===-- Where ops and blocks start ----------------------------------------===//

std::optional<size_t> OpReader::endOfResults(size_t ahead) {
  for (size_t i = ahead; peek(i).is(Token::Value); ++i) {
    i += peek(i + 1).is(':') && peek(i + 2).is(Token::Number) ? 3 : 1;
    if (peek(i).is('='))
      return i + 1;
    // In `llvm.add %a,` the next line's result is not a second one.
    if (!peek(i).is(',') || (peek(i + 1).startsLine && !peek(ahead).startsLine))
      break;
  }
  return std::nullopt;
}

bool OpReader::isFullOpName(size_t ahead) {
  Token token = peek(ahead);
  if (token.is(Token::String))
    return peek(ahead + 1).is('(');
  return token.is(Token::Word) && token.text.contains('.') &&
         !peek(ahead + 1).is('=');
}

bool OpReader::isOutdented() {
  Token token = peek(0);
  return token.startsLine && (!op || token.column <= op->column);
}

/// If a block's label comes next, returns how many tokens it has.
std::optional<size_t> OpReader::endOfLabel() {
  if (!peek(0).is(Token::Block))
    return std::nullopt;
  size_t i = 1;
  for (int depth = 0; depth > 0 || (i == 1 && peek(i).is('(')); ++i) {
    Token token = peek(i);
    if (token.is(Token::End) || token.is(Token::Block))
      return std::nullopt;
    depth += token.is('(') - token.is(')');
  }
  if (!peek(i).is(':'))
    return std::nullopt;
  // A successor may be followed by the op's type: `unwind ^bb2 : () -> ()`.
  Token next = peek(i + 1);
  bool precedesOp = next.is(Token::Value) || isFullOpName(i + 1);
  if (precedesOp || !op || (peek(0).startsLine && !next.is('(')))
    return i + 1;
  return std::nullopt;
}

/// Inside brackets: whether a new statement shows that they were left open.
bool OpReader::showsMissingCloser() {
  if (!isOutdented() || last.is("->"))
    return false;
  if (std::optional<size_t> name = endOfResults())
    return isFullOpName(*name);
  if (!isFullOpName(0) && !peek(0).is("return"))
    return endOfLabel().has_value();
  // A named location, `"name"(#child)`, has no operands.
  if (peek(0).is(Token::String))
    return peek(2).is(Token::Value) || peek(2).is(')');
  // The word may be an element or a key within these brackets.
  return !peek(1).is(',') && !peek(1).is(':') && !peek(1).is(closerAround());
}

OpReader::Step::Kind OpReader::startStatement() {
  Token token = peek(0);
  // The resources belong to no op, and hold none, whatever their names are.
  if (outerOps.empty() && token.is("{-#"))
    return startOp(0, /*hasName=*/false);
  if (op && (token.is(Token::Punctuation) || token.is(Token::Number)))
    return Step::Other;
  if (std::optional<size_t> end = endOfLabel()) {
    op.reset();
    headTokens = *end;
    return Step::StartsLabel;
  }
  if (std::optional<size_t> end =
          last.is(',') && !token.startsLine ? std::nullopt : endOfResults()) {
    Token name = peek(*end);
    // An outdented name is the next op's, if there can be a next op.
    bool isName =
        name.isName() && ((ops == Ops::One && outerOps.empty()) ||
                          !name.startsLine || name.column > token.column);
    // Otherwise it binds a region's argument, as in `scf.for %i = %from`.
    if (!op || isOutdented() || isFullOpName(*end) ||
        (token.startsLine && isName))
      return startOp(*end, isName);
  }
  return !op || startsOpWithoutResults() ? startOp(0, token.isName())
                                         : Step::Other;
}

bool OpReader::startsOpWithoutResults() {
  Token token = peek(0);
  if (token.isAliasName())
    return outerOps.empty() && token.startsLine && peek(1).is('=');
  if (token.is(Token::String))
    return (token.startsLine || !last.is(Token::Word)) && isFullOpName(0) &&
           token.text.contains('.');
  if (!token.is(Token::Word))
    return false;
  bool isCall = (token.is("call") && peek(1).is(Token::Symbol)) ||
                token.is("call_indirect");
  if (isFullOpName(0) || token.is("return") || (isCall && token.startsLine))
    return true;
  // Keywords stand before a definition's name, and clauses such as
  // `comdat(...)` after it.
  if (isDefinitionOp(op->name) && (!op->hasSymbol || peek(1).is('(')))
    return false;
  bool followsType = last.is(':') || last.is("->");
  return isOutdented() && !followsType && !continuesOp(token.text) &&
         !peek(1).is('=') && (!peek(1).is('{') || token.is("module"));
}

OpReader::Step::Kind OpReader::startOp(size_t resultTokens, bool hasName) {
  Token name = hasName ? peek(resultTokens) : Token();
  op = {.name = name.text.trim('"'),
        .column = peek(0).column,
        .isGeneric = name.is(Token::String),
        .hasResults = resultTokens > 0};
  headTokens = resultTokens + hasName;
  return Step::StartsOp;
}

//===-- What a token is ---------------------------------------------------===//

TokenRole OpReader::roleOf(const Token &token) {
  if (headTokens > 0 && token.is(Token::Value))
    return op ? TokenRole::Result : TokenRole::BlockArgument;
  if (!op)
    return token.is(Token::Block) ? TokenRole::Label : TokenRole::Plain;
  if (headTokens == 1 && token.isName())
    return TokenRole::OpName;
  if ((token.is(Token::Symbol) || token.is(Token::String)) &&
      definesSymbol(token))
    return TokenRole::SymbolName;
  if (!token.isName())
    return TokenRole::Plain;
  bool startsEntry = (last.is('{') || last.is(',')) && closerAround() == '}';
  return startsEntry || peek(1).is('=') ? TokenRole::Key : TokenRole::Plain;
}

bool OpReader::definesSymbol(const Token &token) const {
  if (op->hasSymbol)
    return false;
  // In the op's own `{...}` or `<{...}>`, and not in an attribute there.
  if (token.is(Token::String))
    return last.is('=') && beforeLast.text.trim('"') == "sym_name" &&
           closerAround() == '}' &&
           (!closerAround(1) || (closerAround(1) == '>' && !closerAround(2)));
  if (!token.is(Token::Symbol) || closerAround() || op->name.empty() ||
      op->hasResults || last.is('='))
    return false;
  return isFunctionOp(op->name) || isSymbolTableOp(op->name) ||
         (!onlyNamesSymbol(op->name) &&
          (outerOps.empty() || isSymbolTableOp(outerOps.back().name)));
}

} // namespace llvmlsp
