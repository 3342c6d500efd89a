#include "Codegen/BackendDriver.h"
#include "Translate/Emit.h"
#include "Translate/LineTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {

Listing printAssembly(llvm::Module &module, const BackendDriver &driver,
                      const Sources &sources, const LineTable &lines) {
  std::vector<Mapping> printed;
  auto note = [&](const llvm::MachineInstr &instruction, Range bytes) {
    if (std::optional<Range> source = lines.sourceAt(instruction.getDebugLoc()))
      printed.push_back({*source, bytes});
  };
  Listing listing = {driver.printAssembly(module, {.afterInstruction = note})};
  if (sources.globals.empty())
    return listing;

  ArrayRef<Mapping> ahead = printed;
  for (StringRef line : llvm::split(listing.text, '\n')) {
    Range target = Range::sized(line.data() - listing.text.data(), line.size());
    ahead = ahead.drop_while(
        [&](const Mapping &each) { return each.target.end <= target.begin; });
    StringRef word = llvm::getToken(line).first;
    if (word.consume_back(":")) {
      if (char prefix = module.getDataLayout().getGlobalPrefix())
        word.consume_front(StringRef(&prefix, 1));
      if (auto global = sources.globals.find(word.trim('"'));
          global != sources.globals.end())
        listing.map(global->second, target);
    } else if (!ahead.empty() && ahead.front().target.begin < target.end &&
               !word.empty() && !word.starts_with(".") &&
               !word.starts_with(
                   driver.machine().getMCAsmInfo()->getCommentString())) {
      listing.map(ahead.front().source, target);
    }
  }
  return listing;
}

} // namespace llvmlsp
