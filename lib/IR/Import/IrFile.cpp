#include "Import/IrFile.h"

#include "Syntax/Lexer.h"
#include "Translate/Emit.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/LineIterator.h"

namespace llvmlsp {

IrFile::IrFile(const std::string &bytes, llvm::LLVMContext &context) {
  StringRef text = bytes;
  text.consume_front(kByteOrderMark);
  llvm::MemoryBufferRef buffer(text, "");
  module = llvm::parseIR(buffer, error, context, {}, &places);
  if (!module || llvm::isBitcode(text.bytes_begin(), text.bytes_end()))
    return;

  // The parser records only the places of function bodies.
  for (llvm::line_iterator line(buffer); !line.is_at_end(); ++line) {
    StringRef code = line->ltrim();
    if (code.starts_with("declare ") || code.starts_with("define "))
      definitions.try_emplace(code.substr(code.find('@')).split('(').first,
                              line.line_number());
    else if (code.starts_with("@"))
      definitions.try_emplace(code.split('=').first.rtrim(),
                              line.line_number());
  }
}

unsigned IrFile::lineOf(const llvm::Value &value) const {
  if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(&value)) {
    // The parser replaces calls of outdated intrinsics, which then have no
    // place.
    std::optional<llvm::FileLocRange> place =
        places.getInstructionLocation(instruction);
    return place ? place->Start.Line + 1 : lineOf(*instruction->getFunction());
  }
  std::string name;
  llvm::raw_string_ostream out(name);
  value.printAsOperand(out, /*PrintType=*/false);
  return definitions.lookup(name);
}

void IrFile::keepOnly(unsigned firstLine, unsigned lastLine) {
  SmallVector<llvm::WeakVH> others;
  for (llvm::GlobalValue &global : module->global_values()) {
    auto *function = llvm::dyn_cast<llvm::Function>(&global);
    unsigned end = function && !function->empty()
                       ? lineOf(function->back().back())
                       : lineOf(global);
    if (end < firstLine || lineOf(global) > lastLine)
      others.emplace_back(&global);
  }
  // A function may need the value of a constant, such as a string.
  for (llvm::Value *other : others)
    if (auto *function = llvm::dyn_cast<llvm::Function>(other))
      makeDeclaration(*function);
  for (bool hasShrunk = true; std::exchange(hasShrunk, false);)
    for (llvm::Value *other : others)
      if (auto *global = llvm::cast_if_present<llvm::GlobalValue>(other)) {
        global->removeDeadConstantUsers();
        if (global->use_empty()) {
          global->eraseFromParent();
          hasShrunk = true;
        }
      }
}

const llvm::Value *IrFile::find(StringRef excerpt) const {
  // Metadata and attribute groups are numbered by how much is printed.
  excerpt =
      excerpt.split('\n').first.split(", !").first.split(" #").first.trim();
  if (excerpt.empty())
    return nullptr;
  llvm::ModuleSlotTracker slots(module.get());
  auto holdsExcerpt = [&](const llvm::Value &value) {
    std::string text;
    llvm::raw_string_ostream out(text);
    value.print(out, slots);
    return StringRef(text).contains(excerpt);
  };
  for (const llvm::GlobalValue &global : module->global_values())
    if (!llvm::isa<llvm::Function>(global) && holdsExcerpt(global))
      return &global;
  for (const llvm::Function &function : *module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (holdsExcerpt(instruction))
        return &instruction;
  return nullptr;
}

} // namespace llvmlsp
