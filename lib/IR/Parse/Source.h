#pragma once

#include "Syntax/OpSyntax.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// The source text of ops, which is the rules' only access to text. Inside a
/// compiler there is no text: then every search returns empty syntax, and a
/// range merely identifies an op.
class Source {
public:
  virtual ~Source() = default;

  /// Returns false for an op that the parser or we made up. The ranges of such
  /// an op are those of the nearest written one around it.
  virtual bool isWritten(mlir::Operation *op) const = 0;
  virtual Range nameRange(mlir::Operation *op) const = 0;
  /// Returns the op's range from its results to its end.
  virtual Range fullRange(mlir::Operation *op) const = 0;

  virtual StringRef text() const { return ""; }
  /// Returns the op's syntax, without the ops in its regions.
  virtual OpSyntax syntaxOf(mlir::Operation *op) const { return {}; }
  /// If `syntax` is just an alias's name, returns that alias's value. Otherwise
  /// returns `syntax`.
  virtual Syntax resolved(Syntax syntax) const { return syntax; }
  virtual std::optional<Range>
  argumentRange(mlir::BlockArgument argument) const {
    return std::nullopt;
  }

  /// Returns the value of one of the op's own attributes, through any aliases.
  Syntax valueOf(mlir::Operation *op, StringRef attribute) const {
    return resolved(syntaxOf(op).attribute(attribute).value());
  }
  /// Returns the range of an operand or, if that is not found, of the op's
  /// name.
  Range operandRange(mlir::Operation *op, size_t index) const {
    SmallVector<Syntax, 4> operands = syntaxOf(op).operands();
    return index < operands.size() ? operands[index].range() : nameRange(op);
  }
};

} // namespace llvmlsp
