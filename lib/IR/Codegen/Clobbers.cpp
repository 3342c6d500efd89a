#include "Codegen/Clobbers.h"

#include "Asm/Assembler.h"
#include "Asm/Constraints.h"
#include "Codegen/BackendDriver.h"
#include "Codegen/Child.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#include <map>
#include <set>

namespace llvmlsp {
namespace {

/// Not registers, but LLVM acts on them or clang passes them on.
constexpr StringRef kOtherClobbers[] = {"memory", "cc",    "redzone",
                                        "argp",   "frame", "fpcr"};

/// Takes the target's registers out of `unknown`. Of a name that only its
/// assembler knows, `synonyms` gets the backend's.
void dropRegisters(const Target &target, std::set<std::string> &unknown,
                   llvm::StringMap<std::string> &synonyms) {
  BackendDriver driver = llvm::cantFail(BackendDriver::create(target));
  const llvm::TargetSubtargetInfo &subtarget = driver.subtarget();
  const llvm::TargetRegisterInfo *registers = subtarget.getRegisterInfo();

  auto resolves = [&](const std::string &name) {
    return subtarget.getTargetLowering()
               ->getRegForInlineAsmConstraint(registers, "{" + name + "}",
                                              llvm::MVT::Other)
               .first != 0;
  };
  std::erase_if(unknown, resolves);
  for (unsigned number = 1; number < registers->getNumRegs(); ++number)
    std::erase_if(unknown, [&](StringRef name) {
      return name.equals_insensitive(registers->getRegAsmName(number));
    });
  for (const std::string &name : unknown)
    if (llvm::MCRegister meant =
            registerNamed(driver.machine(), name, /*isIntel=*/false))
      if (std::string own = registers->getRegAsmName(meant).lower();
          resolves(own))
        synonyms[name] = own;
}

/// Some names resolve only with a feature. Without it, there is nothing to
/// clobber.
Target withRichestCpu(const Target &target, const Subtarget &subtarget) {
  const Subtarget::Feature *wide = subtarget.feature("64bit");
  const Subtarget::Cpu *richest = nullptr;
  for (const Subtarget::Cpu &cpu : subtarget.cpus())
    if ((!wide ||
         cpu.features[wide->bit] == subtarget.triple().isArch64Bit()) &&
        (!richest || cpu.features.count() > richest->features.count()))
      richest = &cpu;
  return {target.origin, target.triple,
          richest ? richest->name.str() : target.cpu, ""};
}

std::vector<Constraint> registerClobbersOf(const ProbeQuery &query) {
  std::vector<Constraint> clobbers = parseConstraints(query.constraints);
  std::erase_if(clobbers, [](const Constraint &each) {
    return each.kind != Constraint::Clobber ||
           llvm::is_contained(kOtherClobbers, each.clobberName());
  });
  return clobbers;
}

/// Returns those of the names that are no registers, each with the backend's
/// name for it, or with an empty string.
llvm::StringMap<std::string> unknownAmong(std::set<std::string> names,
                                          const Target &target,
                                          const Subtarget &backend) {
  auto work = [&](function_ref<void(const UnknownClobber &)> send) {
    llvm::StringMap<std::string> synonyms;
    dropRegisters(target, names, synonyms);
    if (!names.empty())
      dropRegisters(withRichestCpu(target, backend), names, synonyms);
    for (const std::string &name : names)
      send({name, {}, synonyms[name]});
  };
  llvm::StringMap<std::string> unknown;
  for (const UnknownClobber &each : runInChild<UnknownClobber>(work).messages)
    unknown[each.name] = each.synonym;
  return unknown;
}

} // namespace

void findUnknownClobbers(ArrayRef<ProbeQuery> queries,
                         llvm::MutableArrayRef<ProbeAnswer> answers,
                         Backends &backends) {
  std::map<Target, std::set<std::string>> names;
  for (const ProbeQuery &query : queries)
    for (const Constraint &clobber : registerClobbersOf(query))
      names[query.target].insert(clobber.clobberName().str());
  std::map<Target, llvm::StringMap<std::string>> unknown;
  for (const auto &[target, own] : names)
    unknown[target] = unknownAmong(own, target, *backends.find(target.triple));

  for (auto [query, answer] : llvm::zip(queries, answers))
    for (const Constraint &clobber : registerClobbersOf(query)) {
      StringRef name = clobber.clobberName();
      size_t brace = query.constraints.find('{', clobber.range.begin);
      if (unknown[query.target].contains(name))
        answer.unknownClobbers.push_back(
            {name.str(),
             name.empty() ? clobber.range
                          : Range::sized(brace + 1, name.size()),
             unknown[query.target][name]});
    }
}

} // namespace llvmlsp
