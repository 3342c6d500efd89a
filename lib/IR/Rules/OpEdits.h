// Edits that add, move and remove whole ops.
#pragma once

#include "Parse/Source.h"

#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

/// Gives names for new values of one function.
class FreshNames {
public:
  FreshNames(const Source &source, mlir::Operation *function)
      : source(source), function(function) {}

  /// Such as `%stem` or `%stem2`.
  std::string take(StringRef stem);

private:
  const Source &source;
  mlir::Operation *function;
  llvm::StringSet<> taken;
};

/// These put `line` beside the op, with its indentation and its kind of line
/// break.
TextEdit insertBefore(const Source &source, mlir::Operation *op,
                      const Twine &line);
TextEdit insertAfter(const Source &source, mlir::Operation *op,
                     const Twine &line);
/// With its line, if that holds nothing else.
TextEdit removeOp(const Source &source, mlir::Operation *op);
/// Removes `op`, and puts `text` before `place`, with the comment of its line.
std::vector<TextEdit> moveBefore(const Source &source, mlir::Operation *op,
                                 mlir::Operation *place, const Twine &text);

/// Has a call pass `conversion` of an argument, which is of `type`. Empty if
/// its text is not found.
std::vector<TextEdit> convertArgument(const Source &source,
                                      mlir::OpOperand &argument,
                                      StringRef conversion, mlir::Type type,
                                      FreshNames &names);

} // namespace llvmlsp
