#include "Log/CostChanges.h"

#include "Base/Printable.h"
#include "Log/Explained.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvmlsp {

namespace {

struct CountName {
  uint64_t InstructionCounts::*count;
  llvm::StringLiteral key, words;
};
constexpr CountName kCountNames[] = {
    {&InstructionCounts::vectorLoads, "vectorLoads", "vector loads"},
    {&InstructionCounts::scalarLoads, "scalarLoads", "scalar loads"},
    {&InstructionCounts::vectorStores, "vectorStores", "vector stores"},
    {&InstructionCounts::scalarStores, "scalarStores", "scalar stores"},
    {&InstructionCounts::vectorOperations, "vectorOperations",
     "vector operations"},
    {&InstructionCounts::calls, "calls", "calls"},
    {&InstructionCounts::branches, "branches", "branches"},
    {&InstructionCounts::asmStatements, "asmStatements", "asm statements"},
    {&InstructionCounts::others, "others", "other instructions"}};

SmallVector<std::string> changedFigures(const Resources &before,
                                        const Resources &after) {
  SmallVector<std::string> parts;
  auto add = [&](StringRef words, Resources::Figure old,
                 Resources::Figure now) {
    if (old && now && old != now)
      parts.push_back(llvm::formatv("{0} {1} to {2}", words, *old, *now));
  };
  add(after.scalarRegisters ? "vector registers" : "registers",
      before.registers, after.registers);
  add("scalar registers", before.scalarRegisters, after.scalarRegisters);
  add("spills", before.spills, after.spills);
  add("bytes of stack", before.stackBytes, after.stackBytes);
  add("bytes of static shared memory", before.sharedBytes, after.sharedBytes);
  add("waves per SIMD", before.occupancy, after.occupancy);
  if (before.instructions && after.instructions)
    for (const CountName &name : kCountNames)
      add(name.words, *before.instructions.*name.count,
          *after.instructions.*name.count);
  return parts;
}

} // namespace

std::string CostChange::summary() const {
  if (before && after)
    return "@" + after->name + ": " +
           llvm::join(changedFigures(*before, *after), ", ");
  return "@" + (before ? before : after)->name + ": only in the " +
         (before ? "first" : "second");
}

void CostChange::write(llvm::json::OStream &out) const {
  out.attribute("name", jsonText((before ? before : after)->name));
  auto writeSide = [&](StringRef key, const std::optional<Resources> &side) {
    if (!side)
      return out.attribute(key, nullptr);
    out.attributeObject(key, [&] {
      writeFigures(out, *side);
      if (side->instructions)
        out.attributeObject("instructions", [&] {
          for (const CountName &name : kCountNames)
            out.attribute(name.key, *side->instructions.*name.count);
        });
    });
  };
  writeSide("before", before);
  writeSide("after", after);
}

std::vector<CostChange> findCostChanges(ArrayRef<Resources> before,
                                        ArrayRef<Resources> after) {
  std::vector<CostChange> changes;
  llvm::StringMap<SmallVector<size_t, 1>> unpaired;
  for (const Resources &function : before)
    changes.push_back({function, {}});
  for (size_t index = before.size(); index-- > 0;)
    unpaired[before[index].name].push_back(index);
  for (const Resources &function : after)
    if (auto &indices = unpaired[function.name]; !indices.empty())
      changes[indices.pop_back_val()].after = function;
    else
      changes.push_back({{}, function});
  llvm::erase_if(changes, [](const CostChange &change) {
    return change.before && change.after &&
           changedFigures(*change.before, *change.after).empty();
  });
  return changes;
}

} // namespace llvmlsp
