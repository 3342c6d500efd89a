// param-attr-unknown: a name that translation drops.

#include "Base/Spelling.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr llvm::StringLiteral kPrefix = "llvm.";

const KnownAttr *nearestKnown(StringRef bareName) {
  SmallVector<StringRef, 32> names;
  for (const KnownAttr &known : knownAttrs()) {
    if (!known.synonym.empty() && bareName.equals_insensitive(known.synonym))
      return &known;
    names.push_back(known.name.drop_front(kPrefix.size()));
  }
  // `writable` is no slip for `writeonly`.
  if (!llvm::is_contained(names, bareName) &&
      llvm::Attribute::isExistingAttribute(bareName))
    return nullptr;
  std::optional<StringRef> nearest = nearestName(bareName, names);
  return nearest ? findKnownAttr((kPrefix + *nearest).str()) : nullptr;
}

bool fits(const Parameter &parameter, const KnownAttr &known, Attribute value) {
  return !misplacement(parameter, known) &&
         !valueFault(parameter, known, value) && hasRoomFor(parameter, known);
}

bool isMeantForLlvm(const Parameter &parameter, StringRef name) {
  // MLIR's own GPU lowering leaves this one for later passes.
  if (name == "llvm.workgroup_attribution")
    return false;
  // On a function, the verifier refuses a name that has no dialect.
  return name.starts_with(kPrefix) ||
         (!isa<FunctionOpInterface>(parameter.op) &&
          findKnownAttr((kPrefix + name).str()));
}

} // namespace

void checkAttrName(RuleContext &context, const Parameter &parameter,
                   NamedAttribute attr) {
  StringRef name = attr.getName();
  if (!context.isSubject || !isMeantForLlvm(parameter, name))
    return;
  StringRef bareName = name;
  bareName.consume_front(kPrefix);
  const KnownAttr *meant = nearestKnown(bareName);

  std::string message = "translation drops '" + name.str() + "'";
  if (meant)
    message += "; did you mean '" + meant->name.str() + "'?";
  else if (llvm::Attribute::isExistingAttribute(bareName))
    message += ": LLVM has it, but MLIR does not pass it on from a parameter";
  else
    message += ", which is no attribute of LLVM's";

  AttributeText text = textOf(context.source, parameter, name);
  Finding &finding = context.report(Code::ParamAttrUnknown, text.name, message);
  if (meant && !text.removal.empty() &&
      fits(parameter, *meant, attr.getValue()))
    finding.offer("Change to " + meant->name, {{text.name, meant->name.str()}});
  else
    offerRemoval(finding, name, text);
}

} // namespace llvmlsp
