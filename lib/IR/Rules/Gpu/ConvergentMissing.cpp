#include "Rules/BodyCheck.h"
#include "Syntax/Ptx.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

namespace {

/// Whether the symbol is a barrier of OpenCL, SPIR-V, CUDA or the GPU runtimes.
/// LLVM itself marks its intrinsics.
bool namesBarrier(StringRef symbol) {
  if (!symbol.contains_insensitive("barrier") && !symbol.contains("__sync"))
    return false;
  std::string demangled = llvm::demangle(symbol);
  StringRef name = StringRef(demangled).split('(').first;
  return name.starts_with("__syncthreads") ||
         name.starts_with("__kmpc_barrier_simple") ||
         llvm::is_contained({"barrier", "work_group_barrier",
                             "sub_group_barrier", "__spirv_ControlBarrier",
                             "__syncwarp", "__ockl_barrier"},
                            name);
}

/// Returns the first instruction of the asm at which all threads must meet, or
/// nothing.
StringRef barrierIn(StringRef text) {
  for (const PtxInstruction &instruction : readPtx(text))
    if (instruction.mnemonic() == "bar" ||
        (instruction.mnemonic() == "barrier" && instruction.has("aligned")) ||
        instruction.opcode == "s_barrier")
      return instruction.opcode;
  return "";
}

bool areRelated(Value one, Value other) {
  auto first = one.getDefiningOp<LLVM::ICmpOp>(),
       second = other.getDefiningOp<LLVM::ICmpOp>();
  return one == other ||
         (first && second && first.getLhs() == second.getLhs() &&
          literalOf(first.getRhs()) && literalOf(second.getRhs()));
}

/// Returns a branch after `barrier` whose direction is known before the
/// barrier. To skip that branch, the optimiser copies all that lies between.
Operation *threadableBranch(MemoryModel &memory, Operation *barrier) {
  Region &body = memory.function.getFunctionBody();
  SmallVector<Operation *> branches =
      llvm::filter_to_vector(memory.ops, [](Operation *op) {
        return isa<BranchOpInterface, RegionBranchOpInterface>(op) &&
               op->getNumOperands() > 0 &&
               op->getOperand(0).getType().isInteger(1) &&
               (op->getNumSuccessors() > 1 || op->getNumRegions() > 1);
      });
  Span after(body, barrier, {});
  for (Operation *later : branches) {
    Value condition = later->getOperand(0);
    if (later->isAncestor(barrier) || !after.mayHold(later))
      continue;
    if (condition.getParentBlock() == barrier->getBlock() &&
        isa<BlockArgument>(condition) &&
        llvm::any_of(incomingValues(condition),
                     [](Value each) { return literalOf(each).has_value(); }))
      return later;
    for (Operation *earlier : branches) {
      if (!areRelated(earlier->getOperand(0), condition) ||
          earlier->isAncestor(barrier))
        continue;
      // A loop may come back to the same branch, or to both, with a new
      // condition.
      Operation *definition = earlier->getOperand(0).getDefiningOp();
      Operation *start =
          definition ? definition
                     : &earlier->getOperand(0).getParentBlock()->front();
      bool isRenewed = earlier == later && after.mayHold(start);
      bool isBefore =
          earlier == later
              ? Span(body, earlier, {}).mayHold(barrier)
              : memory.order.dominance.properlyDominates(earlier, barrier);
      // Where the branches do not meet at the barrier, it has only one incoming
      // edge.
      if (isBefore && !isRenewed &&
          (earlier == later || earlier->getNumRegions() > 0 ||
           !barrier->getBlock()->getSinglePredecessor()))
        return later;
    }
  }
  return nullptr;
}

void offerOp(BodyCheck &check, Finding &finding, LLVM::InlineAsmOp op) {
  StringRef text = op.getAsmString().trim().rtrim(';');
  StringRef name = text == "bar.sync 0"  ? "nvvm.barrier"
                   : text == "s_barrier" ? "rocdl.s.barrier"
                                         : "";
  if (name.empty() || !op->use_empty() || !check.source.syntaxOf(op))
    return;
  Range range = {check.source.fullRange(op).begin,
                 check.source.syntaxOf(op).rest().before("loc").range().end};
  // In MLIR 22, `nvvm.barrier` takes a location for its optional attribute, and
  // likewise the quoted name of the next op.
  Token next = Lexer(check.source.text().substr(range.end)).nextCode();
  bool needsGenericForm = name == "nvvm.barrier" &&
                          (next.kind == Token::String || next.text == "loc");
  finding.offer(
      "Use '" + name + "'",
      {{range, needsGenericForm ? ("\"" + name + "\"() : () -> ()").str()
                                : name.str()}});
}

} // namespace

void checkConvergence(BodyCheck &check, Operation *op) {
  const Source &source = check.source;
  const llvm::Triple &triple = check.memory.facts.triple;
  auto assembly = dyn_cast<LLVM::InlineAsmOp>(op);
  if (triple.getArch() != llvm::Triple::UnknownArch && !triple.isGPU() &&
      !triple.isSPIR())
    return;
  std::optional<Call> call = check.memory.callAt(op);
  LLVM::LLVMFuncOp callee = call ? call->callee : nullptr;
  bool isUnmarked = assembly ? !barrierIn(assembly.getAsmString()).empty()
                             : callee && callee.isExternal() &&
                                   !callee.getConvergent() &&
                                   !passesThrough(callee, "convergent") &&
                                   !op->getAttr("convergent") &&
                                   namesBarrier(callee.getName());
  Operation *branch = isUnmarked ? threadableBranch(check.memory, op) : nullptr;
  if (!branch)
    return;

  Finding &finding = check.context.report(
      Code::ConvergentMissing, source.nameRange(op),
      llvm::formatv("this barrier is not convergent, so the optimiser may copy "
                    "it into both arms of a branch, and threads then wait at "
                    "different copies; {0}",
                    assembly ? "asm cannot be marked, so use the barrier's op"
                             : "mark its callee 'convergent'"));
  finding.note(source.nameRange(branch),
               "this branch's direction is known before the barrier");
  if (assembly)
    offerOp(check, finding, assembly);
  else if (std::optional<Insertion> slot =
               source.syntaxOf(callee).newAttribute())
    finding.offer("Mark @" + callee.getName() + " as convergent",
                  {slot->of("convergent")});
}

} // namespace llvmlsp
