#include "lib/Source/Spelling.h"
#include "lib/Target/Machine.h"
#include "lib/Target/Subtarget.h"
#include "lib/Target/Trial.h"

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

/// Takes the target's registers out of `unknown`, and adds their names to
/// `known`.
void dropRegisters(const ModuleTarget &target,
                   std::vector<std::string> &unknown,
                   std::vector<std::string> &known) {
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
  for (unsigned number = 1;
       number < registers->getNumRegs() && !unknown.empty(); ++number)
    known.push_back(registers->getRegAsmName(number).lower());
  std::erase_if(unknown, [&](StringRef name) {
    return llvm::is_contained(known, name.lower());
  });
}

/// Some names resolve only with a feature. Without it, there is nothing to
/// clobber.
ModuleTarget withRichestCpu(const ModuleTarget &target) {
  const Subtarget &subtarget = *Subtarget::of(target.triple);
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

std::vector<UnknownClobber> findUnknownClobbers(ArrayRef<std::string> names,
                                                const ModuleTarget &target) {
  std::vector<std::string> unknown = names;
  std::erase_if(unknown, [](StringRef name) {
    return llvm::is_contained(kOtherClobbers, name);
  });
  if (unknown.empty())
    return {};

  Forked child = runForked([&](SendToParent send) {
    std::vector<std::string> known = {"memory"};
    dropRegisters(target, unknown, known);
    if (!unknown.empty())
      dropRegisters(withRichestCpu(target), unknown, known);
    SmallVector<StringRef> candidates(known.begin(), known.end());
    for (StringRef name : unknown) {
      send(name);
      send(nearestName(name, candidates).value_or(""));
    }
  });
  std::vector<UnknownClobber> found;
  for (size_t i = 0; i + 1 < child.messages.size(); i += 2)
    found.push_back({child.messages[i], child.messages[i + 1]});
  return found;
}

} // namespace llvmlsp
