#include "Rules/Feature/ClaimSyntax.h"

namespace llvmlsp {

static Syntax passthroughValue(const Source &source, mlir::Operation *op,
                               StringRef key) {
  for (Syntax element : source.valueOf(op, "passthrough").elements()) {
    Syntax pair = source.resolved(element);
    if (source.resolved(pair.element(0)).front().text.trim('"') == key)
      return pair.element(1);
  }
  return {};
}

static Syntax gpuTargets(const Source &source, mlir::Operation *op) {
  OpSyntax syntax = source.syntaxOf(op);
  return syntax.isGeneric() ? source.valueOf(op, "targets") : syntax.group('[');
}

static Syntax writtenValue(const TargetClaim &claim, const Source &source,
                           mlir::Operation *op) {
  switch (claim.form) {
  case TargetClaim::Attribute:
    return source.valueOf(op, claim.key);
  case TargetClaim::Passthrough:
    return passthroughValue(source, op, claim.key);
  case TargetClaim::TargetField:
    return source.valueOf(op, "llvm.target").parameter(claim.key);
  case TargetClaim::GpuTarget:
    return source.resolved(gpuTargets(source, op).element(claim.index))
        .parameter(claim.key);
  }
  llvm_unreachable("every form is handled");
}

Syntax syntaxOf(const TargetClaim &claim, const Source &source,
                mlir::Operation *op) {
  Syntax value = source.resolved(writtenValue(claim, source, op));
  // A list stands inside the brackets of its attribute.
  while (value && !value.front().is(Token::String) && !value.front().is('['))
    value = value.dropFront();
  return value ? value.tree->term(value.begin) : value;
}

} // namespace llvmlsp
