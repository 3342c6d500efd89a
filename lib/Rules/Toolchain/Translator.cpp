#include "lib/Parse/Errors.h"
#include "lib/Rules/Toolchain/Toolchain.h"
#include "lib/Translate/Prepare.h"
#include "lib/Translate/Translation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"

namespace llvmlsp {

using namespace mlir;

namespace {

void reportRefusal(RuleContext &context, std::vector<Diagnostic> &errors) {
  if (errors.empty()) {
    context.reporter.fail(Code::Translation, {}, "the translator refuses this");
    return;
  }
  // The first error has the reason; a later one may be the first with an op.
  Operation *op = nullptr;
  for (Diagnostic &error : llvm::reverse(errors))
    if (Operation *tagged = taggedOp(error.getLocation()))
      op = tagged;

  // Some dialects translate only a few of their ops, and lower the others.
  std::string reason = errors.front().str();
  if (op && !isa<LLVM::LLVMDialect>(op->getDialect()) &&
      (StringRef(reason).starts_with("LLVM Translation failed for operation") ||
       StringRef(reason).starts_with("unsupported GPU operation"))) {
    if (op->getParentOfType<LLVM::LLVMFuncOp>())
      context.reporter.fail(Code::NotTranslated, context.parsed.nameRange(op),
                            describeLeftover(op));
    else
      context.reporter.markBlocked();
    return;
  }
  failWith(context, Code::Translation, errors.front(), op);
}

/// LLVM's verifier gives only text: each complaint, then the values that it is
/// about, one to a line. Those lines lead back to instructions, and so to ops.
void reportComplaints(RuleContext &context, const Translation &translation,
                      StringRef complaints) {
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

  StringRef complaint;
  bool isPlaced = false;
  for (StringRef line : llvm::split(complaints, '\n')) {
    auto found = opsByText.find(line);
    if (found != opsByText.end() && !found->second.empty() &&
        !complaint.empty()) {
      context.reporter.fail(
          Code::LlvmVerifier,
          context.parsed.nameRange(found->second.pop_back_val()),
          "LLVM's verifier refuses this: " + complaint);
      complaint = "";
      isPlaced = true;
    } else if (!line.empty() && llvm::isAlpha(line.front()) &&
               (complaint.empty() || line.count(' ') > 2)) {
      complaint = line;
    }
  }
  if (!isPlaced)
    context.reporter.fail(Code::LlvmVerifier, {},
                          "LLVM's verifier refuses this: " +
                              complaints.split('\n').first);
}

} // namespace

void runTranslator(RuleContext &context) {
  ParsedSlice &parsed = context.parsed;
  dropUntranslatable(parsed, parsed.root());
  dropHugeConstants(parsed, parsed.root());

  // Tracing costs time, and a batch that fails is checked again item by item.
  bool isBatch = parsed.slice.isBatch;
  if (!isBatch)
    tagLocations(parsed.root());
  Translation translation = isBatch ? translate(parsed.root())
                                    : translateTraced(parsed, parsed.root());
  if (!translation.module)
    return reportRefusal(context, translation.errors);

  std::string complaints;
  llvm::raw_string_ostream out(complaints);
  if (llvm::verifyModule(*translation.module, &out))
    reportComplaints(context, translation, complaints);
}

} // namespace llvmlsp
