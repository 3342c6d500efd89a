#include "Explain/Outlined.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

namespace llvmlsp {

/// A pass that copies a function copies its subprogram too, name and all.
static StringRef translatedNameOf(const llvm::Function &function) {
  const llvm::DISubprogram *subprogram = function.getSubprogram();
  return subprogram ? subprogram->getName() : function.getName();
}

StringRef writtenNameOf(const llvm::Function &function,
                        const Sources &sources) {
  StringRef name = translatedNameOf(function);
  auto outlined = sources.outlined.find(name);
  return outlined == sources.outlined.end() ? name
                                            : StringRef(outlined->second.from);
}

std::optional<Range> sourceOf(const llvm::Function &function,
                              const Sources &sources) {
  StringRef name = translatedNameOf(function);
  if (auto outlined = sources.outlined.find(name);
      outlined != sources.outlined.end())
    return outlined->second.op;
  auto global = sources.globals.find(name);
  return global == sources.globals.end() ? std::nullopt
                                         : std::optional(global->second);
}

} // namespace llvmlsp
