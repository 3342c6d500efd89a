#include "lib/Rules/Feature/Claims.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

using namespace mlir;

namespace {

using Claims = SmallVector<TargetClaim, 4>;

void add(Claims &claims, TargetClaim::Kind kind, TargetClaim::Form form,
         StringRef key, Attribute value) {
  TargetClaim claim = {kind, form, key, {}};
  auto string = dyn_cast_if_present<StringAttr>(value);
  auto list = dyn_cast_if_present<LLVM::TargetFeaturesAttr>(value);
  if (kind != TargetClaim::Features && string && !string.empty())
    claim.values = {string.getValue()};
  else if (kind == TargetClaim::Features && form == TargetClaim::Passthrough &&
           string)
    string.getValue().split(claim.values, ',');
  else if (kind == TargetClaim::Features && list)
    llvm::append_range(claim.values, list.getFeatures());
  else
    return;
  claims.push_back(std::move(claim));
}

Claims claimsOfModule(Operation *op) {
  Claims claims;
  if (auto target = op->getAttrOfType<LLVM::TargetAttr>("llvm.target")) {
    add(claims, TargetClaim::Triple, TargetClaim::TargetField, "triple",
        target.getTriple());
    add(claims, TargetClaim::Cpu, TargetClaim::TargetField, "chip",
        target.getChip());
    add(claims, TargetClaim::Features, TargetClaim::TargetField, "features",
        target.getFeatures());
  }
  add(claims, TargetClaim::Triple, TargetClaim::Attribute, "llvm.target_triple",
      op->getAttr("llvm.target_triple"));
  return claims;
}

Claims claimsOfFunction(Operation *op) {
  Claims claims;
  auto addAttribute = [&](TargetClaim::Kind kind, StringRef key) {
    add(claims, kind, TargetClaim::Attribute, key, op->getAttr(key));
  };
  auto addPassthrough = [&](TargetClaim::Kind kind, StringRef key) {
    if (auto passthrough = op->getAttrOfType<ArrayAttr>("passthrough"))
      for (Attribute each : passthrough)
        if (auto pair = dyn_cast<ArrayAttr>(each); pair && pair.size() == 2)
          if (auto name = dyn_cast<StringAttr>(pair[0]); name && name == key)
            add(claims, kind, TargetClaim::Passthrough, key, pair[1]);
  };
  addPassthrough(TargetClaim::Cpu, "target-cpu");
  addAttribute(TargetClaim::Cpu, "target_cpu");
  addPassthrough(TargetClaim::TuneCpu, "tune-cpu");
  addAttribute(TargetClaim::TuneCpu, "tune_cpu");
  addAttribute(TargetClaim::Features, "target_features");
  addPassthrough(TargetClaim::Features, "target-features");
  return claims;
}

} // namespace

Syntax TargetClaim::syntaxIn(const ParsedSlice &parsed, Operation *op) const {
  auto valueOf = [&](Syntax within, StringRef name) {
    return parsed.resolved(within.entry(name).value());
  };
  Syntax syntax = parsed.syntaxOf(op);
  if (form == Passthrough) {
    for (Syntax element : valueOf(syntax, "passthrough").elements()) {
      Syntax pair = parsed.resolved(element);
      Syntax name = parsed.resolved(pair.element(0));
      Syntax value = parsed.resolved(pair.element(1));
      if (name && value && name.tokens().front().text.trim('"') == key)
        return value;
    }
    return {};
  }

  Syntax value = valueOf(
      form == TargetField ? valueOf(syntax, "llvm.target") : syntax, key);
  if (kind != Features)
    return value;
  return Syntax(value.tokens().drop_until(
                    [](const Token &token) { return token.is('['); }))
      .group('[');
}

SmallVector<TargetClaim, 4> claimsOf(Operation *op) {
  if (op->getNumRegions() != 1)
    return {};
  if (isa<FunctionOpInterface>(op))
    return claimsOfFunction(op);
  return op->hasTrait<OpTrait::SymbolTable>() ? claimsOfModule(op) : Claims();
}

const TargetClaim *claimInForce(ArrayRef<TargetClaim> claims,
                                TargetClaim::Kind kind) {
  for (const TargetClaim &claim : llvm::reverse(claims))
    if (claim.kind == kind)
      return &claim;
  return nullptr;
}

ModuleTarget targetOfFunction(Operation *function, const Settings &settings) {
  ModuleTarget target = targetOf(function, settings);
  Claims claims = claimsOf(function);
  if (const TargetClaim *cpu = claimInForce(claims, TargetClaim::Cpu))
    target.cpu = cpu->values.front();
  if (const TargetClaim *features = claimInForce(claims, TargetClaim::Features))
    for (StringRef flag : features->values)
      if (!flag.empty())
        target.features += ((target.features.empty() ? "" : ",") + flag).str();
  return target;
}

} // namespace llvmlsp
