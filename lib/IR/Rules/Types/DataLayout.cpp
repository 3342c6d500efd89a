#include "Rules/Backend/Isolate.h"
#include "Rules/Memo.h"
#include "Rules/Rule.h"
#include "Syntax/QuotedString.h"
#include "Translate/Prepare.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

constexpr StringRef kLayoutKey = "llvm.data_layout";

/// For the translator, the string takes precedence over `dlti.dl_spec`.
void offerNative(Finding &finding, const Source &source, Operation *module,
                 const ModuleFacts &facts) {
  std::string layout = quote(facts.native->getStringRepresentation());
  std::string title = "Use the data layout of " + facts.triple.str();
  if (Syntax written = source.valueOf(module, kLayoutKey))
    finding.offer(title, written.replace(layout));
  else if (std::optional<Insertion> slot =
               source.syntaxOf(module).newDiscardableAttribute())
    finding.offer(title, {slot->of(kLayoutKey + " = " + layout)});
}

/// Returns an empty string if the two layouts agree in everything that all ABIs
/// of a target have in common.
std::string contradiction(const llvm::DataLayout &written,
                          const llvm::DataLayout &native, bool isComplete) {
  auto differs = [](StringRef what, uint64_t one,
                    uint64_t other) -> std::string {
    return one == other ? ""
                        : llvm::formatv("{0} is {1}, where the target has {2}",
                                        what, one, other)
                              .str();
  };
  if (written.isBigEndian() != native.isBigEndian())
    return written.isBigEndian() ? "it is big-endian, and the target is not"
                                 : "it is little-endian, and the target is not";
  for (const std::string &difference :
       {differs("the width of a pointer", written.getPointerSizeInBits(),
                native.getPointerSizeInBits()),
        isComplete ? differs("the alignment of 'i64'",
                             written.getABIIntegerTypeAlignment(64).value(),
                             native.getABIIntegerTypeAlignment(64).value())
                   : "",
        isComplete
            ? differs("the address space of the stack",
                      written.getAllocaAddrSpace(), native.getAllocaAddrSpace())
            : ""})
    if (!difference.empty())
      return difference;
  return "";
}

void checkWritten(RuleContext &context, Operation *module) {
  const ModuleFacts &facts = context.memo.factsAround(module, context.targets);
  if (!facts.written || !facts.native ||
      context.targets.of(module).origin != Target::FromModule)
    return;
  // A list of entries need not have them all. What it lacks is found where it
  // matters.
  bool isString = module->hasAttr(kLayoutKey);
  std::string difference =
      contradiction(*facts.written, *facts.native, isString);
  if (difference.empty())
    return;
  Syntax written = context.source.syntaxOf(module).attribute(
      isString ? kLayoutKey : "dlti.dl_spec");
  offerNative(
      context.report(
          Code::DataLayout, written.takeFront(),
          llvm::formatv(
              "this data layout is not that of {0}: {1}. The optimiser goes by "
              "it, and the backend by its own; give the target's",
              facts.triple.str(), difference)),
      context.source, module, facts);
}

/// The translator folds a GEP of constants into a number of bytes.
void checkFolded(RuleContext &context, LLVM::GEPOp gep) {
  if (!isConstant(gep))
    return;
  ModuleFacts &facts = context.memo.factsAround(gep, context.targets);
  if (!facts.native ||
      (facts.written &&
       !contradiction(*facts.written, *facts.native,
                      enclosingModule(gep)->hasAttr(kLayoutKey))
            .empty()))
    return;
  std::optional<int64_t> folded = facts.translatorLayout.offsetOf(gep),
                         real = facts.layout.offsetOf(gep);
  if (folded && real && folded != real)
    offerNative(
        context.report(
            Code::DataLayout, context.source.nameRange(gep),
            llvm::formatv(
                "translation folds this to {0} bytes, by {1} data layout, but "
                "{2} has it at {3}; give the module the target's layout",
                *folded, facts.written ? "the module's" : "LLVM's default",
                facts.triple.str(), *real)),
        context.source, enclosingModule(gep), facts);
}

} // namespace

void checkDataLayout(RuleContext &context, Operation *op) {
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    checkFolded(context, gep);
  else if (op->getNumRegions() == 1 && enclosingModule(op) == op)
    checkWritten(context, op);
}

} // namespace llvmlsp
