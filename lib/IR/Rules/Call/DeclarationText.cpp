#include "Rules/Call/DeclarationText.h"

#include "Rules/ParamAttr/Text.h"

namespace llvmlsp {

Range symbolRange(const Source &source, mlir::Operation *op) {
  return source.syntaxOf(op).symbol().rangeOr(source.nameRange(op));
}

Syntax declaredResult(const Source &source, mlir::Operation *function) {
  return source.syntaxOf(function)
      .rest()
      .after("->")
      .before("attributes")
      .before("loc");
}

Range declaredRange(const Source &source, mlir::Operation *function,
                    bool isResult, unsigned index) {
  Syntax written;
  if (!source.syntaxOf(function).isGeneric())
    written =
        isResult
            ? declaredResult(source, function)
            : textOf(source, {function, isResult, index, {}, {}}).declaration;
  return written.rangeOr(symbolRange(source, function));
}

} // namespace llvmlsp
