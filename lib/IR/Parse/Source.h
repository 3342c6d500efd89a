#pragma once

#include "Syntax/OpSyntax.h"

#include "mlir/IR/Operation.h"

namespace llvmlsp {

/// Where ops are written, which is all that rules know of text. Inside a
/// compiler there is none: then every search for it comes back empty, and a
/// range only stands for an op.
class Source {
public:
  virtual ~Source() = default;

  /// False for an op that the parser or we made up. The ranges of such an op
  /// are those of the nearest written one around it.
  virtual bool isWritten(mlir::Operation *op) const = 0;
  virtual Range nameRange(mlir::Operation *op) const = 0;
  /// From its results to its end.
  virtual Range fullRange(mlir::Operation *op) const = 0;

  virtual StringRef text() const { return ""; }
  /// Without the ops in its regions.
  virtual OpSyntax syntaxOf(mlir::Operation *op) const { return {}; }
  /// If `syntax` is just an alias's name, that alias's value; else `syntax`.
  virtual Syntax resolved(Syntax syntax) const { return syntax; }
  virtual std::optional<Range>
  argumentRange(mlir::BlockArgument argument) const {
    return std::nullopt;
  }

  /// The value of one of the op's own attributes, through any aliases.
  Syntax valueOf(mlir::Operation *op, StringRef attribute) const {
    return resolved(syntaxOf(op).attribute(attribute).value());
  }
  /// Falls back on the op's name.
  Range operandRange(mlir::Operation *op, size_t index) const {
    SmallVector<Syntax, 4> operands = syntaxOf(op).operands();
    return index < operands.size() ? operands[index].range() : nameRange(op);
  }
};

} // namespace llvmlsp
