#include "Codegen/JointModule.h"

#include "Asm/AsmShape.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

#include <map>

namespace llvmlsp {
namespace {

/// Probes, that is.
constexpr unsigned kMostInFunction = 32;
constexpr const char *kInvalidProbe = "the probe is not valid LLVM IR";

std::unique_ptr<llvm::Module> parseProbe(StringRef ir,
                                         llvm::LLVMContext &context) {
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module =
      llvm::parseAssemblyString(ir, error, context);
  if (!module)
    llvm::reportFatalUsageError(kInvalidProbe);
  return module;
}

llvm::CallInst *asmCallIn(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->isInlineAsm())
        return call;
  return nullptr;
}

class Joiner {
public:
  explicit Joiner(llvm::Module &module) : module(module) {}

  /// Adds another probe, and gives its asm, if any. Statements of one shape
  /// share a function.
  llvm::CallInst *add(StringRef ir) {
    std::optional<AsmShape> shape = AsmShape::of(ir);
    if (!shape) {
      link(ir);
      mergeLastFunction();
      return nullptr;
    }
    auto &[first, count] = byShape[{shape->before, shape->after}];
    if (count++ % kMostInFunction == 0)
      return first = link(ir);
    auto *copy = llvm::cast<llvm::CallInst>(first->clone());
    copy->insertBefore(first->getIterator());
    setAsm(*copy, shape->text, statementOf(*copy).getConstraintString());
    return copy;
  }

private:
  /// A backend spends more on setting up for a function than on one op.
  void mergeLastFunction() {
    llvm::Function &last = *module.getFunction(lastProbe);
    if (last.arg_size() != 1 || !last.getReturnType()->isVoidTy() ||
        last.size() != 1 || last.front().size() < 2)
      return;
    if (!host || hosted++ % kMostInFunction == 0 ||
        host->getFunctionType() != last.getFunctionType() ||
        host->getAttributes() != last.getAttributes()) {
      host = &last;
      return;
    }
    last.getArg(0)->replaceAllUsesWith(host->getArg(0));
    llvm::BasicBlock &body = last.front();
    host->front().splice(host->front().getTerminator()->getIterator(), &body,
                         body.begin(), body.getTerminator()->getIterator());
    last.eraseFromParent();
  }

  llvm::CallInst *link(StringRef ir) {
    std::unique_ptr<llvm::Module> other = parseProbe(ir, module.getContext());
    // Its asm is the same as the first's, if they are of one module.
    if (StringRef(module.getModuleInlineAsm())
            .contains(other->getModuleInlineAsm()))
      other->setModuleInlineAsm("");
    llvm::Function *probe = other->getFunction("__probe");
    for (llvm::GlobalValue &global : other->global_values())
      if (!global.getName().starts_with("llvm."))
        global.setName("__joint" + Twine(linkedCount++));
    lastProbe = probe->getName();
    llvm::CallInst *call = asmCallIn(*other);
    if (!linker)
      linker.emplace(module);
    if (linker->linkInModule(std::move(other)))
      llvm::reportFatalUsageError("the probes cannot be linked");
    return call;
  }

  llvm::Module &module;
  std::map<std::pair<StringRef, StringRef>,
           std::pair<llvm::CallInst *, unsigned>>
      byShape;
  std::optional<llvm::Linker> linker;
  std::string lastProbe;
  /// The function that takes in the ops of later ones.
  llvm::Function *host = nullptr;
  unsigned hosted = 0;
  unsigned linkedCount = 0;
};

} // namespace

JointModule joinProbes(ArrayRef<StringRef> probes, llvm::LLVMContext &context) {
  std::unique_ptr<llvm::Module> module = parseProbe(probes.front(), context);
  if (llvm::verifyModule(*module))
    llvm::reportFatalUsageError(kInvalidProbe);
  std::vector<llvm::CallInst *> calls = {asmCallIn(*module)};
  Joiner joiner(*module);
  for (StringRef ir : probes.drop_front())
    calls.push_back(joiner.add(ir));
  return {std::move(module), std::move(calls)};
}

const llvm::InlineAsm &statementOf(const llvm::CallInst &call) {
  return *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
}

void setAsm(llvm::CallInst &call, StringRef text, StringRef constraints) {
  const llvm::InlineAsm &old = statementOf(call);
  call.setCalledOperand(llvm::InlineAsm::get(
      old.getFunctionType(), text, constraints, /*hasSideEffects=*/true,
      old.isAlignStack(), old.getDialect()));
}

} // namespace llvmlsp
