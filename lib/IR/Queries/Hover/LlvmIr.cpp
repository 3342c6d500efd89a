#include "Queries/Hover/LlvmIr.h"

#include "Base/Limits.h"
#include "Parse/NewerDialect.h"
#include "Parse/StandInDialect.h"
#include "Translate/Prepare.h"
#include "Translate/Sources.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

TranslationDisplay::TranslationDisplay(HoverContext &context, Operation *module)
    : context(context), parsed(context.rules.parsed),
      translation(parsed, module, {Plan::Preview}, context.rules.targets),
      lowered(translation.lowered), excerpts(translation.module.get()) {
  if (!context.rules.targets.settings.tool.empty() &&
      (lowered.isCopy() || !lowered.failure.empty()))
    context.out.noteUseOfTool();
  for (Operation *obstacle : translation.obstacles)
    obstacles.try_emplace(segmentOf(lowered.originOf(obstacle)), obstacle);
  if (!translation.module)
    return;
  findParts();
  withholdAlteredOps();
}

void TranslationDisplay::findParts() {
  for (Operation &op : lowered.module()->getRegion(0).getOps())
    if (const llvm::GlobalValue *global = translation.globalOf(&op))
      if (Operation *written = lowered.originOf(&op))
        globals.try_emplace(written, global);
  for (const llvm::Function &function : *translation.module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (Operation *op = translation.sourceMap.opOf(instruction))
        instructions[lowered.originOf(op)].push_back(&instruction);
  lowered.module()->walk([&](Operation *op) {
    if (!isa_and_present<LLVM::LLVMFuncOp>(op->getParentOp()) &&
        op->getParentOfType<LLVM::LLVMFuncOp>())
      untraced.insert(lowered.originOf(op));
    if (isUntraced(op)) {
      untraced.insert(lowered.originOf(op));
      instructions.erase(lowered.originOf(op));
    }
  });
}

void TranslationDisplay::withholdAlteredOps() {
  for (Operation *op : context.rules.repaired) {
    withheld[op] = "No LLVM IR until the error here is fixed.";
    for (Value result : op->getResults())
      if (Value value = lowered.counterpartOf(result))
        withholdUsers(value,
                      "No LLVM IR until the error in an operand is fixed.");
  }
  if (translation.unexpanded.empty())
    return;

  static const std::string notExpanded =
      llvm::formatv("A constant of over {0:N} elements is not expanded.",
                    limits::kExpandedElements);
  for (Operation *op : translation.unexpanded)
    withheld[lowered.originOf(op)] = notExpanded;
  lowered.module()->walk([&](LLVM::PoisonOp poison) {
    if (Operation *origin = lowered.originOf(poison);
        !parsed.isWritten(origin) || withheld.contains(origin))
      withholdUsers(poison, notExpanded);
  });
}

/// A constant is spelt out in its users, and in those of what it is folded
/// into.
void TranslationDisplay::withholdUsers(Value altered, StringRef reason) {
  llvm::SetVector<Value> values;
  values.insert(altered);
  for (size_t index = 0; index < values.size(); ++index) {
    Value value = values[index];
    if (!isa_and_present<llvm::Constant>(translation.sourceMap.valueOf(value)))
      continue;
    for (Operation *user : value.getUsers()) {
      withheld.try_emplace(lowered.originOf(user), reason);
      values.insert_range(user->getResults());
      for (Block *successor : user->getSuccessors())
        for (Value argument : successor->getArguments())
          withheldArguments.try_emplace(argument, reason);
    }
  }
}

size_t TranslationDisplay::segmentOf(Operation *op) const {
  return parsed.slice.segmentIndexAt(parsed.nameRange(op).begin);
}

const llvm::Value *TranslationDisplay::valueOf(Value written) const {
  Value value = lowered.counterpartOf(written);
  return value ? translation.sourceMap.valueOf(value) : nullptr;
}

std::string TranslationDisplay::explainAbsence(Operation *op) const {
  // The project's tool may read what we cannot.
  if (context.hasSyntaxError && context.rules.targets.settings.tool.empty() &&
      context.tree.regions.front().range.contains(parsed.nameRange(op)))
    return kUntilSyntaxIsFixed.str();
  if (!lowered.failure.empty())
    return "No LLVM IR: " + Markdown::escaped(lowered.failure);
  if (Operation *obstacle = obstacles.lookup(segmentOf(op))) {
    if (isStandIn(obstacle))
      obstacle = lowered.originOf(obstacle);
    if (!obstacle || (isStandIn(op) && parsed.isWritten(op)))
      obstacle = op;
    return context.hasSyntaxError && isStandIn(obstacle)
               ? kUntilSyntaxIsFixed.str()
               : "No LLVM IR: " + Markdown::code(parsed.nameOf(obstacle)) +
                     " has no translation.";
  }
  if (!translation.module)
    return "No LLVM IR: " +
           Markdown::escaped(translation.errors.empty()
                                 ? "the translator refuses it"
                                 : translation.errors.front().str());
  return "";
}

std::string TranslationDisplay::finish(Markdown &out) const {
  if (lowered.isCopy())
    out.paragraph("*From a copy that was lowered to the LLVM dialect.*");
  if (!lowered.caveat.empty())
    out.paragraph(Markdown::escaped(lowered.caveat));
  return out.str();
}

std::string TranslationDisplay::ofValue(Value written) {
  Operation *definer = written.getDefiningOp();
  std::string absence = explainAbsence(
      definer ? definer : written.getParentBlock()->getParentOp());
  if (absence.empty())
    absence = definer
                  ? withheld.lookup(definer)
                  : withheldArguments.lookup(lowered.counterpartOf(written));
  if (!absence.empty())
    return absence;

  Markdown out;
  if (const llvm::Value *value = valueOf(written))
    out.codeBlock("llvm", excerpts.ofValue(*value));
  else
    out.paragraph("No one LLVM value stands for it.");
  return finish(out);
}

std::string TranslationDisplay::ofOp(Operation *written) {
  std::string absence = explainAbsence(written);
  if (absence.empty())
    absence = withheld.lookup(written);
  if (!absence.empty())
    return absence;
  Markdown out;
  showOp(written, out);
  return finish(out);
}

void TranslationDisplay::showOp(Operation *op, Markdown &out) {
  if (globals.contains(op))
    return showGlobal(op, out);
  if (op->getName().getStringRef() == kGap)
    out.paragraph("MLIR 22 cannot express this op. A call marks the gap:");
  if (op == enclosingModule(op))
    return out.codeBlock("llvm", excerpts.ofModuleHeader());
  if (auto found = instructions.find(op); found != instructions.end())
    return out.codeBlock("llvm", excerpts.ofInstructions(found->second));
  if (op->getNumResults() == 1)
    if (const llvm::Value *value = valueOf(op->getResult(0))) {
      if (untraced.contains(op) && !isa<llvm::Constant>(value))
        out.paragraph("Its result is");
      else
        out.paragraph(op->getNumOperands() == 0
                          ? "No instruction; its users get"
                          : "No instruction; it is folded into");
      return out.codeBlock("llvm", excerpts.ofValue(*value));
    }
  if (untraced.contains(op))
    return out.paragraph("The translator does not tell which instructions are "
                         "this op's; the preview has them.");
  // The ops of an initializer all go into one constant.
  if (const llvm::GlobalValue *global = globals.lookup(op->getParentOp());
      global && !isa<llvm::Function>(global)) {
    out.paragraph("No instruction; it is folded into");
    return showGlobal(op->getParentOp(), out);
  }
  out.paragraph(lowered.isCopy() ? "Lowering folds it away, or into other ops."
                                 : "It becomes no instruction.");
}

void TranslationDisplay::showGlobal(Operation *op, Markdown &out) {
  auto [text, isNew] = globalTexts.try_emplace(op);
  if (isNew) {
    // Another item's body is only a stub here.
    bool hasRealBody = parsed.isWritten(op) &&
                       !parsed.slice.segments[segmentOf(op)].isElided &&
                       llvm::none_of(withheld.keys(), [&](Operation *inner) {
                         return inner && op->isProperAncestor(inner);
                       });
    const llvm::GlobalValue &global = *globals.lookup(op);
    text->second =
        hasRealBody ? excerpts.ofGlobal(global) : excerpts.ofSignature(global);
  }
  out.codeBlock("llvm", text->second);
}

} // namespace llvmlsp
