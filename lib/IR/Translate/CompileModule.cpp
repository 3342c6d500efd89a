#include "Translate/CompileModule.h"

#include "Codegen/Child.h"
#include "Translate/Emit.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include <ranges>

namespace llvmlsp {

bool canBeDropped(const llvm::Instruction &instruction) {
  return !instruction.isTerminator() && !instruction.isEHPad() &&
         !llvm::isa<llvm::PHINode>(instruction) &&
         !instruction.getType()->isTokenTy();
}

void dropInstructions(ArrayRef<llvm::Instruction *> dropped) {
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

namespace {

class Compiler {
public:
  Compiler(ReadyModule &ready, function_ref<std::string()> compile)
      : module(ready.module), compile(compile) {}

  /// `change` is made in the child alone.
  ChildOutcome<std::string> run(function_ref<void()> change) const {
    return runInChild<std::string>(
        [&](function_ref<void(const std::string &)> send) {
          change();
          send(compile());
        },
        Patience::Inherited);
  }

  /// Finds the first definition, and then its first instruction, without which
  /// the module compiles.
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
      if (canBeDropped(each))
        instructions.push_back(&each);
    size_t count = fewestThatFail(instructions.size(), [&](size_t count) {
      dropInstructions(ArrayRef(instructions).drop_front(count));
      dropDefinitions(ArrayRef(definitions).drop_front(kept));
    });
    std::optional<Range> op =
        count > 0 ? lines.sourceAt(instructions[count - 1]->getDebugLoc())
                  : std::nullopt;
    return op ? op : whole;
  }

private:
  /// The module is known to fail with all `most` of the things that `keepFirst`
  /// counts.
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
  function_ref<std::string()> compile;
};

} // namespace

llvm::Expected<std::string>
compileToBytes(ReadyModule &ready, const LineTable &lines,
               function_ref<std::string()> compile) {
  Compiler compiler(ready, compile);
  ChildOutcome<std::string> child = compiler.run([] {});
  if (child.ending == Forked::Finished)
    return std::move(child.messages.front());
  if (child.ending == Forked::OverLimit)
    return llvm::make_error<BackendFailure>(
        "the backend runs out of time or memory", std::nullopt);

  return llvm::make_error<BackendFailure>(
      child.ending == Forked::Crashed
          ? "the backend crashes on this"
          : "the backend refuses this: " + child.reason,
      ready.sources.globals.empty()
          ? std::nullopt
          : compiler.findCulprit(ready.sources, lines));
}

} // namespace llvmlsp
