#include "Findings/AsmReading.h"

#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

Finding undeclaredMemory(Range range, const AsmAccess &access,
                         std::vector<TextEdit> edits) {
  Finding finding = {
      Code::AsmMemoryUndeclared, range,
      llvm::formatv("this asm {0} memory through ${1}, but has neither "
                    "'has_side_effects' nor '~{{memory}', so it may be merged "
                    "with another, or moved past a store; add both",
                    access.effects & effect::kWrites ? "writes" : "reads",
                    access.operand)};
  if (!edits.empty())
    finding.offer("Add 'has_side_effects' and '~{memory}'", std::move(edits));
  return finding;
}

} // namespace llvmlsp
