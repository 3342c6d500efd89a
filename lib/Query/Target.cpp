#include "lib/Query/Target.h"

#include "lib/Parse/ParsedSlice.h"

#include "llvm/MC/TargetRegistry.h"

namespace llvmlsp {

ModuleTarget answer(TargetQuery query, Toolchain &toolchain) {
  auto outcome = ParsedSlice::parse(query.slice, toolchain);
  const auto *parsed = std::get_if<std::unique_ptr<ParsedSlice>>(&outcome);
  if (!parsed || (*parsed)->itemOps().empty())
    return targetOf(nullptr, query.settings);
  return targetOf((*parsed)->itemOps().back().op, query.settings);
}

std::vector<Architecture> answer(ArchitecturesQuery, Toolchain &) {
  std::vector<Architecture> found;
  for (const llvm::Target &target : llvm::TargetRegistry::targets()) {
    llvm::Triple::ArchType arch =
        llvm::Triple::getArchTypeForLLVMName(target.getName());
    StringRef name = llvm::Triple::getArchTypeName(arch);
    if (arch != llvm::Triple::UnknownArch &&
        std::ranges::count(found, name.str(), &Architecture::name) == 0)
      found.push_back({name.str(), target.getShortDescription()});
  }
  std::ranges::sort(found, {}, &Architecture::name);
  return found;
}

} // namespace llvmlsp
