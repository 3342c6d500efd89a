#include "Translate/Confirm.h"

#include "Asm/AsmShape.h"
#include "Asm/Ptxas.h"
#include "Base/UpstreamMessages.h"
#include "Codegen/Child.h"
#include "Translate/CompileModule.h"
#include "Translate/Emit.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include <deque>
#include <map>

namespace llvmlsp {
namespace {

struct TranslatedSuspect : SuspectOp {
  enum Verdict : uint8_t { Pending, Cleared, Confirmed };

  Verdict verdict = Pending;
  /// There are no instructions for a signature, a global, or an op that was
  /// folded.
  SmallVector<llvm::Instruction *, 1> instructions = {};
};

struct TranslatedDefinition {
  llvm::GlobalValue *global;
  const Target *target;
  std::vector<TranslatedSuspect *> suspects = {};

  SmallVector<TranslatedSuspect *> pending() const {
    return llvm::filter_to_vector(suspects, [](const TranslatedSuspect *each) {
      return each->verdict == TranslatedSuspect::Pending;
    });
  }
};

using DefinitionGroup = std::vector<const TranslatedDefinition *>;

/// What the child process tells of a compilation: an error, or else the PTX.
struct CompilationEvent {
  /// For an error, the `srcloc` of the asm at fault, or 0.
  uint64_t srcloc = 0;
  std::string ptx = {};
  /// For each line of the PTX, the `srcloc` of the asm that it is from, or 0.
  std::vector<uint64_t> srclocOfLine = {};
};

/// Whether the function could change how another one is compiled, by being
/// inlined or by what its asm leaves behind.
bool mayAffectOthers(const llvm::GlobalValue &global, bool isPtx) {
  const auto *function = llvm::dyn_cast<llvm::Function>(&global);
  if (!function || !function->use_empty())
    return true;
  for (const llvm::Instruction &instruction : llvm::instructions(*function))
    if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        call && call->isInlineAsm()) {
      StringRef text =
          llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString();
      if (isPtx ? !isSelfContainedPtx(text)
                : hasDirective(text) || !namedLabelsIn(text).empty() ||
                      usesForeignLabel(text))
        return true;
    }
  return false;
}

/// The slice lacks the definition's users. Without any, a backend may skip a
/// function, and never meets the faults of reaching a global.
void standInForUsers(llvm::GlobalValue &global) {
  if (llvm::isa<llvm::Function>(global)) {
    if (global.hasLocalLinkage() || global.hasLinkOnceLinkage())
      global.setLinkage(llvm::GlobalValue::ExternalLinkage);
    return;
  }
  llvm::IRBuilder<> builder(global.getContext());
  llvm::Function *user = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, "__user", global.getParent());
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(global.getContext(), "", user));
  builder.CreateLoad(builder.getInt32Ty(), &global, /*isVolatile=*/true);
  builder.CreateRetVoid();
}

CompilationEvent printPtx(llvm::Module &module, const BackendDriver &driver,
                          BackendListener listener) {
  std::vector<std::pair<uint64_t, Range>> statements;
  auto note = [&](const llvm::MachineInstr &instruction, Range bytes) {
    if (uint64_t srcloc = srclocOf(instruction))
      statements.emplace_back(srcloc, bytes);
  };
  listener.afterInstruction = note;
  CompilationEvent event = {0, driver.printAssembly(module, listener)};
  ArrayRef ahead = statements;
  for (StringRef line : llvm::split(event.ptx, '\n')) {
    Offset end = line.end() - event.ptx.data();
    ahead = ahead.drop_while(
        [&](const auto &statement) { return statement.second.end <= end; });
    event.srclocOfLine.push_back(!ahead.empty() &&
                                         ahead.front().second.contains(end)
                                     ? ahead.front().first
                                     : 0);
  }
  return event;
}

