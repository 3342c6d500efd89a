#include "lib/Query/Sketch/Sketcher.h"

#include "lib/Query/Sketch/Sketch.h"
#include "lib/Source/Cutter.h"
#include "lib/Source/Limits.h"

namespace llvmlsp {
namespace {

using Index = Sketch::Index;
constexpr Index kNone = Sketch::kNone;

bool isSymbolTableOp(StringRef name) {
  return isContainerOp(name) || name.ends_with("module") ||
         llvm::is_contained({"irdl.dialect", "emitc.class", "emitc.file",
                             "shape.function_library",
                             "transform.with_pdl_patterns"},
                            name);
}

/// Ops that stand among definitions, and whose first symbol is another op's.
bool onlyNamesSymbol(StringRef name) {
  return name.contains("call") || name.contains("launch") ||
         name.contains("EntryPoint") || name.contains("ExecutionMode");
}

/// Words that carry an op on, even at the start of a line.
bool continuesOp(StringRef word) {
  return llvm::is_contained(
      {"attributes", "case", "default", "do", "else", "ins", "outs", "loc"},
      word);
}

class Sketcher {
public:
  explicit Sketcher(Sketch &sketch) : sketch(sketch) {}

  void run() {
    sketch.places.resize(sketch.size());
    for (; index < sketch.size(); ++index)
      step();
    abandonBrackets(0);
  }

private:
  const Token &token(int distance = 0) const {
    return sketch[index + distance];
  }
  Index innermost() const { return brackets.empty() ? kNone : brackets.back(); }
  /// The innermost open bracket of the current op.
  Index bracket() const {
    Index opener = innermost();
    return opener != kNone && sketch.places[opener].opens == kNone ? opener
                                                                   : kNone;
  }

  void step() {
    if (token().is(Token::Punctuation) &&
        StringRef(")]}>").contains(token().text.front()) && close())
      return;
    if (bracket() != kNone && showsMissingCloser())
      while (bracket() != kNone)
        abandonBrackets(brackets.size() - 1);
    if (index >= headEnd && bracket() == kNone)
      startStatement();

    Sketch::Place &place = sketch.places[index];
    place = {roleHere(), op, region, bracket()};
    if (op != kNone)
      sketch.ops[op].last = index;
    if (place.role == Sketch::SymbolName)
      sketch.ops[op].symbol = index;
    if (token().closer())
      open();
  }

  //===-- Where ops and blocks start --------------------------------------===//

  /// If `%a, %b:2 =` starts at `first`, the token after it.
  Index afterResults(Index first) const {
    for (Index i = first; sketch[i].is(Token::Value); ++i) {
      i += sketch[i + 1].is(':') && sketch[i + 2].is(Token::Number) ? 3 : 1;
      if (sketch[i].is('='))
        return i + 1;
      // In `llvm.add %a,` the next line's result is not a second one.
      if (!sketch[i].is(',') ||
          (sketch[i + 1].startsLine && !sketch[first].startsLine))
        break;
    }
    return kNone;
  }

  bool isFullOpName(Index i) const {
    if (sketch[i].is(Token::String))
      return sketch[i + 1].is('(');
    return sketch[i].is(Token::Word) && sketch[i].text.contains('.') &&
           !sketch[i + 1].is('=');
  }

  /// If a block's label starts here, the token after its colon.
  Index afterLabel() const {
    if (!token().is(Token::Block))
      return kNone;
    Index i = index + 1;
    for (int depth = 0; depth > 0 || (i == index + 1 && sketch[i].is('('));
         ++i) {
      if (sketch[i].is(Token::End) || sketch[i].is(Token::Block))
        return kNone;
      depth += sketch[i].is('(') - sketch[i].is(')');
    }
    if (!sketch[i].is(':'))
      return kNone;
    // A successor may be followed by the op's type: `unwind ^bb2 : () -> ()`.
    const Token &next = sketch[i + 1];
    bool precedesOp = next.is(Token::Value) || isFullOpName(i + 1);
    return precedesOp || op == kNone || (token().startsLine && !next.is('('))
               ? i + 1
               : kNone;
  }

  bool isOutdented() const {
    return token().startsLine &&
           (op == kNone ||
            token().column <= sketch[sketch.ops[op].first].column);
  }

  /// Inside brackets: whether a new statement shows that they were left open.
  bool showsMissingCloser() const {
    if (!isOutdented() || token(-1).is("->"))
      return false;
    if (token().is(Token::Value))
      return isFullOpName(afterResults(index));
    if (isFullOpName(index) || token().is("return"))
      return !sketch[bracket()].is('{') ||
             !(token(1).is(',') || token(1).is('}'));
    return afterLabel() != kNone;
  }

  void startStatement() {
    if (Index end = afterLabel(); end != kNone) {
      op = kNone;
      headEnd = end;
      sketch.regions[region].labels.push_back(index);
      return;
    }
    if (Index name = token(-1).is(',') && !token().startsLine
                         ? kNone
                         : afterResults(index);
        name != kNone) {
      const Token &next = sketch[name];
      bool isName = (next.is(Token::Word) || next.is(Token::String)) &&
                    (!next.startsLine || next.column > token().column);
      // Otherwise it binds a region's argument, as in `scf.for %i = %from`.
      if (op == kNone || isOutdented() || isFullOpName(name) ||
          (token().startsLine && isName))
        return startOp(isName ? name : kNone, isName ? name + 1 : name);
    }
    bool isName = token().is(Token::Word) || token().is(Token::String);
    if (op == kNone || startsOpWithoutResults())
      startOp(isName ? index : kNone, index + 1);
  }

