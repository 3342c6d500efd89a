#include "Codegen/Optimiser.h"
#include "Rules/BodyCheck.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkAddressSpaceCast(BodyCheck &check, Operation *op) {
  auto cast = dyn_cast<LLVM::AddrSpaceCastOp>(op);
  if (!cast)
    return;
  auto spaceOf = [](Value value) {
    return mlir::cast<LLVM::LLVMPointerType>(getElementTypeOrSelf(value))
        .getAddressSpace();
  };
  ModuleFacts &facts = check.memory.facts;
  unsigned from = spaceOf(cast.getArg()), to = spaceOf(cast);
  if (!facts.native || from == 0 || to == 0 || from == to ||
      check.memory.places.of(cast.getArg()).empty())
    return;
  auto [entry, isNew] = facts.disjointSpaces.try_emplace({from, to});
  if (isNew)
    entry->second = areDisjointSpaces(facts.triple.str(), from, to);
  if (!entry->second)
    return;
  check.context.report(
      Code::AddressSpaceCast, check.source.nameRange(cast),
      llvm::formatv(
          "on {0} no address is in both space {1} and space {2}, so the result "
          "points to nothing; copy the data, or keep the pointer in its space",
          facts.triple.str(), from, to));
  check.context.repaired.insert(cast);
}

} // namespace llvmlsp
