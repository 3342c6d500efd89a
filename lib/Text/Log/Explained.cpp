#include "Log/Explained.h"

#include "Base/Printable.h"
#include "Log/Comparison.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {

std::string summaryOf(const Resources &resources) {
  SmallVector<std::string> parts;
  auto add = [&](Resources::Figure figure, StringRef noun,
                 StringRef rest = "") {
    if (figure)
      parts.push_back(
          (Twine(*figure) + " " + noun + (figure == 1U ? "" : "s") + rest)
              .str());
  };
  add(resources.registers,
      resources.scalarRegisters ? "vector register" : "register");
  add(resources.scalarRegisters, "scalar register");
  add(resources.spills, "spill");
  add(resources.stackBytes, "byte", " of stack");
  add(resources.sharedBytes, "byte", " of static shared memory");
  add(resources.occupancy, "wave", " per SIMD");
  return parts.empty() ? "resources unknown" : llvm::join(parts, ", ");
}

std::optional<std::string> originOf(const Resources &resources,
                                    const Document &document) {
  const Node *node = document.nodeAt(resources.range.begin);
  if (!node || !isFunctionOp(node->item.opName()) ||
      node->item.symbolName() == resources.name)
    return std::nullopt;
  return node->item.symbolName();
}

void writeResources(llvm::json::OStream &out, const Resources &resources,
                    const Document &document) {
  out.attribute("name", jsonText(resources.name));
  if (std::optional<std::string> origin = originOf(resources, document))
    out.attribute("from", jsonText(*origin));
  writeFigures(out, resources);
}

void writeFigures(llvm::json::OStream &out, const Resources &resources) {
  out.attribute("registers", resources.registers);
  out.attribute("spills", resources.spills);
  out.attribute("stackBytes", resources.stackBytes);
  out.attribute("scalarRegisters", resources.scalarRegisters);
  out.attribute("occupancy", resources.occupancy);
  out.attribute("sharedBytes", resources.sharedBytes);
}

OpHistory historyOfNoOp() {
  return {.message = "There is no op here. Ask about an op in the function's "
                     "body, or about a block's argument."};
}

uint32_t lineAfter(ArrayRef<LlvmStep> steps, const OpHistory &history) {
  if (history.step == 0)
    return 0;
  uint32_t before = 0, after = 0;
  Comparison change = Comparison::ofLines(steps[history.step - 1].text,
                                          steps[history.step].text);
  for (const Comparison::Row &row : change.rows) {
    if (row.kind != Comparison::Row::Added && before++ == history.line)
      break;
    after += row.kind != Comparison::Row::Removed;
  }
  return after;
}

void writeStep(llvm::json::OStream &out, ArrayRef<LlvmStep> steps,
               size_t number, StringRef function) {
  out.attribute("number", number);
  out.attribute("line", nullptr);
  out.attribute("pass", steps[number].pass);
  out.attribute("name", steps[number].name);
  out.attribute("when", "after");
  out.attribute("symbol", jsonText(function));
  out.attribute("failed", false);
  out.attribute("changed", true);
  out.attribute("changedBy", steps[number].pass);
}

} // namespace llvmlsp
