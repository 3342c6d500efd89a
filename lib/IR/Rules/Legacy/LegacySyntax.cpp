// This file reports legacy-syntax. Its findings have no fixes: an op may need a
// type from an item whose own rewrite erases it, so a chunk is only ever
// rewritten whole.
#include "Parse/Errors.h"
#include "Rules/Legacy/Legacy.h"
#include "Rules/Rule.h"
#include "Versions/Intrinsics.h"
#include "Versions/Upgrade.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace llvmlsp {

using namespace mlir;

namespace {

bool areOnOneLine(StringRef text, Offset first, Offset second) {
  return text.slice(first, second).find_first_of("\r\n") == StringRef::npos;
}

/// Returns one rewrite for each line: an obstacle, or else the first.
std::vector<Rewrite> oneForEachLine(StringRef text,
                                    std::vector<Rewrite> rewrites) {
  std::vector<Rewrite> chosen;
  Offset previous = 0;
  for (Rewrite &rewrite : rewrites) {
    Offset begin = rewrite.range.begin;
    if (!areOnOneLine(text, std::exchange(previous, begin), begin) ||
        chosen.empty())
      chosen.push_back(std::move(rewrite));
    else if (rewrite.isObstacle())
      chosen.back() = std::move(rewrite);
  }
  return chosen;
}

// The forms below parse but do not verify, so each is repaired too.

bool addBundleSizes(Operation *op) {
  if (auto assume = dyn_cast<LLVM::AssumeOp>(op);
      assume && op->getNumOperands() == 1 && !assume.getOpBundleSizesAttr()) {
    assume.setOpBundleSizes({});
    return true;
  }
  auto call = dyn_cast<LLVM::CallOp>(op);
  if (!call || call.getOpBundleSizesAttr())
    return false;
  call.setOpBundleSizes({});
  call.getProperties().setOperandSegmentSizes(
      {static_cast<int32_t>(op->getNumOperands()), 0});
  return true;
}

bool dropImmediates(Operation *op) {
  std::optional<legacy::Immediates> immediates =
      legacy::immediatesOf(op->getName().getStringRef());
  if (!immediates || op->getAttr(immediates->attributes[0]) ||
      op->getNumOperands() !=
          immediates->operandCount + immediates->attributes.size())
    return false;
  op->eraseOperands(immediates->operandCount, immediates->attributes.size());
  Builder builder(op->getContext());
  for (StringRef name : immediates->attributes)
    op->setAttr(name,
                builder.getIntegerAttr(
                    builder.getIntegerType(immediates->isFlag() ? 1 : 32), 0));
  return true;
}

bool widenLayoutEntries(Operation *op) {
  constexpr StringRef kKey = "dlti.dl_spec";
  auto spec = op->getNumRegions() == 1
                  ? op->getAttrOfType<DataLayoutSpecAttr>(kKey)
                  : nullptr;
  if (!spec)
    return false;
  Builder builder(op->getContext());
  SmallVector<DataLayoutEntryInterface> entries(spec.getEntries());
  bool isChanged = false;
  for (DataLayoutEntryInterface &entry : entries)
    if (auto sizes = dyn_cast<DenseIntElementsAttr>(entry.getValue());
        sizes && isa<Type>(entry.getKey()) &&
        sizes.getElementType().isInteger(32)) {
      entry = DataLayoutEntryAttr::get(
          cast<Type>(entry.getKey()),
          sizes.mapValues(builder.getI64Type(),
                          [](const APInt &size) { return size.zext(64); }));
      isChanged = true;
    }
  if (isChanged)
    op->setAttr(kKey, DataLayoutSpecAttr::get(op->getContext(), entries));
  return isChanged;
}

/// Returns the type that it added, or null.
template <typename Call>
Type addCalleeType(RuleContext &context, Operation *op) {
  auto call = dyn_cast<Call>(op);
  if (!call || !call.getCalleeAttr() || call.getVarCalleeTypeAttr())
    return nullptr;
  auto callee = context.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
      op, call.getCalleeAttr());
  TypeAttr attribute = callee ? callee.getFunctionTypeAttr() : nullptr;
  if (!attribute)
    return nullptr;
  auto type = dyn_cast<LLVM::LLVMFunctionType>(attribute.getValue());
  if (!type || !type.isVarArg())
    return nullptr;
  call.setVarCalleeTypeAttr(attribute);
  return type;
}

} // namespace

void checkOldForms(RuleContext &context, Operation *op) {
  auto report = [&](const Twine &message) {
    context.repaired.insert(op);
    context.report(Code::LegacySyntax, context.source.nameRange(op), message);
  };
  StringRef name = op->getName().getStringRef();
  Type calleeType = isa<LLVM::InvokeOp>(op)
                        ? addCalleeType<LLVM::InvokeOp>(context, op)
                        : addCalleeType<LLVM::CallOp>(context, op);
  if (addBundleSizes(op))
    report(
        "'" + name +
        "' now lists its operand bundles: add 'op_bundle_sizes = array<i32>'");
  else if (calleeType)
    report("a variadic call now names its callee's type: add 'vararg(" +
           printed(calleeType) + ")'");
  else if (widenLayoutEntries(op))
    report("the entries of a data layout are now of 'i64'");
  else if (dropImmediates(op))
    report("the constant operands of '" + name + "' are now attributes");
}

bool explainByAge(Reporter &reporter, const ParseError &error,
                  MlirVersion version) {
  const Slice &slice = reporter.slice;
  std::vector<Rewrite> rewrites = findOutdated(slice.text, version);
  // Another mistake, on a line that is up to date, keeps the parser's message.
  bool isExplained =
      error.offset && llvm::any_of(rewrites, [&](const Rewrite &rewrite) {
        Range touched = rewrite.range;
        for (const TextEdit &edit : rewrite.edits)
          touched.end = std::max(touched.end, edit.range.end);
        return areOnOneLine(slice.text, *error.offset, touched.begin) &&
               areOnOneLine(slice.text, touched.end, *error.offset);
      });

  size_t inHand = reporter.segmentIndex();
  for (const Rewrite &rewrite :
       oneForEachLine(slice.text, std::move(rewrites))) {
    reporter.enter(slice.segmentIndexAt(rewrite.range.begin));
    if (reporter.inSubject())
      reporter.report(Code::LegacySyntax, rewrite.range, rewrite.message);
  }
  reporter.enter(inHand);
  return isExplained;
}

} // namespace llvmlsp
