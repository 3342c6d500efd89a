#include "Rules/Toolchain/UnverifiableOps.h"

#include "Parse/Errors.h"
#include "Parse/ForeignNames.h"
#include "Parse/StandInDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"

namespace llvmlsp {

using namespace mlir;

LogicalResult verifyAlone(Operation *op, SymbolTableCollection &symbols) {
  if (failed(op->getNumRegions() == 0 ? verify(op)
                                      : op->getName().verifyInvariants(op)))
    return failure();
  auto user = dyn_cast<SymbolUserOpInterface>(op);
  return user ? user.verifySymbolUses(symbols) : success();
}

namespace {

/// MLIR resolves no symbol from inside an unregistered op with one region, as
/// that might be a symbol table.
bool hidesSymbols(Operation *op) {
  return !op->getDialect() && op->getNumRegions() == 1;
}

class Excuser {
public:
  explicit Excuser(ParsedSlice &parsed) : parsed(parsed) {
    opaque.addWalk([](OpaqueType) { return WalkResult::interrupt(); });
    opaque.addWalk([](OpaqueAttr) { return WalkResult::interrupt(); });
    // This is how an unknown memory space was parsed.
    opaque.addWalk([](BaseMemRefType type) {
      auto space = dyn_cast_if_present<StringAttr>(type.getMemorySpace());
      return space && space.getValue().starts_with("#")
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    });
  }

  bool run() {
    if (!findWhatIsForeign())
      return false;
    while (excuseEach() && excuseFirstOfTheRest()) {
    }
    return replacements > 0;
  }

private:
  bool findWhatIsForeign() {
    bool found = false;
    SmallVector<Operation *> hiders, extensions;
    parsed.root()->walk([&](Operation *op) {
      found = found || !op->isRegistered() || touchesOpaque(op);
      if (hidesSymbols(op))
        hiders.push_back(op);
      if (!op->isRegistered() &&
          isExtensionOp(op->getName().getStringRef(), *parsed.context()))
        extensions.push_back(op);
    });
    // MLIR refuses an op that a known dialect lacks, even in generic form.
    for (Operation *op : extensions)
      replace(op);
    for (Operation *hider : hiders) {
      bool usesSymbols = false;
      hider->walk([&](Operation *op) {
        usesSymbols |= isa<SymbolUserOpInterface>(op);
        if (auto name = op->getAttrOfType<StringAttr>("sym_name"))
          parsed.foreignSymbols.insert(name);
      });
      if (usesSymbols)
        replace(hider);
    }
    return found;
  }

  bool touchesOpaque(Operation *op) {
    auto isOpaque = [&](auto part) {
      return opaque.walk(part).wasInterrupted();
    };
    for (Region &region : op->getRegions())
      if (llvm::any_of(region.getArgumentTypes(), isOpaque))
        return true;
    // Another dialect's attributes on an op are none of the op's business.
    return llvm::any_of(op->getOperandTypes(), isOpaque) ||
           llvm::any_of(op->getResultTypes(), isOpaque) ||
           llvm::any_of(op->getAttrDictionary(), [&](NamedAttribute each) {
             return !each.getName().getValue().contains('.') &&
                    isOpaque(each.getValue());
           });
  }

  static bool isNearStandIn(Operation *op) {
    for (Operation *outer = op; outer; outer = outer->getParentOp())
      if (isStandIn(outer))
        return true;
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        if (isStandIn(&inner))
          return true;
    return llvm::any_of(
               op->getOperands(),
               [](Value each) { return isStandIn(each.getDefiningOp()); }) ||
           llvm::any_of(op->getUsers(), isStandIn);
  }

  bool isExcusable(Operation *op) {
    if (op == parsed.root() || !op->isRegistered())
      return false;
    bool namesForeignSymbol = false, namesNothing = false;
    op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
      namesForeignSymbol |=
          parsed.foreignSymbols.contains(symbol.getRootReference()) ||
          parsed.foreignSymbols.contains(symbol.getLeafReference());
      namesNothing |=
          !SymbolTable::lookupNearestSymbolFrom(op->getParentOp(), symbol);
      return WalkResult::skip();
    });
    if (namesForeignSymbol)
      return true;
    if (namesNothing &&
        isa<LLVM::CallOp, LLVM::AddressOfOp, CallOpInterface>(op))
      return false;
    if (touchesOpaque(op))
      return true;
    // Of the LLVM dialect's ops, only these have verifiers that depend on their
    // neighbours.
    bool mindsNeighbours =
        !isa<LLVM::LLVMDialect>(op->getDialect()) ||
        isa<LLVM::ReturnOp, LLVM::LandingpadOp, LLVM::GlobalOp>(op);
    return mindsNeighbours && !isa<FunctionOpInterface>(op) &&
           !op->hasTrait<OpTrait::SymbolTable>() && isNearStandIn(op);
  }

  Operation *replace(Operation *op) {
    ++replacements;
    return parsed.replaceByStandIn(op);
  }

  /// Returns false if an op is invalid for a reason that no unknown dialect
  /// explains.
  bool excuseEach() {
    ErrorCollector ignored(parsed.context());
    for (;;) {
      size_t before = replacements;
      SymbolTableCollection symbols;
      bool isValid = excuseWithin(parsed.root(), symbols);
      // A new stand-in may have made an earlier op invalid.
      if (replacements == before)
        return isValid;
    }
  }

  bool excuseWithin(Operation *outer, SymbolTableCollection &symbols) {
    bool isValid = true;
    for (Region &region : outer->getRegions())
      for (Operation &each : llvm::make_early_inc_range(region.getOps())) {
        Operation *op = &each;
        if (op->isRegistered() && failed(verifyAlone(op, symbols)))
          op = isExcusable(op) ? replace(op) : nullptr;
        isValid &= op && excuseWithin(op, symbols);
      }
    return isValid;
  }

  /// Handles a fault between ops, which shows only when all are verified
  /// together.
  bool excuseFirstOfTheRest() {
    {
      ErrorCollector ignored(parsed.context());
      if (succeeded(verify(parsed.root())))
        return false;
    }
    tagLocations(parsed.root());
    ErrorCollector collector(parsed.context());
    if (succeeded(verify(parsed.root())) || collector.errors.empty())
      return false;
    Operation *op = taggedOp(collector.errors.front().getLocation());
    if (!op || !parsed.root()->isAncestor(op))
      return false;
    // Which operands a stand-in has is only a guess.
    if (isStandIn(op) && op->getNumOperands() > 0) {
      op->setOperands({});
      ++replacements;
      return true;
    }
    // Nothing that we cannot read would make a value dominate its use.
    DominanceInfo dominance;
    if (llvm::any_of(op->getOperands(), [&](Value operand) {
          return !dominance.properlyDominates(operand, op);
        }))
      return false;
    if (!isExcusable(op))
      op = isStandIn(op) ? op->getParentOp() : nullptr;
    return op && isExcusable(op) && replace(op);
  }

  ParsedSlice &parsed;
  AttrTypeWalker opaque;
  size_t replacements = 0;
};

} // namespace

bool replaceUnverifiableOps(ParsedSlice &parsed) {
  return Excuser(parsed).run();
}

} // namespace llvmlsp
