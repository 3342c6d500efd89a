#include "lib/Rules/Asm/Statement.h"

#include "lib/Source/QuotedString.h"

namespace llvmlsp {

using namespace mlir;

AsmStatement::AsmStatement(const ParsedSlice &parsed, LLVM::InlineAsmOp op)
    : parsed(parsed), op(op),
      constraints(parseConstraints(op.getConstraints())),
      placeholders(parsePlaceholders(op.getAsmString())) {}

std::optional<AsmStatement> AsmStatement::of(const ParsedSlice &parsed,
                                             Operation *op) {
  auto statement = dyn_cast<LLVM::InlineAsmOp>(op);
  if (!statement || !statement.getAsmStringAttr() ||
      !statement.getConstraintsAttr() || op->getNumResults() > 1 ||
      !parsed.isWritten(op))
    return std::nullopt;
  return AsmStatement(parsed, statement);
}

SmallVector<const Constraint *> AsmStatement::operandConstraints() const {
  SmallVector<const Constraint *> found;
  for (const Constraint &constraint : constraints)
    if (constraint.takesOperand())
      found.push_back(&constraint);
  return found;
}

size_t AsmStatement::outputCount() const {
  return llvm::count_if(constraints, std::mem_fn(&Constraint::givesResult));
}

size_t AsmStatement::nameableCount() const {
  return constraints.size() - std::ranges::count(constraints,
                                                 Constraint::Clobber,
                                                 &Constraint::kind);
}

Type AsmStatement::resultType() const {
  Type type = op->getNumResults() ? op->getResult(0).getType() : Type();
  return isa_and_present<LLVM::LLVMVoidType>(type) ? Type() : type;
}

bool AsmStatement::resultFits(size_t outputs) const {
  if (auto fields = dyn_cast_if_present<LLVM::LLVMStructType>(resultType()))
    return outputs > 1 && fields.getBody().size() == outputs;
  return outputs == (resultType() ? 1 : 0);
}

bool AsmStatement::isConsistent() const {
  size_t nameable = nameableCount();
  return operandConstraints().size() == op->getNumOperands() &&
         resultFits(outputCount()) &&
         llvm::none_of(placeholders, [&](const Placeholder &each) {
           return each.kind == Placeholder::Malformed ||
                  (each.kind == Placeholder::Operand && each.index >= nameable);
         });
}

bool AsmStatement::isGeneric() const {
  return nameRange().in(parsed.text()).starts_with("\"");
}

Syntax AsmStatement::stringSyntax(StringRef key, ptrdiff_t fromComma) const {
  Syntax syntax = parsed.syntaxOf(op);
  if (isGeneric())
    return syntax.entry(key).value();
  SmallVector<Syntax, 4> terms = syntax.terms();
  auto *comma = llvm::find_if(
      terms, [](Syntax term) { return term.tokens().front().is(','); });
  return comma == terms.end() ? Syntax() : comma[fromComma];
}

Syntax AsmStatement::templateSyntax() const {
  return parsed.resolved(stringSyntax("asm_string", -1));
}

Syntax AsmStatement::constraintSyntax() const {
  return parsed.resolved(stringSyntax("constraints", 1));
}

Syntax AsmStatement::attrsSyntax() const {
  return parsed.resolved(parsed.syntaxOf(op).entry("operand_attrs").value());
}

Range AsmStatement::inString(Syntax string, Range part) const {
  if (!string || !string.tokens().front().is(Token::String))
    return nameRange();
  return QuotedString(string.tokens().front()).sourceOf(part);
}

Range AsmStatement::operandRange(size_t index) const {
  ArrayRef<Token> tokens = parsed.syntaxOf(op).tokens();
  for (const Token &token : tokens) {
    if (!token.is(Token::Value) || index-- != 0)
      continue;
    // The `#1` of `%pair#1`.
    const Token *next = &token + 1;
    bool isIndexed = next != tokens.end() && next->is(Token::Attribute) &&
                     next->offset == token.end();
    return {token.offset, isIndexed ? next->end() : token.end()};
  }
  return nameRange();
}

Range AsmStatement::resultTypeRange() const {
  std::optional<Range> range;
  bool isPastArrow = false;
  for (Syntax term : parsed.syntaxOf(op).terms()) {
    const Token &first = term.tokens().front();
    if (first.is("loc"))
      break;
    if (isPastArrow)
      range = Range{range.value_or(term.range()).begin, term.range().end};
    isPastArrow |= first.is("->");
  }
  return range.value_or(nameRange());
}

TextEdit AsmStatement::insertAttribute(const Twine &entry) const {
  Syntax syntax = parsed.syntaxOf(op);
  if (isGeneric())
    return TextEdit::insert(
        syntax.entry("asm_string").rangeOr(nameRange()).begin, entry + ", ");
  Range strings = stringSyntax("asm_string", -1).rangeOr(nameRange());
  return TextEdit::insert(syntax.group('{').rangeOr(strings).begin,
                          entry + " ");
}

} // namespace llvmlsp
