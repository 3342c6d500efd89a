#pragma once

#include "Asm/Constraints.h"
#include "Parse/Source.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

/// An `llvm.inline_asm` with its strings parsed, and the way to the text of
/// each of its parts, in custom or generic form.
class AsmStatement {
public:
  /// Nothing for another op, or one too broken to be read.
  static std::optional<AsmStatement> of(const Source &source,
                                        mlir::Operation *op);

  const Source &source;
  mutable mlir::LLVM::InlineAsmOp op;
  std::vector<Constraint> constraints;
  std::vector<Placeholder> placeholders;

  StringRef spellingOf(const Constraint &constraint) const {
    return constraint.range.in(op.getConstraints());
  }
  /// The constraints that take an operand, in the operands' order.
  SmallVector<const Constraint *> operandConstraints() const;
  size_t outputCount() const;
  /// How many things `$N` can name: all but the clobbers.
  size_t nameableCount() const;
  /// Null if it has none, or `!llvm.void`.
  mlir::Type resultType() const;
  /// Whether that is nothing, one value or a struct, as `outputs` require.
  bool resultFits(size_t outputs) const;
  /// Whether the constraints, the template and the types agree.
  bool isConsistent() const;
  /// How far the translator expects entries of `operand_attrs` to be moved
  /// along.
  unsigned attrsShift() const { return op->getNumResults() == 0 ? 1 : 0; }

  OpSyntax syntax() const { return source.syntaxOf(op); }
  Range nameRange() const { return source.nameRange(op); }
  // These three look through aliases.
  Syntax templateSyntax() const;
  Syntax constraintSyntax() const;
  Syntax attrsSyntax() const;
  /// The source of a part of either string.
  Range inTemplate(Range part) const {
    return inString(templateSyntax(), part);
  }
  Range inConstraints(Range part) const {
    return inString(constraintSyntax(), part);
  }
  Range operandRange(size_t index) const {
    return source.operandRange(op, index);
  }
  Range resultTypeRange() const;
  /// The operand that `$index` stands for, or null for a result.
  mlir::Value operandAt(unsigned index) const;

  /// Whether LLVM takes it to touch no memory. False also if `asm-dead` says so
  /// already.
  bool claimsNoMemory() const;
  /// These are empty if it has no text.
  std::vector<TextEdit> addSideEffects() const;
  std::vector<TextEdit> declareMemory() const;
  /// The place for `operand_attrs = ...`.
  Insertion newOperandAttrs() const;

private:
  AsmStatement(const Source &source, mlir::LLVM::InlineAsmOp op);

  Range inString(Syntax string, Range part) const;
};

} // namespace llvmlsp
