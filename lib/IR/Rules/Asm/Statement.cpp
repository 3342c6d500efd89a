#include "Rules/Asm/Statement.h"

#include "Syntax/InlineAsm.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {

using namespace mlir;

AsmStatement::AsmStatement(const Source &source, LLVM::InlineAsmOp op)
    : source(source), op(op),
      constraints(parseConstraints(op.getConstraints())),
      placeholders(parsePlaceholders(op.getAsmString())) {}

std::optional<AsmStatement> AsmStatement::of(const Source &source,
                                             Operation *op) {
  auto statement = dyn_cast<LLVM::InlineAsmOp>(op);
  if (!statement || !statement.getAsmStringAttr() ||
      !statement.getConstraintsAttr() || op->getNumResults() > 1 ||
      !source.isWritten(op))
    return std::nullopt;
  return AsmStatement(source, statement);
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

Syntax AsmStatement::templateSyntax() const {
  return source.resolved(asmSyntaxOf(syntax()).text);
}

Syntax AsmStatement::constraintSyntax() const {
  return source.resolved(asmSyntaxOf(syntax()).constraints);
}

Syntax AsmStatement::attrsSyntax() const {
  return source.valueOf(op, "operand_attrs");
}

Range AsmStatement::inString(Syntax string, Range part) const {
  if (!string.front().is(Token::String))
    return nameRange();
  return QuotedString(string.front()).sourceOf(part);
}

Range AsmStatement::resultTypeRange() const {
  return syntax().signature().after("->").rangeOr(nameRange());
}

Insertion AsmStatement::newOperandAttrs() const {
  if (syntax().isGeneric())
    return *syntax().newAttribute();
  // The custom form has a clause for it, before its dictionary and strings.
  Range strings = asmSyntaxOf(syntax()).text.rangeOr(nameRange());
  return {syntax().group('{').rangeOr(strings).begin, "", " "};
}

Value AsmStatement::operandAt(unsigned index) const {
  if (!constraints[index].takesOperand())
    return {};
  return op->getOperand(llvm::count_if(ArrayRef(constraints).take_front(index),
                                       std::mem_fn(&Constraint::takesOperand)));
}

bool AsmStatement::claimsNoMemory() const {
  return resultType() && !op.getHasSideEffects() &&
         llvm::none_of(constraints, [](const Constraint &each) {
           return each.isIndirect || (each.kind == Constraint::Clobber &&
                                      each.clobberName() == "memory");
         });
}

std::vector<TextEdit> AsmStatement::addSideEffects() const {
  if (!syntax())
    return {};
  return {syntax().isGeneric()
              ? syntax().newAttribute()->of("has_side_effects")
              : TextEdit::insert(nameRange().end, " has_side_effects")};
}

std::vector<TextEdit> AsmStatement::declareMemory() const {
  std::vector<TextEdit> edits = addSideEffects();
  if (Syntax list = constraintSyntax())
    edits.push_back(TextEdit::insert(list.range().end - 1, ",~{memory}"));
  return edits;
}

} // namespace llvmlsp
