// This file reports attribute-dropped for a name that is meant for one of an
// op's own attributes, or for LLVM's. The translator reads no other name of
// such an op.
#include "Base/MlirVersion.h"
#include "Rules/Attribute/Suspect.h"
#include "Syntax/QuotedString.h"
#include "Versions/ChangeTable.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Attributes.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Whether the op would change if the attribute were its own `name`.
bool fitsAs(const SuspectAttribute &suspect, StringRef name) {
  Attribute present = suspect.sibling(name);
  Attribute value = suspect.attribute.getValue();
  auto flags = dyn_cast_if_present<LLVM::FastmathFlagsAttr>(present);
  bool isUnset =
      !present || (flags && flags.getValue() == LLVM::FastmathFlags::none);
  return isUnset && value != present &&
         refusalOf(suspect.op, name, value).empty() && !suspect.entryOf(name);
}

/// Whether `word` starts a name of one word, as `align` does `alignment`.
bool abbreviates(StringRef word, StringRef name) {
  constexpr size_t kShortest = 5;
  return word.size() >= kShortest && name.consume_front(word) &&
         !name.contains('_');
}

/// Such a value as `#llvm.memory_effects<...>` says what it is for, whatever
/// its name, if the op has a place for only that kind.
bool hasPlaceFor(const SuspectAttribute &suspect, StringRef name) {
  return isa<LLVM::LLVMDialect>(suspect.attribute.getValue().getDialect()) &&
         !refusalOf(suspect.op, name, suspect.attribute.getName()).empty();
}

/// Returns advice on an attribute that is the op's own in a newer version.
std::string adviceOnVersion(const SuspectAttribute &suspect) {
  const VersionChange *row =
      changesOfOp(suspect.op->getName().getStringRef())
          .find(VersionChange::Attribute, suspect.attribute.getName());
  return row ? llvm::formatv("; MLIR {0} keeps it, so if the file is for that, "
                             "give --mlir-version={0}",
                             row->version)
                   .str()
             : "";
}

/// Returns the op's attributes that the stated version has and ours lacks. A
/// short one is too near to other words: `hot` is to `host`.
SmallVector<StringRef> newerNames(const SuspectAttribute &suspect) {
  constexpr size_t kShortest = 5;
  MlirVersion version = suspect.context.targets.settings.version();
  SmallVector<StringRef> names;
  for (const VersionChange *row :
       changesOfOp(suspect.op->getName().getStringRef()).rows)
    if (row->kind == VersionChange::Attribute && version.isNewer() &&
        version.allows(row->version) && row->what.size() >= kShortest &&
        row->meaning != VersionChange::Parameter)
      names.push_back(row->what);
  return names;
}

/// Checks the name of one of LLVM's function attributes, for which MLIR has
/// none of its own. Returns false for any other name.
bool checkPassthrough(const SuspectAttribute &suspect) {
  StringAttr name = suspect.attribute.getName();
  auto kind = llvm::Attribute::getAttrKindFromName(name);
  ArrayAttr passed = cast<LLVM::LLVMFuncOp>(suspect.op).getPassthroughAttr();
  if (!llvm::Attribute::isEnumAttrKind(kind) ||
      !llvm::Attribute::canUseAsFnAttr(kind))
    return false;
  if (passed && llvm::is_contained(passed, name))
    return true;
  Finding &finding =
      suspect.report("; list it in 'passthrough'" + adviceOnVersion(suspect));
  Syntax entry = suspect.entryOf(name);
  Syntax list = suspect.context.source.valueOf(suspect.op, "passthrough");
  // LLVM refuses `optnone` without `noinline`.
  if (!entry || kind == llvm::Attribute::OptimizeNone)
    return true;
  std::vector<TextEdit> edits =
      list ? entry.removeEntry()
           : entry.replace("passthrough = [" + quote(name) + "]");
  if (list)
    edits.push_back(list.newElement().of(quote(name)));
  finding.offer("Move it to 'passthrough'", std::move(edits));
  return true;
}

} // namespace

void checkMisnamedAttribute(const SuspectAttribute &suspect) {
  bool isFlagOfFunction = suspect.carrier == AttributeCarrier::Function &&
                          isa<UnitAttr>(suspect.attribute.getValue());
  if (std::string advice = adviceOnVersion(suspect); !advice.empty()) {
    if (!isFlagOfFunction || !checkPassthrough(suspect))
      suspect.report(advice);
    return;
  }

  StringRef word = suspect.nameParts().second;
  SmallVector<StringRef, 64> names;
  for (StringAttr name : suspect.op->getName().getAttributeNames())
    names.push_back(name);
  llvm::append_range(names, newerNames(suspect));

  bool isNearOwnName = false;
  SmallVector<StringRef> guesses =
      namesOneStepFrom(word, names, [&](StringRef name) {
        isNearOwnName = true;
        return fitsAs(suspect, name);
      });
  if (!isNearOwnName)
    for (StringRef name : names)
      if ((abbreviates(word, name) || hasPlaceFor(suspect, name)) &&
          fitsAs(suspect, name))
        guesses.push_back(name);

  if (!guesses.empty())
    suspect.reportWithGuesses(guesses);
  else if (!isNearOwnName && isFlagOfFunction)
    checkPassthrough(suspect);
}

} // namespace llvmlsp
