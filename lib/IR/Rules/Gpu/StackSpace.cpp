// This file reports backend-unsupported for an `alloca` that NVPTX compiles to
// wrong code.
#include "Rules/Memo.h"
#include "Rules/Rule.h"
#include "Target/NvptxStack.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkStackSpace(RuleContext &context, Operation *op) {
  auto slot = dyn_cast<LLVM::AllocaOp>(op);
  unsigned space = slot ? slot.getType().getAddressSpace() : 0;
  if (isNvptxStackSpace(space) || op->use_empty() ||
      !context.memo.factsAround(op, context.targets).triple.isNVPTX())
    return;
  context.report(
      Code::BackendUnsupported, context.source.nameRange(op),
      llvm::formatv("the backend for NVPTX puts every 'llvm.alloca' in the "
                    "thread's local memory, and then fails or uses that "
                    "address as one in space {0}; use an 'llvm.mlir.global' "
                    "with 'addr_space = {0}'",
                    space));
}

} // namespace llvmlsp