class SuspectJudge {
public:
  SuspectJudge(ReadyModule &ready, ArrayRef<SuspectDefinition> asked,
               StringRef ptxas)
      : ready(ready), ptxas(ptxas) {
    llvm::StripDebugInfo(ready.module);
    for (const SuspectDefinition &definition : asked)
      for (const auto &[name, range] : ready.sources.globals)
        if (llvm::GlobalValue *global = range.contains(definition.op)
                                            ? ready.module.getNamedValue(name)
                                            : nullptr)
          add(definition, *global);
  }

  std::vector<Offset> run() && {
    std::map<Target, DefinitionGroup> groups;
    for (const TranslatedDefinition &definition : definitions)
      if (mayAffectOthers(*definition.global, isPtx(definition)))
        judge({&definition});
      else
        groups[*definition.target].push_back(&definition);
    for (const DefinitionGroup &group : llvm::make_second_range(groups))
      judge(group);

    std::vector<Offset> cleared;
    for (const TranslatedSuspect &suspect : suspects)
      if (suspect.verdict == TranslatedSuspect::Cleared)
        cleared.push_back(suspect.op);
    return cleared;
  }

private:
  static bool isPtx(const TranslatedDefinition &definition) {
    return llvm::Triple(definition.target->triple).isNVPTX();
  }

