// This file reports attribute-dropped for the attributes that a dialect's
// translation reads.
#include "Base/Spelling.h"
#include "Parse/Errors.h"
#include "Rules/Attribute/Suspect.h"
#include "Target/DialectAttributes.h"

#include "mlir/IR/Builders.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Whether the attribute would verify and be translated as `name = value`.
bool isKeptAs(const SuspectAttribute &suspect, StringRef name,
              Attribute value) {
  MLIRContext *context = suspect.op->getContext();
  Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
  NamedAttribute attribute(name, value);
  ErrorCollector collector(context);
  return !suspect.sibling(name) &&
         succeeded(
             suspect.carrier == AttributeCarrier::Argument
                 ? dialect->verifyRegionArgAttribute(
                       suspect.op, 0, suspect.argument, attribute)
                 : dialect->verifyOperationAttribute(suspect.op, attribute)) &&
         tryAttribute(suspect.context, suspect.carrier, attribute) ==
             AttributeOutcome::Kept;
}

/// NVVM's launch bounds are arrays, where LLVM's annotations had a number for
/// each axis, such as `maxntidx`. Returns false if this is not such a number.
bool reportAxis(const SuspectAttribute &suspect) {
  constexpr StringRef kAxes = "xyz";
  StringRef stem = suspect.attribute.getName().getValue().drop_back();
  StringRef name = stem.rtrim('_');
  if (!kAxes.contains(suspect.attribute.getName().getValue().back()) ||
      !llvm::is_contained(gpuAttributeNames(), name))
    return false;

  SmallVector<int32_t, 3> sizes;
  SmallVector<Syntax, 3> entries;
  for (auto [index, axis] : llvm::enumerate(kAxes)) {
    std::string axisName = stem.str() + axis;
    Attribute value = suspect.sibling(axisName);
    if (!value)
      continue;
    auto size = dyn_cast<IntegerAttr>(value);
    if (!size || !size.getValue().isSignedIntN(32))
      return false;
    sizes.resize(index, 1);
    sizes.push_back(static_cast<int32_t>(size.getValue().getSExtValue()));
    entries.push_back(suspect.entryOf(axisName));
  }
  Attribute array = DenseI32ArrayAttr::get(suspect.op->getContext(), sizes);
  if (!isKeptAs(suspect, name, array))
    return false;

  std::string entry = (name + " = " + printed(array)).str();
  Finding &finding = suspect.report("; write '" + entry + "'");
  if (llvm::any_of(entries, std::logical_not()))
    return true;
  // The last one stays, so that each of the others has a comma to take along.
  std::ranges::sort(entries, {}, &Syntax::begin);
  std::vector<TextEdit> edits = entries.pop_back_val().replace(entry);
  for (Syntax other : entries)
    edits.push_back(TextEdit::remove(
        {other.range().begin, (*other.tree)[other.end + 1].offset}));
  finding.offer("Change to '" + entry + "'", std::move(edits));
  return true;
}

void checkOnModule(const SuspectAttribute &suspect) {
  auto [dialect, word] = suspect.nameParts();
  Attribute value = suspect.attribute.getValue();
  // The translator crashes on a triple that is not a string.
  if (dialect != "llvm" || !isa<StringAttr>(value) ||
      llvm::is_contained(moduleAttributeNames(), suspect.attribute.getName()))
    return;
  auto fits = [&](StringRef name) { return isKeptAs(suspect, name, value); };
  SmallVector<StringRef> guesses =
      namesOneStepFrom(word, moduleAttributeNames(), fits);
  // `llvm.triple` lacks a whole word.
  for (StringRef name : moduleAttributeNames())
    if (name.rsplit('_').second == word && fits(name))
      guesses.push_back(name);
  if (!guesses.empty())
    suspect.reportWithGuesses(guesses);
}

} // namespace

void checkDialectAttribute(const SuspectAttribute &suspect) {
  if (suspect.carrier == AttributeCarrier::Module)
    return checkOnModule(suspect);
  auto [written, word] = suspect.nameParts();
  for (StringRef dialect : {"nvvm", "rocdl"}) {
    bool isExact = written == dialect;
    if (stepsBetween(written, dialect) > 1 ||
        (isExact &&
         tryAttribute(suspect.context, suspect.carrier, suspect.attribute) !=
             AttributeOutcome::Dropped))
      continue;
    if (isExact && reportAxis(suspect))
      return;
    SmallVector<StringRef> names;
    for (StringRef name : gpuAttributeNames())
      // With a typo in the dialect, the rest must be right.
      if (auto [owner, rest] = name.split('.');
          owner == dialect && (isExact || rest == word))
        names.push_back(name);
    SmallVector<StringRef> guesses =
        namesOneStepFrom(word, names, [&](StringRef name) {
          return isKeptAs(suspect, name, suspect.attribute.getValue());
        });
    if (isExact || !guesses.empty())
      return suspect.reportWithGuesses(guesses);
  }
}

} // namespace llvmlsp
