#include "Codegen/Probe.h"
#include "Messages/Progress.h"
#include "Parse/SliceParser.h"
#include "Parse/Toolchain.h"
#include "Queries/Answers.h"
#include "Target/Names.h"
#include "Target/TargetModel.h"

#include "llvm/MC/TargetRegistry.h"

namespace llvmlsp {

Target answer(TargetQuery query, Toolchain &toolchain) {
  auto outcome =
      SliceParser(query.slice, toolchain, query.settings.version()).parse();
  const auto *parsed = std::get_if<std::unique_ptr<ParsedSlice>>(&outcome);
  bool hasOp = parsed && !(*parsed)->itemOps().empty();
  return TargetModel(query.settings, toolchain.backends)
      .of(hasOp ? (*parsed)->itemOps().back().op : nullptr);
}

ProbeAnswer answer(const ProbeQuery &query, Toolchain &toolchain) {
  currentProgress = {Progress::Compiling};
  return probe(query, toolchain.backends).front();
}

std::vector<ProbeAnswer> answer(const JointProbeQuery &query,
                                Toolchain &toolchain) {
  currentProgress = {Progress::Compiling};
  return probe(query.probes, toolchain.backends);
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

std::vector<SettingFault> answer(const SettingsQuery &query,
                                 Toolchain &toolchain) {
  return faultsInSettings(query.settings, toolchain.backends);
}

} // namespace llvmlsp
