#include "Translate/CompileModule.h"

#include "Target/Forked.h"
#include "Target/NoFileAccess.h"
#include "Translate/Emit.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/TargetMachine.h"

#include <ranges>

namespace llvmlsp {

namespace {

/// Sends the assembly, or ends at the first error.
void emitAssembly(llvm::Module &module, llvm::TargetMachine &machine,
                  SendToParent send) {
  module.getContext().setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *info, void *) {
        if (info->getSeverity() != llvm::DS_Error)
          return;
        std::string error;
        llvm::raw_string_ostream stream(error);
        llvm::DiagnosticPrinterRawOStream printer(stream);
        if (const auto *unsupported =
                llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(info))
          stream << unsupported->getMessage();
        else
          info->print(printer);
        llvm::reportFatalUsageError(Twine(error));
      });
  llvm::SmallString<0> text;
  llvm::raw_svector_ostream out(text);
  {
    llvm::legacy::PassManager passes;
    if (machine.addPassesToEmitFile(passes, out, nullptr,
                                    llvm::CodeGenFileType::AssemblyFile))
      llvm::reportFatalUsageError("this target has no assembly");
    passes.run(module);
  }
  send(text);
}

/// Takes `dropped` out of their function. What they used and gave goes through
/// memory instead, so that the rest is still compiled.
void drop(ArrayRef<llvm::Instruction *> dropped) {
  llvm::SmallPtrSet<llvm::Value *, 16> isDropped(llvm::from_range, dropped);
  for (llvm::Instruction *instruction : llvm::reverse(dropped)) {
    llvm::IRBuilder<> builder(instruction);
    llvm::Value *somewhere =
        builder.CreateIntToPtr(builder.getInt32(4096), builder.getPtrTy());
    for (llvm::Value *operand : instruction->operands())
      if (llvm::isa<llvm::Instruction>(operand) &&
          !isDropped.contains(operand) && operand->getType()->isSized())
        builder.CreateStore(operand, somewhere, /*isVolatile=*/true);
    if (!instruction->use_empty())
      instruction->replaceAllUsesWith(builder.CreateLoad(
          instruction->getType(), somewhere, /*isVolatile=*/true));
    instruction->eraseFromParent();
  }
}

class Compiler {
public:
  Compiler(llvm::Module &module, llvm::TargetMachine &machine,
           bool mayReadFiles)
      : module(module), machine(machine), mayReadFiles(mayReadFiles) {}

  /// `change` is made in the child alone.
  Forked run(function_ref<void()> change) const {
    return runForked(
        [&](SendToParent send) {
          std::optional<NoFileAccess> guard;
          if (!mayReadFiles)
            guard.emplace();
          change();
          emitAssembly(module, machine, send);
        },
        Patience::Inherited);
  }

  /// The first definition, and then its first instruction, without which the
  /// module compiles.
  std::optional<Range> findCulprit(const Sources &sources,
                                   const LineTable &lines) const {
    SmallVector<llvm::GlobalValue *> definitions;
    auto collect = [&](auto &&globals) {
      for (llvm::GlobalValue &global : globals)
        if (!global.isDeclaration())
          definitions.push_back(&global);
    };
    collect(module.globals());
    collect(module.functions());
    collect(module.aliases());
    auto dropDefinitions = [&](ArrayRef<llvm::GlobalValue *> dropped) {
      for (llvm::GlobalValue *global : llvm::reverse(dropped))
        if (global->hasAppendingLinkage())
          global->eraseFromParent();
        else
          makeDeclaration(*global);
    };
    size_t kept = fewestThatFail(definitions.size(), [&](size_t count) {
      dropDefinitions(ArrayRef(definitions).drop_front(count));
    });
    if (kept == 0)
      return std::nullopt;
    auto source = sources.globals.find(definitions[kept - 1]->getName());
    std::optional<Range> whole = source == sources.globals.end()
                                     ? std::nullopt
                                     : std::optional(source->second);
    auto *function = llvm::dyn_cast<llvm::Function>(definitions[kept - 1]);
    if (!function)
      return whole;

    SmallVector<llvm::Instruction *> instructions;
    for (llvm::Instruction &each : llvm::instructions(*function))
      if (!each.isTerminator() && !each.isEHPad() &&
          !llvm::isa<llvm::PHINode>(each) && !each.getType()->isTokenTy())
        instructions.push_back(&each);
    size_t count = fewestThatFail(instructions.size(), [&](size_t count) {
      drop(ArrayRef(instructions).drop_front(count));
      dropDefinitions(ArrayRef(definitions).drop_front(kept));
    });
    const llvm::DebugLoc &place =
        count > 0 ? instructions[count - 1]->getDebugLoc() : llvm::DebugLoc();
    std::optional<Range> op =
        place ? lines.sourceAt(place.getLine(), place.getCol()) : std::nullopt;
    return op ? op : whole;
  }

private:
  /// With all `most` of something, it is known to fail.
  size_t fewestThatFail(size_t most,
                        function_ref<void(size_t count)> keepFirst) const {
    auto counts = std::views::iota(size_t{0}, most);
    return std::ranges::partition_point(counts,
                                        [&](size_t count) {
                                          return run([&] {
                                                   keepFirst(count);
                                                 }).ending == Forked::Finished;
                                        }) -
           counts.begin();
  }

  llvm::Module &module;
  llvm::TargetMachine &machine;
  bool mayReadFiles;
};

} // namespace

llvm::Expected<std::string> compileModule(llvm::Module &module,
                                          llvm::TargetMachine &machine,
                                          const Sources &sources,
                                          const LineTable &lines,
                                          bool mayReadFiles) {
  module.setDataLayout(machine.createDataLayout());
  Compiler compiler(module, machine, mayReadFiles);
  Forked child = compiler.run([] {});
  if (child.ending == Forked::Finished)
    return std::move(child.messages.front());
  if (child.ending == Forked::OverLimit)
    return llvm::make_error<BackendFailure>(
        "the backend runs out of time or memory", std::nullopt);

  return llvm::make_error<BackendFailure>(
      child.ending == Forked::Crashed
          ? "the backend crashes on this"
          : "the backend refuses this: " + child.reason,
      sources.globals.empty() ? std::nullopt
                              : compiler.findCulprit(sources, lines));
}

} // namespace llvmlsp
