#include "Rules/Rule.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

using namespace mlir;

void checkMaskedAlignment(RuleContext &context, Operation *op) {
  if (!isa<LLVM::MaskedLoadOp, LLVM::MaskedStoreOp, LLVM::masked_gather,
           LLVM::masked_scatter>(op))
    return;
  auto written = op->getAttrOfType<IntegerAttr>("alignment");
  if (!written || !written.getType().isInteger(32) ||
      written.getValue().isPowerOf2())
    return;

  uint64_t alignment = written.getValue().getZExtValue();
  uint64_t lower = std::max<uint64_t>(llvm::bit_floor(alignment), 1);
  Syntax number = context.source.valueOf(op, "alignment").before(":");
  Finding &finding = context.report(
      Code::MaskedAlignment, number,
      llvm::formatv(
          "an alignment must be a power of two, and {0} silently becomes {1}",
          written.getValue().getSExtValue(),
          alignment == 0 ? "2^63" : std::to_string(lower)));
  // A multiple of 24 need not be one of 16, but it is one of 8.
  std::string sure =
      std::to_string(alignment == 0 ? 1 : llvm::MinAlign(alignment, 0));
  if (number)
    finding.offer("Change to " + sure, {{number.range(), sure}});

  op->setAttr("alignment", IntegerAttr::get(written.getType(), 1));
  context.repaired.insert(op);
}

} // namespace llvmlsp
