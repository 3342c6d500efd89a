#include "Parse/NearestOp.h"

#include "Base/Spelling.h"

#include "mlir/IR/OperationSupport.h"

namespace llvmlsp {

std::optional<std::string> nearestOp(StringRef name,
                                     mlir::MLIRContext &context) {
  auto [prefix, rest] = name.split('.');
  bool hasDialect = name.contains('.');
  std::optional<StringRef> dialect =
      hasDialect ? nearestName(prefix, context.getAvailableDialects(), 1)
                 : "llvm";
  if (!dialect || !context.getOrLoadDialect(*dialect))
    return std::nullopt;

  // `getRegisteredOperationsByDialect` loses ops once several dialects are
  // loaded.
  SmallVector<StringRef> candidates;
  for (mlir::RegisteredOperationName op : context.getRegisteredOperations())
    if (op.getDialectNamespace() == *dialect)
      candidates.push_back(op.stripDialect());
  if (hasDialect && *dialect != prefix &&
      (dialect->size() < 4 || !llvm::is_contained(candidates, rest)))
    return std::nullopt; // More likely a dialect of the user's own.
  std::optional<StringRef> op =
      nearestName(hasDialect ? rest : name, candidates);
  return op ? std::optional((*dialect + "." + *op).str()) : std::nullopt;
}

} // namespace llvmlsp
