#include "Log/Explained.h"

#include "Base/Printable.h"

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

void writeResources(llvm::json::OStream &out, const Resources &resources) {
  out.attribute("name", jsonText(resources.name));
  out.attribute("registers", resources.registers);
  out.attribute("spills", resources.spills);
  out.attribute("stackBytes", resources.stackBytes);
  out.attribute("scalarRegisters", resources.scalarRegisters);
  out.attribute("occupancy", resources.occupancy);
  out.attribute("sharedBytes", resources.sharedBytes);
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