  void add(const SuspectDefinition &asked, llvm::GlobalValue &global) {
    TranslatedDefinition &definition =
        definitions.emplace_back(TranslatedDefinition{&global, &asked.target});
    size_t first = suspects.size();
    for (const SuspectOp &suspect : asked.suspects)
      definition.suspects.push_back(&suspects.emplace_back(TranslatedSuspect{
          suspect, suspect.isEndless ? TranslatedSuspect::Confirmed
                                     : TranslatedSuspect::Pending}));
    auto *function = llvm::dyn_cast<llvm::Function>(&global);
    if (!function)
      return;
    for (llvm::Instruction &instruction : llvm::instructions(*function)) {
      Range source = ready.sources.instructions.lookup(&instruction);
      auto found = std::ranges::lower_bound(asked.suspects, source.begin, {},
                                            &SuspectOp::op);
      if (found == asked.suspects.end() || !source.contains(found->op) ||
          !canBeDropped(instruction))
        continue;
      size_t index = first + (found - asked.suspects.begin());
      suspects[index].instructions.push_back(&instruction);
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->isInlineAsm())
        setSrcloc(*call, index + 1);
    }
  }

  void judge(DefinitionGroup group) {
    auto isPending = [](const TranslatedSuspect &suspect) {
      return suspect.verdict == TranslatedSuspect::Pending;
    };
    // One error can keep the backend from meeting the next, so this goes on
    // without the suspects that it has named.
    for (bool hasNamedAny = true; hasNamedAny;) {
      std::erase_if(group, [](const TranslatedDefinition *each) {
        return each->pending().empty();
      });
      if (group.empty())
        return;
      std::vector<uint64_t> errors = compile(group, isPending);
      if (errors.empty()) {
        for (const TranslatedDefinition *definition : group)
          for (TranslatedSuspect *suspect : definition->pending())
            suspect->verdict = TranslatedSuspect::Cleared;
        return;
      }
      hasNamedAny = false;
      for (uint64_t srcloc : errors)
        if (srcloc != 0 && isPending(suspects[srcloc - 1])) {
          suspects[srcloc - 1].verdict = TranslatedSuspect::Confirmed;
          hasNamedAny = true;
        }
    }
    if (group.size() == 1)
      return judgeEachCause(*group.front());
    for (const TranslatedDefinition *definition : group)
      judge({definition});
  }

  /// The definition is known to fail, and the backend does not say where.
  void judgeEachCause(const TranslatedDefinition &definition) {
    SmallVector<TranslatedSuspect *> pending = definition.pending();
    std::map<uint32_t, bool> failsAlone;
    for (const TranslatedSuspect *suspect : pending)
      failsAlone[suspect->cause] = true;
    if (failsAlone.size() > 1)
      for (auto &entry : failsAlone)
        entry.second =
            !compile({&definition}, [&](const TranslatedSuspect &suspect) {
               return suspect.cause == entry.first &&
                      suspect.verdict == TranslatedSuspect::Pending;
             }).empty();
    bool failOnlyTogether =
        !llvm::is_contained(llvm::make_second_range(failsAlone), true);
    for (TranslatedSuspect *suspect : pending)
      suspect->verdict = failOnlyTogether || failsAlone[suspect->cause]
                             ? TranslatedSuspect::Confirmed
                             : TranslatedSuspect::Cleared;
  }

  /// Cuts the module down to the group, and that to the suspects that it keeps.
  void cutDown(const DefinitionGroup &group,
               function_ref<bool(const TranslatedSuspect &)> keeps) const {
    for (const TranslatedDefinition &definition : definitions)
      if (!llvm::is_contained(group, &definition))
        makeDeclaration(*definition.global);
    for (const TranslatedDefinition *definition : group) {
      standInForUsers(*definition->global);
      SmallVector<llvm::Instruction *> dropped;
      for (const TranslatedSuspect *suspect : definition->suspects)
        if (!keeps(*suspect))
          llvm::append_range(dropped, suspect->instructions);
      dropInstructions(dropped);
    }
  }

  /// Returns an entry for each error: the `srcloc` of the asm at fault, or 0.
  std::vector<uint64_t>
  compile(const DefinitionGroup &group,
          function_ref<bool(const TranslatedSuspect &)> keeps) const {
    auto work = [&](function_ref<void(const CompilationEvent &)> send) {
      cutDown(group, keeps);
      ready.target = *group.front()->target;
      std::unique_ptr<BackendDriver> driver =
          llvm::cantFail(ready.setUpBackend(BackendOptions().optLevel));
      std::optional<uint64_t> last;
      auto relay = [&](const BackendError &error, ErrorOrigin origin) {
        if (!upstream::isAboutMissingInclude(error.message) &&
            std::exchange(last, origin.srcloc) != origin.srcloc)
          send({origin.srcloc});
      };
      if (ptxas.empty() || !isPtx(*group.front()))
        driver->assemble(ready.module, {.onError = relay});
      else if (CompilationEvent printed =
                   printPtx(ready.module, *driver, {.onError = relay});
               !last)
        send(printed);
    };
    ChildOutcome<CompilationEvent> child =
        runInChild<CompilationEvent>(work, Patience::Inherited);

    std::vector<uint64_t> errors;
    for (const CompilationEvent &event : child.messages)
      if (event.ptx.empty())
        errors.push_back(event.srcloc);
      else
        llvm::append_range(errors, errorsOfPtxas(event));
    if (child.ending != Forked::Finished)
      errors.push_back(0);
    return errors;
  }

  std::vector<uint64_t> errorsOfPtxas(const CompilationEvent &printed) const {
    llvm::Expected<PtxasVerdict> verdict = checkWithPtxas(ptxas, printed.ptx);
    // The probes have reported that `ptxas` cannot be run.
    if (!verdict) {
      llvm::consumeError(verdict.takeError());
      return {};
    }
    std::vector<uint64_t> errors(verdict->failure.empty() ? 0 : 1);
    for (const PtxasError &error : verdict->errors)
      if (error.line - 1 < printed.srclocOfLine.size())
        errors.push_back(printed.srclocOfLine[error.line - 1]);
    return errors;
  }

  ReadyModule &ready;
  StringRef ptxas;
  /// The `srcloc` of each suspect's asm is its position plus one.
  std::deque<TranslatedSuspect> suspects;
  std::deque<TranslatedDefinition> definitions;
};

} // namespace

std::vector<Offset> clearSuspects(ReadyModule &ready,
                                  ArrayRef<SuspectDefinition> definitions,
                                  StringRef ptxas) {
  return SuspectJudge(ready, definitions, ptxas).run();
}

} // namespace llvmlsp
