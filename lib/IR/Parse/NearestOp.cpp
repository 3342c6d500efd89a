#include "Parse/NearestOp.h"

#include "Base/Spelling.h"
#include "Parse/ForeignNames.h"

#include "mlir/IR/OperationSupport.h"

namespace llvmlsp {

StringRef shortNameOfOp(StringRef name) {
  for (StringRef prefix : {"llvm.intr.", "llvm.mlir."})
    if (name.consume_front(prefix))
      return name;
  return name.contains('.') ? name.split('.').second : name;
}

SmallVector<StringRef> nearestOps(StringRef name, mlir::MLIRContext &context,
                                  function_ref<bool(StringRef)> fits) {
  auto [prefix, rest] = name.split('.');
  std::optional<StringRef> dialect = name.contains('.') ? prefix : "llvm";
  std::string respelt = name.str();
  if (!context.getOrLoadDialect(*dialect)) {
    dialect =
        misspeltDialect(prefix, context, [&, rest = rest](StringRef each) {
          return context.isOperationRegistered((each + "." + rest).str());
        });
    if (!dialect)
      return {};
    respelt = (*dialect + "." + rest).str();
  }

  // `getRegisteredOperationsByDialect` loses ops once several dialects are
  // loaded.
  llvm::StringMap<StringRef> ops;
  SmallVector<StringRef> candidates;
  for (mlir::RegisteredOperationName op : context.getRegisteredOperations())
    if (op.getDialectNamespace() == *dialect) {
      ops[op.stripDialect()] = op.getStringRef();
      ops.try_emplace(shortNameOfOp(op.getStringRef()), op.getStringRef());
    }
  // The long names catch a typo in `intr.` itself.
  StringRef word = shortNameOfOp(respelt);
  for (const auto &[spelling, op] : ops)
    if (spelling == shortNameOfOp(op) ||
        (word.contains('.') && stepsBetween(word, spelling) == 1))
      candidates.push_back(spelling);

  SmallVector<StringRef> guesses;
  for (StringRef spelling : nearestNames(word, candidates, [&](StringRef each) {
         return !fits || fits(ops.at(each));
       }))
    if (!llvm::is_contained(guesses, ops.at(spelling)))
      guesses.push_back(ops.at(spelling));
  return guesses;
}

} // namespace llvmlsp
