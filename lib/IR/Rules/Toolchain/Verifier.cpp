#include "mlir/IR/Verifier.h"

#include "Messages/Progress.h"
#include "Parse/Errors.h"
#include "Parse/Stubs.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Rules/Toolchain/UnverifiableOps.h"

#include "mlir/IR/SymbolTable.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// An `ifunc` without its resolver, for example, crashes the verifier.
bool lacksQuarantinedSymbol(const ParsedSlice &parsed) {
  return llvm::any_of(parsed.itemOps(), [&](const ParsedSlice::ItemOp &item) {
    return namesQuarantinedSymbol(parsed.slice, item.op);
  });
}

/// The parser lets a function's body define a value that an op above it lacks.
bool contextBorrowsValues(const ParsedSlice &parsed) {
  return llvm::any_of(parsed.itemOps(), [&](const ParsedSlice::ItemOp &item) {
    return parsed.segmentOf(item).role == Segment::Symbol &&
           llvm::any_of(item.op->getOperands(), [&](Value operand) {
             return !operand.getParentRegion()->isAncestor(
                 item.op->getParentRegion());
           });
  });
}

bool isContextValid(const ParsedSlice &parsed) {
  ErrorCollector ignored(parsed.context());
  return llvm::all_of(parsed.itemOps(), [&](const ParsedSlice::ItemOp &item) {
    return parsed.segmentOf(item).role != Segment::Symbol ||
           succeeded(verify(item.op));
  });
}

/// MLIR's verifier stops at a function's first fault; asking op by op finds
/// them all. Locations stay as written, since some checks are about them.
bool reportEachInvalidOp(SliceContext &context) {
  const ParsedSlice &parsed = context.parsed;
  SymbolTableCollection symbols;
  bool found = false;
  auto check = [&](Operation *op) {
    ErrorCollector collector(parsed.context());
    if (succeeded(verifyAlone(op, symbols)) || collector.errors.empty())
      return WalkResult::advance();
    found = true;
    if (namesQuarantinedSymbol(parsed.slice, op)) {
      context.reporter.markBlocked();
      return WalkResult::skip();
    }
    failWith(context, Code::Verifier, collector.errors.front(), op);
    return WalkResult::skip();
  };
  for (const ParsedSlice::ItemOp &item : parsed.itemOps())
    if (parsed.segmentOf(item).role == Segment::Subject &&
        !item.op->hasTrait<OpTrait::SymbolTable>())
      item.op->walk<WalkOrder::PreOrder>(check);
  return found;
}

} // namespace

bool runVerifier(SliceContext &context) {
  currentProgress = {Progress::Verifying};
  const ParsedSlice &parsed = context.parsed;
  if (lacksQuarantinedSymbol(parsed)) {
    context.reporter.markBlocked();
    return false;
  }
  if (context.plan.rules == Plan::Repairing)
    checkMissingSymbols(context);
  ErrorCollector collector(parsed.context());
  if (succeeded(verify(parsed.root())))
    return true;
  if (replaceUnverifiableOps(context.parsed)) {
    collector.errors.clear();
    if (succeeded(verify(parsed.root())))
      return true;
  }
  if (context.plan.detail == Plan::Verdict) {
    context.reporter.fail(Code::Verifier, {},
                          collector.errors.empty()
                              ? "MLIR's verifier refuses this"
                              : collector.errors.front().str());
    return false;
  }
  if (contextBorrowsValues(parsed))
    context.reporter.markUnclear();
  if (isContextValid(parsed) && reportEachInvalidOp(context))
    return false;

  // The fault lies between ops, as with dominance, or in a container.
  tagLocations(parsed.root());
  ErrorCollector tagged(parsed.context());
  std::vector<mlir::Diagnostic> &errors =
      failed(verify(parsed.root())) ? tagged.errors : collector.errors;
  Operation *op = errors.empty() ? nullptr : taggedOp(errors[0].getLocation());
  if (errors.empty())
    context.reporter.fail(Code::Verifier, {}, "MLIR's verifier refuses this");
  else if (op && namesQuarantinedSymbol(parsed.slice, op))
    context.reporter.markBlocked();
  else
    failWith(context, Code::Verifier, errors.front());
  return false;
}

} // namespace llvmlsp
