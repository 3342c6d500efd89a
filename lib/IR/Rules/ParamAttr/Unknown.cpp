// This file reports param-attr-unknown: a name that translation drops.

#include "Base/Spelling.h"
#include "Rules/ParamAttr/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr llvm::StringLiteral kPrefix = "llvm.";

bool fits(const Parameter &parameter, const KnownAttr &known, Attribute value) {
  return !misplacement(parameter, known) &&
         !valueFault(parameter, known, value) && hasRoomFor(parameter, known);
}

/// Returns the attribute that has this name apart from its prefix, or that has
/// it elsewhere.
const KnownAttr *knownAs(StringRef bareName) {
  for (const KnownAttr &known : knownAttrs())
    if (known.name.drop_front(kPrefix.size()) == bareName ||
        (!known.synonym.empty() && bareName.equals_insensitive(known.synonym)))
      return &known;
  return nullptr;
}

/// Returns the names, with their prefix, that `bareName` may stand for.
SmallVector<StringRef> guessNames(const Parameter &parameter,
                                  StringRef bareName, Attribute value) {
  if (const KnownAttr *known = knownAs(bareName))
    return {known->name};
  // `writable` is not a typo of `writeonly`.
  if (llvm::Attribute::isExistingAttribute(bareName))
    return {};
  SmallVector<StringRef, 32> names;
  for (const KnownAttr &known : knownAttrs())
    names.push_back(known.name.drop_front(kPrefix.size()));
  // Three edits would turn `writenone` into `writeonly`.
  auto isGuess = [&](StringRef name) {
    return stepsBetween(bareName, name) <= 2 &&
           fits(parameter, *knownAs(name), value);
  };
  return llvm::map_to_vector(
      nearestNames(bareName, names, isGuess),
      [](StringRef name) { return knownAs(name)->name; });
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
  SmallVector<StringRef> guesses =
      guessNames(parameter, bareName, attr.getValue());

  std::string message = "translation drops '" + name.str() + "'";
  if (!guesses.empty())
    message += didYouMean(guesses);
  else if (llvm::Attribute::isExistingAttribute(bareName))
    message += ": LLVM has it, but MLIR does not pass it on from a parameter";
  else
    message += ", which is not an LLVM attribute";

  AttributeText text = textOf(context.source, parameter, name);
  Finding &finding = context.report(Code::ParamAttrUnknown, text.name, message);
  for (StringRef guess : guesses)
    if (!text.removal.empty() &&
        fits(parameter, *findKnownAttr(guess), attr.getValue()))
      finding.offer("Change to " + guess, {{text.name, guess.str()}});
  if (finding.fixes.empty())
    offerRemoval(finding, name, text);
}

} // namespace llvmlsp
