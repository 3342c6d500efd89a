#include "Explain/PassTrace.h"

#include "Explain/Readable.h"
#include "Translate/LineTable.h"

#include "llvm/ADT/Any.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>

namespace llvmlsp {

namespace {

/// One of the instructions that an op became, or a copy of one.
struct Watched final : llvm::CallbackVH {
  using CallbackVH::CallbackVH;

  void allUsesReplacedWith(llvm::Value *value) override { replacement = value; }

  const llvm::Instruction *get() const {
    return llvm::cast_if_present<llvm::Instruction>(getValPtr());
  }

  llvm::WeakTrackingVH replacement;
};

/// Follows one op's instructions until none is left.
class OpWatch {
public:
  OpWatch(llvm::Function &function, const LineTable &lines, Range op)
      : function(function), lines(lines), op(op) {
    for (llvm::Instruction &each : llvm::instructions(function))
      if (lines.sourceAt(each.getDebugLoc()) == op)
        opcodes.insert(each.getOpcode());
  }

  /// Call it after each step.
  void update(ArrayRef<LlvmStep> steps) {
    if (fate)
      return;
    llvm::Value *replacement = nullptr;
    llvm::SmallPtrSet<const llvm::Instruction *, 8> alive;
    watched.remove_if([&](const Watched &each) {
      bool isAlive = each.get() && each.get()->getParent();
      if (isAlive)
        alive.insert(each.get());
      else if (each.replacement &&
               !llvm::isa<llvm::UndefValue>(each.replacement))
        replacement = each.replacement;
      return !isAlive;
    });
    // Passes copy instructions with their locations, and move them without.
    for (llvm::Instruction &each : llvm::instructions(function)) {
      if (lines.sourceAt(each.getDebugLoc()) != op || alive.contains(&each))
        continue;
      if (opcodes.contains(each.getOpcode()))
        watched.emplace_back(&each);
      else if (!replacement)
        replacement = &each;
    }
    if (!watched.empty())
      lastSeen = StringRef(printWithoutNumbers(*watched.back().get()))
                     .split('\n')
                     .first;
    else
      conclude(steps, replacement);
  }

  std::optional<OpHistory> fate;

private:
  void conclude(ArrayRef<LlvmStep> steps, const llvm::Value *replacement) {
    if (steps.size() == 1) {
      fate = {.message =
                  "It becomes no instruction: the translator folds it away."};
      return;
    }
    constexpr size_t kLongestQuote = 120;
    auto quoted = [](StringRef text) {
      text = text.trim().split('\n').first;
      return ("'" + text.take_front(kLongestQuote) +
              (text.size() > kLongestQuote ? " ...'" : "'"))
          .str();
    };
    StringRef before = steps.drop_back().back().text;
    fate = {
        static_cast<uint32_t>(steps.size() - 1),
        static_cast<uint32_t>(before.split(lastSeen + "\n").first.count('\n')),
        replacement ? llvm::formatv("{0} replaced {1} with {2}.",
                                    steps.back().pass, quoted(lastSeen),
                                    quoted(printWithoutNumbers(*replacement)))
                          .str()
                    : llvm::formatv("{0} removed {1}.", steps.back().pass,
                                    quoted(lastSeen))
                          .str()};
  }

  llvm::Function &function;
  const LineTable &lines;
  Range op;
  llvm::SmallDenseSet<unsigned> opcodes;
  std::list<Watched> watched;
  std::string lastSeen;
};

/// To print the function after every pass on every loop and callee would take
/// too long.
bool mayHaveChanged(const llvm::Function &function, const llvm::Any &unit,
                    const llvm::PreservedAnalyses &preserved) {
  if (const auto *other = llvm::any_cast<const llvm::Function *>(&unit))
    return *other == &function;
  if (const auto *loop = llvm::any_cast<const llvm::Loop *>(&unit);
      loop && (*loop)->getHeader()->getParent() != &function)
    return false;
  return llvm::any_cast<const llvm::Module *>(&unit) ||
         !preserved.areAllPreserved();
}

/// The innermost op there; an empty range if that became no instruction.
Range opAt(const Sources &sources, Offset offset) {
  Range found;
  for (Range op : llvm::make_second_range(sources.instructions))
    if (op.touches(offset) && (found.empty() || op.size() < found.size()))
      found = op;
  return found;
}

} // namespace

llvm::Error tracePasses(ReadyModule &ready, const LlvmPassesQuery &query,
                        LlvmPasses &result) {
  unsigned level = *query.source.output.optLevel;
  llvm::Function *function = ready.module.getFunction(*ready.symbol);
  if (!function || function->isDeclaration())
    return llvm::createStringError("@" + *ready.symbol +
                                   " has no body in LLVM IR");
  std::unique_ptr<BackendDriver> driver;
  if (llvm::Error error = ready.setUpBackend(level).moveInto(driver))
    return error;
  llvm::StripDebugInfo(ready.module);
  LineTable lines(ready.module, ready.sources);
  for (llvm::Function &each : ready.module)
    nameAsWritten(each, ready.sources, query.source.slice.text);

  std::optional<OpWatch> watch;
  if (query.op)
    watch.emplace(*function, lines, opAt(ready.sources, *query.op));
  llvm::PassInstrumentationCallbacks callbacks;
  unsigned unnamed = 0;
  auto record = [&](StringRef name) {
    if (llvm::isSpecialPass(name, {"PassManager", "PassAdaptor"}))
      return;
    nameTheRest(*function, unnamed);
    std::string text = printWithoutNumbers(*function);
    if (!result.steps.empty() && text == result.steps.back().text)
      return;
    StringRef pass = callbacks.getPassNameForClassName(name);
    result.steps.push_back(
        {(pass.empty() ? name : pass).str(), name.str(), std::move(text)});
    if (watch)
      watch->update(result.steps);
  };
  callbacks.registerBeforeNonSkippedPassCallback(
      [&](StringRef, const llvm::Any &) {
        if (result.steps.empty())
          record("");
      });
  callbacks.registerAfterPassCallback(
      [&](StringRef name, const llvm::Any &unit,
          const llvm::PreservedAnalyses &preserved) {
        if (mayHaveChanged(*function, unit, preserved))
          record(name);
      });
  callbacks.registerAfterPassInvalidatedCallback(
      [&](StringRef name, const llvm::PreservedAnalyses &) { record(name); });
  ready.optimise(driver.get(), level, &callbacks);
  if (watch)
    result.fate = watch->fate.value_or(
        OpHistory{.message = llvm::formatv(
                      "It is still there after all passes of -O{0}.", level)});
  return llvm::Error::success();
}

} // namespace llvmlsp
