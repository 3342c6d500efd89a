#include "Base/UpstreamMessages.h"
#include "Parse/Errors.h"
#include "Parse/Toolchain.h"
#include "Rules/Toolchain/Toolchain.h"
#include "Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace llvmlsp {

using namespace mlir;

namespace {

void reportRefusal(SliceContext &context,
                   std::vector<mlir::Diagnostic> &errors) {
  if (errors.empty()) {
    context.reporter.fail(Code::Translation, {}, "the translator refuses this");
    return;
  }
  // The first error has the reason; a later one may be the first with an op.
  Operation *op = nullptr;
  for (mlir::Diagnostic &error : llvm::reverse(errors))
    if (Operation *tagged = taggedOp(error.getLocation()))
      op = tagged;

  // Some dialects translate only a few of their ops, and lower the others.
  std::string reason = errors.front().str();
  if (op && !isa<LLVM::LLVMDialect>(op->getDialect()) &&
      upstream::isAboutUntranslatableOp(reason)) {
    if (op->getParentOfType<LLVM::LLVMFuncOp>())
      context.reporter.fail(Code::NotTranslated, context.parsed.nameRange(op),
                            describeLeftover(context, op));
    else
      context.reporter.markBlocked();
    return;
  }
  failWith(context, Code::Translation, errors.front(), op);
}

/// The translator builds these even outside a function, where they belong to
/// no block.
bool isInstruction(Operation &op) {
  return isa<LLVM::CallOp, LLVM::CallIntrinsicOp>(op) ||
         op.getNumOperands() > 0;
}

bool hasUserInNoBlock(const llvm::Value &value) {
  return llvm::any_of(value.users(), [](const llvm::User *user) {
    const auto *instruction = dyn_cast<llvm::Instruction>(user);
    return instruction
               ? !instruction->getParent()
               : !isa<llvm::GlobalValue>(user) && hasUserInNoBlock(*user);
  });
}

/// LLVM's verifier gives only text: each complaint, then the values that it is
/// about, one to a line. Those lines lead back to instructions, and so to ops.
void reportComplaints(SliceContext &context, const Translation &translation,
                      StringRef complaints) {
  auto report = [&](Operation *op, StringRef complaint) {
    context.reporter.fail(Code::LlvmVerifier,
                          op ? context.parsed.nameRange(op) : Range(),
                          "LLVM's verifier refuses this: " + complaint);
  };
  StringRef first = complaints.split('\n').first;
  if (llvm::any_of(translation.module->global_values(), hasUserInNoBlock))
    for (Operation &op : context.parsed.root().getOps())
      if (isInstruction(op))
        return report(&op, first);

  llvm::StringMap<SmallVector<Operation *, 1>> opsByText;
  llvm::ModuleSlotTracker slots(translation.module.get());
  for (const llvm::Function &function : llvm::reverse(*translation.module))
    for (const llvm::BasicBlock &block : llvm::reverse(function))
      for (const llvm::Instruction &instruction : llvm::reverse(block))
        if (Operation *op = translation.sourceMap.opOf(instruction)) {
          std::string text;
          llvm::raw_string_ostream out(text);
          instruction.print(out, slots);
          opsByText[StringRef(text).split('\n').first].push_back(op);
        }

  for (Operation &op : context.parsed.root().getOps())
    if (const llvm::GlobalValue *global = translation.globalOf(&op);
        global && context.parsed.isWritten(&op)) {
      std::string text;
      llvm::raw_string_ostream out(text);
      global->printAsOperand(out, /*PrintType=*/true, slots);
      opsByText[text].push_back(&op);
    }

  StringRef complaint;
  bool isPlaced = false;
  for (StringRef line : llvm::split(complaints, '\n')) {
    auto found = opsByText.find(line);
    if (found != opsByText.end() && !found->second.empty() &&
        !complaint.empty()) {
      report(found->second.pop_back_val(), complaint);
      complaint = "";
      isPlaced = true;
    } else if (!line.empty() && llvm::isAlpha(line.front()) &&
               (complaint.empty() || line.count(' ') > 2)) {
      complaint = line;
    }
  }
  if (!isPlaced)
    report(nullptr, first);
}

} // namespace

void runTranslator(SliceContext &context) {
  if (context.isUntranslatable)
    return context.reporter.markBlocked();
  Translation translation(context.parsed, context.parsed.root(), context.plan,
                          context.targets);
  if (!translation.module)
    return reportRefusal(context, translation.errors);
  if (std::string complaints = translation.verify(); !complaints.empty())
    reportComplaints(context, translation, complaints);
  context.toolchain.discardLater(
      std::make_shared<RawTranslation>(std::move(translation)));
}

} // namespace llvmlsp
