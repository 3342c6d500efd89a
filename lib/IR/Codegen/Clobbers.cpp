#include "Asm/AsmReader.h"
#include "Asm/Constraints.h"
#include "Codegen/Probe.h"
#include "Platform/Forked.h"
#include "Target/Machine.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace llvmlsp {
namespace {

/// Not registers, but LLVM acts on them or clang passes them on.
constexpr StringRef kOtherClobbers[] = {"memory", "cc",    "redzone",
                                        "argp",   "frame", "fpcr"};

/// Takes the target's registers out of `unknown`. Of a name that only its
/// assembler knows, `synonyms` gets the backend's.
void dropRegisters(const Target &target, std::vector<std::string> &unknown,
                   llvm::StringMap<std::string> &synonyms) {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  auto machine =
      llvm::cantFail(retarget(module, target, llvm::CodeGenOptLevel::Default));
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                              /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, "probe", module);
  const llvm::TargetSubtargetInfo &subtarget =
      *machine->getSubtargetImpl(*function);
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
            registerNamed(*machine, name, /*isIntel=*/false))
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

} // namespace

std::vector<UnknownClobber> findUnknownClobbers(const ProbeQuery &query,
                                                const Subtarget &backend) {
  std::vector<Constraint> clobbers = parseConstraints(query.constraints);
  std::erase_if(clobbers, [](const Constraint &each) {
    return each.kind != Constraint::Clobber ||
           llvm::is_contained(kOtherClobbers, each.clobberName());
  });
  if (clobbers.empty())
    return {};
  std::vector<std::string> unknown;
  unknown.reserve(clobbers.size());
  for (const Constraint &clobber : clobbers)
    unknown.push_back(clobber.clobberName().str());

  Forked child = runForked([&](SendToParent send) {
    llvm::StringMap<std::string> synonyms;
    dropRegisters(query.target, unknown, synonyms);
    if (!unknown.empty())
      dropRegisters(withRichestCpu(query.target, backend), unknown, synonyms);
    for (StringRef name : unknown) {
      send(name);
      send(synonyms[name]);
    }
  });
  llvm::StringMap<std::string> synonyms;
  for (size_t i = 0; i + 1 < child.messages.size(); i += 2)
    synonyms[child.messages[i]] = child.messages[i + 1];

  std::vector<UnknownClobber> found;
  for (const Constraint &clobber : clobbers) {
    StringRef name = clobber.clobberName();
    size_t brace = query.constraints.find('{', clobber.range.begin);
    if (synonyms.contains(name))
      found.push_back(
          {name.str(),
           name.empty() ? clobber.range : Range::sized(brace + 1, name.size()),
           synonyms[name]});
  }
  return found;
}

} // namespace llvmlsp
