#include "Rules/Registry.h"

#include "Rules/BodyCheck.h"

#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp {

using namespace mlir;

namespace subject {

/// This hook gets every op before the verifier, so the rule must trust nothing
/// about it. It may change the op, but must not remove it.
using UnverifiedOp = void(RuleContext &, Operation *);
/// This hook gets every op of a subject, parents first.
using VerifiedOp = void(RuleContext &, Operation *);
/// This hook gets every op that can run in a verified function, with its model
/// of memory.
using OpInBody = void(BodyCheck &, Operation *);
/// This hook gets every `llvm.call` and `llvm.invoke` among those.
using CallInBody = void(BodyCheck &, const Call &);
/// This hook gets the function, after its ops.
using Body = void(BodyCheck &);

} // namespace subject

#define RULE(hook, Subject, ...) subject::Subject hook;
#include "Rules/Registry.def"

namespace {

enum Trait : uint8_t {
  Plain = 0,
  /// The rule keeps a fault from the toolchain, so it runs even if it is
  /// disabled.
  Repairs = 1,
  /// The rule records facts that hovers and other rules use, so it also runs if
  /// it is disabled.
  Records = 2,
  /// The rule needs the text, or a process that may die.
  NeedsWorker = 4,
};

template <typename Hook>
struct HookList {
  std::vector<std::pair<Hook *, Code>> entries;

  void run(std::optional<Code> &running, auto &...arguments) const {
    for (auto [hook, code] : entries) {
      running = code;
      hook(arguments...);
    }
    running.reset();
  }
};

} // namespace

struct EnabledRules::Hooks {
  HookList<subject::UnverifiedOp> onUnverifiedOp;
  HookList<subject::VerifiedOp> onVerifiedOp;
  HookList<subject::OpInBody> onOpInBody;
  HookList<subject::CallInBody> onCallInBody;
  HookList<subject::Body> onBody;
  Progress unwatched;
  std::optional<Code> *running = &unwatched.rule;

  void checkBody(RuleContext &context, FunctionOpInterface function) const {
    auto assemble = [&](LLVM::InlineAsmOp op) {
      return context.assemble ? context.assemble(context, op, function)
                              : nullptr;
    };
    MemoryModel memory(function,
                       context.memo.factsAround(function, context.targets),
                       context.symbols, context.intrinsics, assemble);
    BodyCheck check = {context, memory};
    for (Operation *op : memory.ops) {
      llvm::SaveAndRestore inHand(context.op, op);
      onOpInBody.run(*running, check, op);
      if (std::optional<Call> call = memory.callAt(op))
        onCallInBody.run(*running, check, *call);
    }
    onBody.run(*running, check);
  }
};

EnabledRules::EnabledRules(ArrayRef<std::string> disabledCodes,
                           Progress *progress)
    : hooks(std::make_unique<Hooks>()) {
  if (progress)
    hooks->running = &progress->rule;
  auto isEnabled = [&](Code code) {
    return !llvm::is_contained(disabledCodes, spellingOf(code));
  };
  auto add = [&](auto &list, auto *hook, unsigned traits,
                 ArrayRef<Code> codes) {
    if ((progress || !(traits & NeedsWorker)) &&
        (traits & (Repairs | Records) || llvm::any_of(codes, isEnabled)))
      list.entries.emplace_back(hook, codes.front());
  };
  using enum Code;
#define RULE(hook, Subject, traits, ...)                                       \
  add(hooks->on##Subject, hook, traits, {__VA_ARGS__});
#include "Rules/Registry.def"
}

EnabledRules::~EnabledRules() = default;

void EnabledRules::checkUnverified(RuleContext &context, Operation *op) const {
  context.op = op;
  hooks->onUnverifiedOp.run(*hooks->running, context, op);
}

void EnabledRules::checkVerified(RuleContext &context, Operation *op) const {
  context.op = op;
  if (auto function =
          op->getNumRegions() > 0 ? dyn_cast<FunctionOpInterface>(op) : nullptr;
      function && !function.isExternal())
    hooks->checkBody(context, function);
  hooks->onVerifiedOp.run(*hooks->running, context, op);
}

} // namespace llvmlsp