  bool startsOpWithoutResults() const {
    if (token().isAliasName())
      return region == 0 && token().startsLine && token(1).is('=');
    if (token().is(Token::String))
      return (token().startsLine || !token(-1).is(Token::Word)) &&
             isFullOpName(index) && token().text.contains('.');
    if (!token().is(Token::Word))
      return false;
    if (isFullOpName(index) || token().is("return"))
      return true;
    bool followsType = token(-1).is(':') || token(-1).is("->");
    return isOutdented() && !followsType && !continuesOp(token().text) &&
           !token(1).is('=') && (!token(1).is('{') || token().is("module"));
  }

  void startOp(Index name, Index end) {
    op = sketch.ops.size();
    sketch.ops.push_back({index, index, region, name});
    headEnd = end;
  }

  //===-- What a token is -------------------------------------------------===//

  Sketch::Role roleHere() const {
    if (op != kNone && index == sketch.ops[op].name)
      return Sketch::OpName;
    if (index < headEnd && token().is(Token::Value))
      return op == kNone ? Sketch::BlockArgument : Sketch::Result;
    if (op == kNone)
      return token().is(Token::Block) ? Sketch::Label : Sketch::Plain;
    if (definesSymbol())
      return Sketch::SymbolName;
    bool isName = token().is(Token::Word) || token().is(Token::String);
    bool startsEntry =
        sketch[bracket()].is('{') && (token(-1).is('{') || token(-1).is(','));
    return isName && (startsEntry || token(1).is('=')) ? Sketch::Key
                                                       : Sketch::Plain;
  }

  bool definesSymbol() const {
    const Sketch::Op &current = sketch.ops[op];
    if (current.symbol != kNone || current.name == kNone)
      return false;
    if (token().is(Token::String))
      return sketch.keyBefore(index) == "sym_name";
    if (!token().is(Token::Symbol) || bracket() != kNone ||
        current.name != current.first || token(-1).is('='))
      return false;
    StringRef name = sketch.nameOf(op);
    return Sketch::isFunctionOp(name) || isSymbolTableOp(name) ||
           (!onlyNamesSymbol(name) &&
            (region == 0 ||
             isSymbolTableOp(sketch.nameOf(sketch.regions[region].op))));
  }

  //===-- Brackets --------------------------------------------------------===//

  /// Whether the `{` here starts a region rather than a dictionary.
  bool opensRegion() const {
    if (op == kNone || sketch.ops[op].name == kNone ||
        token(-1).is("attributes"))
      return false;
    if (sketch.isGeneric(op))
      return sketch[bracket()].is('(') &&
             (token(-1).is('(') || token(-1).is(','));
    if (token(1).is(Token::Block) || afterResults(index + 1) != kNone)
      return true;
    if (token(2).is('=') || token(2).is(','))
      return false;
    if (bracket() != kNone)
      return token(1).startsLine && isFullOpName(index + 1) &&
             !token(2).is('}');
    bool isShort = token(1).is('}') || token(2).is('}');
    return !isShort || token(1).startsLine || sketch.isFunction(op) ||
           isSymbolTableOp(sketch.nameOf(op));
  }

  void open() {
    if (token().is('{') && opensRegion()) {
      Index outer = std::exchange(region, sketch.regions.size());
      sketch.places[index].opens = region;
      sketch.ops[op].regions.push_back(region);
      sketch.regions.push_back(
          {token().range(), op, sketch.regions[outer].depth + 1});
      op = kNone;
    }
    brackets.push_back(index);
  }

  /// A closer may abandon lesser brackets, as in `(a < b)` or `{ f( }`.
  bool close() {
    auto strength = [](char closer) { return StringRef(">])}").find(closer); };
    char closer = token().text.front();
    size_t depth = brackets.size();
    size_t lowest = depth - std::min<size_t>(depth, limits::kNesting);
    while (depth > lowest &&
           strength(sketch[brackets[depth - 1]].closer()) < strength(closer))
      --depth;
    if (depth == 0 || sketch[brackets[depth - 1]].closer() != closer)
      return false;

    abandonBrackets(depth);
    Index opener = popBracket(index, token().end());
    sketch.places[index] = {Sketch::Plain, op,    region,           opener,
                            kNone,         kNone, /*isCloser=*/true};
    return true;
  }

  void abandonBrackets(size_t depth) {
    while (brackets.size() > depth)
      popBracket(index - 1, sketch.regions.front().range.end);
  }

  Index popBracket(Index last, Offset end) {
    Index opener = brackets.pop_back_val();
    Sketch::Place &place = sketch.places[opener];
    place.last = last;
    if (place.opens != kNone)
      sketch.regions[place.opens].range.end = end;
    op = place.op;
    region = place.region;
    if (op != kNone)
      sketch.ops[op].last = last;
    return opener;
  }

  Sketch &sketch;
  Index index = 0;
  Index op = kNone;
  Index region = 0;
  /// The end of the current label, or of the current op's results and name.
  Index headEnd = 0;
  SmallVector<Index, 16> brackets;
};

} // namespace

void findStructure(Sketch &sketch) { Sketcher(sketch).run(); }

} // namespace llvmlsp
