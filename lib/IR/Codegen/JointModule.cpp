#include "Codegen/JointModule.h"

#include "Asm/AsmShape.h"
#include "Codegen/BackendDriver.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

#include <map>

namespace llvmlsp {
namespace {

constexpr unsigned kMostProbesInFunction = 32;

std::unique_ptr<llvm::Module> parseProbe(StringRef ir,
                                         llvm::LLVMContext &context) {
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module =
      llvm::parseAssemblyString(ir, error, context);
  if (!module)
    llvm::reportFatalUsageError("the probe is not valid LLVM IR");
  return module;
}

llvm::CallInst *asmCallIn(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        call && call->isInlineAsm())
      return call;
  return nullptr;
}

/// A function with an empty body asks about its signature, and must stay. Only
/// an integer result is sure to be one that the backend can store.
bool canMerge(const llvm::Function &function) {
  llvm::Type *result = function.getReturnType();
  return (result->isVoidTy() || result->isIntegerTy()) &&
         function.size() == 1 && function.front().size() > 1;
}

/// Both functions must have the same type.
void moveBody(llvm::Function &from, llvm::Function &to) {
  for (auto [old, argument] : llvm::zip(from.args(), to.args()))
    old.replaceAllUsesWith(&argument);
  auto *exit = llvm::cast<llvm::ReturnInst>(from.front().getTerminator());
  if (llvm::Value *result = exit->getReturnValue()) {
    llvm::IRBuilder<> builder(exit);
    builder.CreateStore(
        result,
        builder.CreateIntToPtr(builder.getInt32(4096), builder.getPtrTy()),
        /*isVolatile=*/true);
  }
  to.front().splice(to.front().getTerminator()->getIterator(), &from.front(),
                    from.front().begin(), exit->getIterator());
  from.eraseFromParent();
}

} // namespace

JointModule::JointModule(ArrayRef<StringRef> probes)
    : context(std::make_unique<llvm::LLVMContext>()),
      statements(probes.size()) {
  std::optional<llvm::Linker> linker;
  std::map<std::pair<StringRef, StringRef>, size_t> callOfShape;
  unsigned renamed = 0;
  for (auto [index, ir] : llvm::enumerate(probes)) {
    std::optional<AsmShape> shape = AsmShape::of(ir);
    if (shape) {
      auto [entry, isNew] =
          callOfShape.try_emplace({shape->before, shape->after}, calls.size());
      auto &sharers = isNew ? calls.emplace_back() : calls[entry->second];
      sharers.push_back(index);
      statements[index] = {statements[sharers.front()].shared,
                           std::move(shape->text)};
      if (!isNew)
        continue;
    }

    std::unique_ptr<llvm::Module> own = parseProbe(ir, *context);
    if (shape) {
      llvm::CallInst *call = asmCallIn(*own->getFunction("__probe"));
      statements[index].shared =
          llvm::cast<llvm::InlineAsm>(call->getCalledOperand());
      setSrcloc(*call, calls.size());
    }
    // The globals that asm refers to keep their names, which errors quote.
    for (llvm::GlobalValue &global : own->global_values())
      if (probes.size() > 1 && !global.getName().starts_with("llvm.") &&
          !(shape && global.isDeclaration()))
        global.setName("__joint" + Twine(renamed++));
    if (!joined) {
      joined = std::move(own);
      continue;
    }
    assert(own->getModuleInlineAsm() == joined->getModuleInlineAsm());
    own->setModuleInlineAsm("");
    if (!linker)
      linker.emplace(*joined);
    if (linker->linkInModule(std::move(own)))
      llvm::reportFatalUsageError("the probes cannot be linked");
  }
}

JointModule::~JointModule() = default;

void JointModule::mergeAndSkipOptimisation() {
  // A backend spends more on setting up for a function than on one op.
  using Kind = std::pair<llvm::FunctionType *, void *>;
  llvm::DenseMap<Kind, std::pair<llvm::Function *, unsigned>> hosts;
  for (llvm::Function &function : llvm::make_early_inc_range(*joined)) {
    if (function.isDeclaration() || asmCallIn(function))
      continue;
    function.addFnAttr(llvm::Attribute::OptimizeNone);
    function.addFnAttr(llvm::Attribute::NoInline);
    if (!canMerge(function))
      continue;
    auto &[host, count] = hosts[{function.getFunctionType(),
                                 function.getAttributes().getRawPointer()}];
    if (count++ % kMostProbesInFunction == 0)
      host = &function;
    else
      moveBody(function, *host);
  }
}

void JointModule::addStatements(llvm::MachineFunction &function) {
  printing.clear();
  for (llvm::MachineBasicBlock &block : function)
    for (llvm::MachineInstr &call : llvm::make_early_inc_range(block)) {
      ArrayRef<uint32_t> probes = probesAt(srclocOf(call));
      if (probes.empty())
        continue;
      printing[&call] = probes.front();
      for (uint32_t probe : llvm::reverse(probes.drop_front())) {
        llvm::MachineInstr *copy = function.CloneMachineInstr(&call);
        copy->getOperand(llvm::InlineAsm::MIOp_AsmString)
            .ChangeToES(statements[probe].text.c_str());
        block.insertAfter(call.getIterator(), copy);
        printing[copy] = probe;
      }
    }
}

std::optional<uint32_t>
JointModule::probeOf(const llvm::MachineInstr &instruction) const {
  auto found = printing.find(&instruction);
  return found == printing.end() ? std::nullopt : std::optional(found->second);
}

ArrayRef<uint32_t> JointModule::probesAt(uint64_t srcloc) const {
  if (srcloc == 0)
    return {};
  return calls[srcloc - 1];
}

} // namespace llvmlsp
