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

Finding earlyClobber(const EarlyWrite &write, Range output, Range input) {
  Finding finding = {
      Code::AsmEarlyClobber, output,
      llvm::formatv("${0} is written while ${1} is still to be read, and LLVM "
                    "may give both one register; mark the output with '&'",
                    write.output, write.input)};
  finding.note(input, "the input");
  return finding;
}

Finding inputWritten(uint32_t input, Range instruction, Range constraint) {
  Finding finding = {
      Code::AsmInputWritten, instruction,
      llvm::formatv("this changes the input ${0}, and LLVM goes on using its "
                    "register as if it had not; add an output, and tie the "
                    "input to it",
                    input)};
  finding.note(constraint, "the input");
  return finding;
}

Finding outputUnset(uint32_t output, Range instruction, Range constraint) {
  Finding finding = {
      Code::AsmOutputUnset, instruction,
      llvm::formatv("this reads the output ${0} before anything has set it, "
                    "and LLVM leaves any value in its register; set it first, "
                    "or tie an input to it with the constraint '{0}'",
                    output)};
  finding.note(constraint, "the output");
  return finding;
}

} // namespace llvmlsp
