#pragma once

#include "lib/Parse/ParsedSlice.h"
#include "lib/Rules/Asm/AsmText.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

/// An `llvm.inline_asm` with its strings parsed, and the way to the text of
/// each of its parts, in custom or generic form. Only the latter touches
/// tokens.
class AsmStatement {
public:
  /// Nothing for another op, or one too broken to be read.
  static std::optional<AsmStatement> of(const ParsedSlice &parsed,
                                        mlir::Operation *op);

  const ParsedSlice &parsed;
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

  bool isGeneric() const;
  Range nameRange() const { return parsed.nameRange(op); }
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
  Range operandRange(size_t index) const;
  Range resultTypeRange() const;
  /// Adds `name` or `name = value` just before the strings.
  TextEdit insertAttribute(const Twine &entry) const;

private:
  AsmStatement(const ParsedSlice &parsed, mlir::LLVM::InlineAsmOp op);
  Syntax stringSyntax(StringRef key, ptrdiff_t fromComma) const;
  Range inString(Syntax string, Range part) const;
};

} // namespace llvmlsp
