// legacy-syntax. Its findings have no fixes: an op may need a type from an item
// whose own rewrite erases it, so a chunk is only ever rewritten whole.
#include "lib/Legacy/Intrinsics.h"
#include "lib/Legacy/Rewrite.h"
#include "lib/Parse/Errors.h"
#include "lib/Rules/Rule.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

namespace llvmlsp {

using namespace mlir;

namespace {

bool areOnOneLine(StringRef text, Offset first, Offset second) {
  return text.slice(first, second).find_first_of("\r\n") == StringRef::npos;
}

/// One for each line: an obstacle, or else the first.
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

bool explainParseError(Reporter &reporter, const ParseError &error) {
  const Slice &slice = reporter.slice;
  std::vector<Rewrite> rewrites = findRewrites(slice.text);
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

// The forms below parse but do not verify, so each is repaired too.

void reportRepair(RuleContext &context, Operation *op, const Twine &message) {
  if (context.repaired.insert(op).second)
    context.report(Code::LegacySyntax, context.parsed.nameRange(op), message);
}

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

LLVM::LLVMFunctionType variadicTypeOf(Operation &op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (!function || !function.getSymNameAttr() ||
      !function.getFunctionTypeAttr())
    return nullptr;
  auto type = dyn_cast<LLVM::LLVMFunctionType>(
      function.getFunctionTypeAttr().getValue());
  return type && type.isVarArg() ? type : nullptr;
}

/// Starts from the first variadic function of a module, since most have none
/// and looking up every callee would cost them too.
void addCalleeTypes(RuleContext &context, Operation *first) {
  DenseMap<Attribute, LLVM::LLVMFunctionType> types;
  for (Operation *op = first; op; op = op->getNextNode())
    if (LLVM::LLVMFunctionType type = variadicTypeOf(*op))
      types[FlatSymbolRefAttr::get(SymbolTable::getSymbolName(op))] = type;

  auto visit = [&](auto call) {
    LLVM::LLVMFunctionType type = types.lookup(call.getCalleeAttr());
    if (!type || call.getVarCalleeTypeAttr() ||
        SymbolTable::getNearestSymbolTable(call) != first->getParentOp())
      return;
    call.setVarCalleeType(type);
    context.reporter.enter(context.parsed.slice.segmentIndexAt(
        context.parsed.nameRange(call).begin));
    reportRepair(context, call,
                 "a variadic call now names its callee's type: add 'vararg(" +
                     printed(type) + ")'");
  };
  size_t inHand = context.reporter.segmentIndex();
  first->getBlock()->walk([&](Operation *op) {
    TypeSwitch<Operation *>(op).Case<LLVM::CallOp, LLVM::InvokeOp>(visit);
  });
  context.reporter.enter(inHand);
}

bool isFirstVariadicFunction(Operation *op) {
  if (!variadicTypeOf(*op))
    return false;
  do
    op = op->getPrevNode();
  while (op && !variadicTypeOf(*op));
  return !op;
}

void checkUnverified(RuleContext &context, Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (isFirstVariadicFunction(op))
    addCalleeTypes(context, op);
  else if (addBundleSizes(op))
    reportRepair(context, op,
                 "'" + name +
                     "' now lists its operand bundles: add 'op_bundle_sizes = "
                     "array<i32>'");
  else if (dropImmediates(op))
    reportRepair(context, op,
                 "the constant operands of '" + name + "' are now attributes");
}

} // namespace

const RuleFamily kLegacyRules = {.explainParseError = explainParseError,
                                 .checkUnverified = checkUnverified};

} // namespace llvmlsp
