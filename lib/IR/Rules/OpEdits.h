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

  /// Returns an unused name, such as `%stem` or `%stem2`.
  std::string take(StringRef stem);

private:
  const Source &source;
  mlir::Operation *function;
  llvm::StringSet<> taken;
};

/// These put `line` beside the op, with the op's indentation and kind of line
/// break.
TextEdit insertBefore(const Source &source, mlir::Operation *op,
                      const Twine &line);
TextEdit insertAfter(const Source &source, mlir::Operation *op,
                     const Twine &line);
/// Removes the op, and its line if that holds nothing else.
TextEdit removeOp(const Source &source, mlir::Operation *op);
/// Removes `op`, and puts `text` before `place`, with the comment of its line.
std::vector<TextEdit> moveBefore(const Source &source, mlir::Operation *op,
                                 mlir::Operation *place, const Twine &text);

/// Makes a call pass the result of `conversion`, which has `type`, in place of
/// an argument. Returns no edits if the argument's text is not found.
std::vector<TextEdit> convertArgument(const Source &source,
                                      mlir::OpOperand &argument,
                                      StringRef conversion, mlir::Type type,
                                      FreshNames &names);

} // namespace llvmlsp
