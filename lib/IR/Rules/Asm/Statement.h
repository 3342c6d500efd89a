#pragma once

#include "Asm/Constraints.h"
#include "Parse/Source.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

/// An `llvm.inline_asm` with its strings parsed, and the source range of each
/// of its parts, in custom or generic form.
class AsmStatement {
public:
  /// Returns nothing for another op, or one too broken to be read.
  static std::optional<AsmStatement> of(const Source &source,
                                        mlir::Operation *op);

  const Source &source;
  mutable mlir::LLVM::InlineAsmOp op;
  std::vector<Constraint> constraints;
  std::vector<Placeholder> placeholders;

  StringRef spellingOf(const Constraint &constraint) const {
    return constraint.range.in(op.getConstraints());
  }
  /// Returns the constraints that take an operand, in the operands' order.
  SmallVector<const Constraint *> operandConstraints() const;
  size_t outputCount() const;
  /// Returns how many constraints `$N` can name: all but the clobbers.
  size_t nameableCount() const;
  /// Returns null if the op has no result, or returns `!llvm.void`.
  mlir::Type resultType() const;
  /// Whether the result is nothing, one value or a struct, as `outputs`
  /// require.
  bool resultFits(size_t outputs) const;
  /// Whether the constraints, the template and the types agree.
  bool isConsistent() const;
  /// Returns by how many places the translator expects the entries of
  /// `operand_attrs` to be shifted.
  unsigned attrsShift() const { return op->getNumResults() == 0 ? 1 : 0; }

  OpSyntax syntax() const { return source.syntaxOf(op); }
  Range nameRange() const { return source.nameRange(op); }
  // These three look through aliases.
  Syntax templateSyntax() const;
  Syntax constraintSyntax() const;
  Syntax attrsSyntax() const;
  /// These return the source range of a part of the template or of the
  /// constraints.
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
  /// Returns the operand that `$index` stands for, or null for a result.
  mlir::Value operandAt(unsigned index) const;

  /// Whether LLVM assumes that the statement accesses no memory. It is false if
  /// `asm-dead` reports the statement already.
  bool claimsNoMemory() const;
  /// These return no edits if the op has no source text.
  std::vector<TextEdit> addSideEffects() const;
  std::vector<TextEdit> declareMemory() const;
  /// Returns where to insert `operand_attrs = ...`.
  Insertion newOperandAttrs() const;

private:
  AsmStatement(const Source &source, mlir::LLVM::InlineAsmOp op);

  Range inString(Syntax string, Range part) const;
};

} // namespace llvmlsp
