#include "lib/Rules/Backend/Sites.h"

#include "lib/Rules/Feature/Claims.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

Snippet snippetOf(const ParsedSlice &parsed, Syntax syntax) {
  return syntax ? Snippet{syntax.range().begin,
                          syntax.range().in(parsed.text()).str()}
                : Snippet();
}

std::optional<AttributeSlot> attributeSlotOf(const ParsedSlice &parsed,
                                             Operation *op) {
  Syntax syntax = parsed.syntaxOf(op);
  if (parsed.nameRange(op).in(parsed.text()).starts_with("\"")) {
    // Other ops hold the target's attributes in a dictionary after their body.
    Syntax name = syntax.entry("sym_name");
    if (!name || !isa<LLVM::LLVMFuncOp>(op))
      return std::nullopt;
    return AttributeSlot{name.range().end, ", ", ""};
  }

  Syntax first = syntax.group('{');
  if (!first)
    return std::nullopt;
  if (!syntax.group('{', 1))
    return AttributeSlot{first.range().begin, "attributes {", "} "};
  SmallVector<Syntax, 4> entries = first.elements();
  if (entries.empty())
    return AttributeSlot{first.range().begin + 1, "", ""};
  return AttributeSlot{entries.back().range().end, ", ", ""};
}

TargetSite targetSiteOf(const ParsedSlice &parsed, Operation *function) {
  // A GPU module is compiled for its own targets, whatever its functions say.
  if (!isa<ModuleOp>(function->getParentOp()))
    return {};
  SmallVector<TargetClaim, 4> claims = claimsOf(function);
  auto written = [&](TargetClaim::Kind kind) {
    const TargetClaim *claim = claimInForce(claims, kind);
    return claim ? snippetOf(parsed, claim->syntaxIn(parsed, function))
                 : Snippet();
  };
  return {parsed.nameRange(function), written(TargetClaim::Features),
          written(TargetClaim::Cpu), attributeSlotOf(parsed, function)};
}

} // namespace llvmlsp
