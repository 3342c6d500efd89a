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
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      const llvm::DebugLoc &place = instruction.getDebugLoc();
      auto source = sources.instructions.find(&instruction);
      if (place && place.getLine() != 0 && source != sources.instructions.end())
        sourcesByPlace.try_emplace({place.getLine(), place.getCol()},
                                   source->second);
    }
}

void LineTable::makeUpLocations(llvm::Module &module, const Sources &sources) {
  madeUp = true;
  llvm::DIBuilder builder(module);
  llvm::DIFile *file = builder.createFile("source", "");
  // This kind gives `.loc` directives, and no debug sections to hide.
  builder.createCompileUnit(
      llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C), file,
      /*Producer=*/"", /*isOptimized=*/true, /*Flags=*/"",
      /*RV=*/0, /*SplitName=*/"", llvm::DICompileUnit::DebugDirectivesOnly);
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
  auto found = sourcesByPlace.find({line, column});
  return found == sourcesByPlace.end() ? std::nullopt
                                       : std::optional(found->second);
}

void LineTable::restore(llvm::Module &module, Sources &sources) const {
  sources.instructions.clear();
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const llvm::DebugLoc &place = instruction.getDebugLoc())
        if (std::optional<Range> source =
                sourceAt(place.getLine(), place.getCol()))
          sources.instructions[&instruction] = *source;
  if (madeUp)
    llvm::StripDebugInfo(module);
}

} // namespace llvmlsp
