#include "Translate/LineTable.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvmlsp {

LineTable::LineTable(llvm::Module &module, const Sources &sources) {
  if (sources.instructions.empty())
    return;
  if (!module.getNamedMetadata("llvm.dbg.cu"))
    makeUpLocations(module, sources);
  SmallVector<std::pair<llvm::Instruction *, Range>> placed;
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      const llvm::DebugLoc &place = instruction.getDebugLoc();
      auto source = sources.instructions.find(&instruction);
      if (!place || place.getLine() == 0 ||
          source == sources.instructions.end())
        continue;
      placed.emplace_back(&instruction, source->second);
      auto entry =
          byPlace.try_emplace({place.getLine(), place.getCol()}, source->second)
              .first;
      if (entry->second != source->second)
        entry->second.reset();
    }
  for (auto [instruction, source] : placed)
    if (const llvm::DILocation *place = instruction->getDebugLoc();
        !sourceAt(place)) {
      llvm::DILocation *copy =
          llvm::MDNode::replaceWithDistinct(place->clone());
      byCopy[copy] = source;
      instruction->setDebugLoc(copy);
    }
}

void LineTable::makeUpLocations(llvm::Module &module, const Sources &sources) {
  isMadeUp = true;
  llvm::DIBuilder builder(module);
  llvm::DIFile *file = builder.createFile("source", "");
  // With this kind, backends carry locations along and emit none.
  builder.createCompileUnit(
      llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C), file,
      /*Producer=*/"", /*isOptimized=*/true, /*Flags=*/"",
      /*RV=*/0, /*SplitName=*/"", llvm::DICompileUnit::NoDebug);
  llvm::DISubroutineType *type =
      builder.createSubroutineType(builder.getOrCreateTypeArray({}));

  unsigned line = 0;
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    llvm::DISubprogram *scope = builder.createFunction(
        file, function.getName(), /*LinkageName=*/"", file, /*LineNo=*/0, type,
        /*ScopeLine=*/0, llvm::DINode::FlagZero,
        llvm::DISubprogram::SPFlagDefinition);
    function.setSubprogram(scope);
    for (llvm::Instruction &instruction : llvm::instructions(function))
      instruction.setDebugLoc(llvm::DILocation::get(
          module.getContext(),
          sources.instructions.contains(&instruction) ? ++line : 0,
          /*Column=*/0, scope));
  }
  builder.finalize();
}

std::optional<Range> LineTable::sourceAt(unsigned line, unsigned column) const {
  return byPlace.lookup({line, column});
}

std::optional<Range> LineTable::sourceAt(const llvm::DILocation *place) const {
  if (auto copy = byCopy.find(place); copy != byCopy.end())
    return copy->second;
  return place ? sourceAt(place->getLine(), place->getColumn()) : std::nullopt;
}

void LineTable::restore(llvm::Module &module, Sources &sources) const {
  sources.instructions.clear();
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      const llvm::DILocation *place = instruction.getDebugLoc();
      if (std::optional<Range> source = sourceAt(place))
        sources.instructions[&instruction] = *source;
      if (byCopy.contains(place))
        instruction.setDebugLoc(
            llvm::MDNode::replaceWithUniqued(place->clone()));
    }
  if (isMadeUp)
    llvm::StripDebugInfo(module);
}

} // namespace llvmlsp
