#include "Explain/PassTrace.h"

#include "Explain/Outlined.h"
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
  OpWatch(ArrayRef<llvm::Function *> functions, const LineTable &lines,
          Range op)
      : lines(lines), op(op) {
    for (llvm::Function *function : functions)
      for (llvm::Instruction &each : llvm::instructions(*function))
        if (lines.sourceAt(each.getDebugLoc()) == op)
          opcodes.insert(each.getOpcode());
  }

  /// Call it after each step, with the functions that the step shows.
  void update(ArrayRef<LlvmStep> steps, ArrayRef<llvm::Function *> functions,
              const PrintedFunctions &printed) {
    if (fate)
      return;
    llvm::Value *replacement = nullptr;
    llvm::SmallPtrSet<const llvm::Instruction *, 8> alive;
    watched.remove_if([&](const Watched &each) {
      bool isAlive = printed.lines.contains(each.get());
      if (isAlive)
        alive.insert(each.get());
      else if (each.replacement &&
               !llvm::isa<llvm::UndefValue>(each.replacement))
        replacement = each.replacement;
      return !isAlive;
    });
    // Passes copy instructions with their locations, and move them without.
    for (llvm::Function *function : functions)
      for (llvm::Instruction &each : llvm::instructions(*function)) {
        if (lines.sourceAt(each.getDebugLoc()) != op || alive.contains(&each))
          continue;
        if (opcodes.contains(each.getOpcode()))
          watched.emplace_back(&each);
        else if (!replacement)
          replacement = &each;
      }
    if (watched.empty())
      return conclude(steps, replacement);
    lastSeen = printWithoutNumbers(*watched.back().get());
    lastLine = printed.lines.lookup(watched.back().get());
  }

  std::optional<OpHistory> fate;

private:
  void conclude(ArrayRef<LlvmStep> steps, const llvm::Value *replacement) {
    if (steps.size() == 1) {
      fate = {.message =
                  "This op becomes no instruction of its own. A constant, "
                  "for example, becomes part of its users."};
      return;
    }
    constexpr size_t kLongestQuote = 120;
    auto quoted = [](StringRef text) {
      text = text.trim().split('\n').first;
      return ("'" + text.take_front(kLongestQuote) +
              (text.size() > kLongestQuote ? " ...'" : "'"))
          .str();
    };
    fate = {static_cast<uint32_t>(steps.size() - 1), lastLine,
            replacement
                ? llvm::formatv("{0} replaced {1} with {2}.", steps.back().pass,
                                quoted(lastSeen),
                                quoted(printWithoutNumbers(*replacement)))
                      .str()
                : llvm::formatv("{0} removed {1}.", steps.back().pass,
                                quoted(lastSeen))
                      .str()};
  }

  const LineTable &lines;
  Range op;
  llvm::SmallDenseSet<unsigned> opcodes;
  std::list<Watched> watched;
  std::string lastSeen;
  uint32_t lastLine = 0;
};

/// A written function, and the functions that are made of its code.
class TracedFunctions {
public:
  TracedFunctions(llvm::Function &written, const Sources &sources)
      : written(written), sources(sources),
        isCoroutine(written.isPresplitCoroutine()) {
    search();
  }

  bool contains(const llvm::Function &function) const {
    return writtenNameOf(function, sources) == written.getName();
  }

  /// Only a pass on the module makes new functions, or the one that splits
  /// coroutines. Searching after every pass would take quadratic time.
  void noteChangeTo(const llvm::Any &unit) {
    if (isCoroutine || llvm::any_cast<const llvm::Module *>(&unit))
      search();
  }

  /// Passes delete functions, and replace them by others of the same name.
  SmallVector<llvm::Function *> current() const {
    SmallVector<llvm::Function *> functions = {&written};
    for (const std::string &name : otherNames)
      if (llvm::Function *other = written.getParent()->getFunction(name);
          other && !other->isDeclaration())
        functions.push_back(other);
    return functions;
  }

private:
  void search() {
    for (const llvm::Function &function : *written.getParent())
      if (&function != &written && contains(function)) {
        isCoroutine |= function.isPresplitCoroutine();
        if (!llvm::is_contained(otherNames, function.getName()))
          otherNames.push_back(function.getName().str());
      }
  }

  llvm::Function &written;
  const Sources &sources;
  bool isCoroutine;
  std::vector<std::string> otherNames;
};

/// Printing the function after every pass on every loop and callee would take
/// too long.
bool mayHaveChanged(const TracedFunctions &traced, const llvm::Any &unit,
                    const llvm::PreservedAnalyses &preserved) {
  if (const auto *other = llvm::any_cast<const llvm::Function *>(&unit))
    return traced.contains(**other);
  if (const auto *loop = llvm::any_cast<const llvm::Loop *>(&unit);
      loop && !traced.contains(*(*loop)->getHeader()->getParent()))
    return false;
  return llvm::any_cast<const llvm::Module *>(&unit) ||
         !preserved.areAllPreserved();
}

/// Returns the innermost op at `offset`, or an empty range if that became no
/// instruction.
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

  TracedFunctions traced(*function, ready.sources);
  std::optional<OpWatch> watch;
  if (query.op && llvm::any_of(ready.sources.untraced,
                               [&](Range op) { return op.touches(*query.op); }))
    result.fate = {.message = "The translator does not tell which instructions "
                              "are this op's, so it cannot be followed."};
  else if (query.op)
    watch.emplace(traced.current(), lines, opAt(ready.sources, *query.op));
  llvm::PassInstrumentationCallbacks callbacks;
  unsigned unnamed = 0;
  auto record = [&](StringRef name) {
    if (llvm::isSpecialPass(name, {"PassManager", "PassAdaptor"}))
      return;
    SmallVector<llvm::Function *> functions = traced.current();
    for (llvm::Function *each : functions)
      nameTheRest(*each, unnamed);
    PrintedFunctions printed(functions);
    if (!result.steps.empty() && printed.text == result.steps.back().text)
      return;
    StringRef pass = callbacks.getPassNameForClassName(name);
    result.steps.push_back({(pass.empty() ? name : pass).str(), name.str(),
                            std::move(printed.text)});
    if (watch)
      watch->update(result.steps, functions, printed);
  };
  callbacks.registerBeforeNonSkippedPassCallback(
      [&](StringRef, const llvm::Any &) {
        if (result.steps.empty())
          record("");
      });
  callbacks.registerAfterPassCallback(
      [&](StringRef name, const llvm::Any &unit,
          const llvm::PreservedAnalyses &preserved) {
        traced.noteChangeTo(unit);
        if (mayHaveChanged(traced, unit, preserved))
          record(name);
      });
  callbacks.registerAfterPassInvalidatedCallback(
      [&](StringRef name, const llvm::PreservedAnalyses &) {
        traced.noteChangeTo({});
        record(name);
      });
  ready.optimise(driver.get(), level, &callbacks);
  if (watch)
    result.fate = watch->fate.value_or(
        OpHistory{.message = llvm::formatv(
                      "It is still there after all passes of -O{0}.", level)});
  return llvm::Error::success();
}

} // namespace llvmlsp
