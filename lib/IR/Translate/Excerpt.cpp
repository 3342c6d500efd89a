#include "Translate/Excerpt.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormattedStream.h"

namespace llvmlsp {
namespace {

constexpr size_t kLongestLine = 600;
constexpr size_t kMostLines = 12;

/// Puts `attributes` in the place of the last ` #N` of the first line.
std::string spellOutGroup(StringRef text, llvm::AttributeSet attributes) {
  size_t hash = text.split('\n').first.rfind(" #");
  if (!attributes.hasAttributes() || hash == StringRef::npos)
    return text.str();
  return (text.take_front(hash + 1) + attributes.getAsString() +
          text.substr(hash + 2).drop_while(llvm::isDigit))
      .str();
}

/// Notes where the printer puts each instruction.
class InstructionFinder : public llvm::AssemblyAnnotationWriter {
public:
  void emitInstructionAnnot(const llvm::Instruction *instruction,
                            llvm::formatted_raw_ostream &out) override {
    places[instruction].begin = out.tell();
  }

  void printInfoComment(const llvm::Value &value,
                        llvm::formatted_raw_ostream &out) override {
    if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(&value))
      places[instruction].end = out.tell();
  }

  llvm::DenseMap<const llvm::Instruction *, Range> places;
};

} // namespace

std::string shortened(StringRef text) {
  SmallVector<StringRef> lines;
  text.trim().split(lines, '\n');
  std::string result;
  for (StringRef line : ArrayRef(lines).take_front(kMostLines)) {
    size_t kept = std::min(line.size(), kLongestLine);
    if (size_t blank = line.rfind(' ', kept);
        kept < line.size() && blank != StringRef::npos && blank > kept / 2)
      kept = blank;
    result += line.take_front(kept);
    result += kept < line.size() ? " …\n" : "\n";
  }
  if (lines.size() > kMostLines)
    result +=
        "  ; … " + std::to_string(lines.size() - kMostLines) + " more lines\n";
  return result;
}

const Excerpts::Printout &Excerpts::printoutOf(const llvm::Function &function) {
  auto [entry, isNew] = printouts.try_emplace(&function);
  Printout &printout = entry->second;
  if (isNew) {
    InstructionFinder finder;
    llvm::raw_string_ostream out(printout.text);
    function.print(out, &finder);
    printout.instructions = std::move(finder.places);
  }
  return printout;
}

std::string
Excerpts::ofInstructions(ArrayRef<const llvm::Instruction *> instructions) {
  std::string text;
  for (const llvm::Instruction *instruction : instructions) {
    const Printout &printout = printoutOf(*instruction->getFunction());
    std::string line =
        printout.instructions.at(instruction).in(printout.text).ltrim().str();
    if (const auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
      line = spellOutGroup(line, call->getAttributes().getFnAttrs());
    text += line + '\n';
  }
  return shortened(text);
}

std::string Excerpts::ofValue(const llvm::Value &value) {
  if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(&value))
    return ofInstructions(instruction);
  if (const auto *argument = llvm::dyn_cast<llvm::Argument>(&value))
    slots.incorporateFunction(*argument->getParent());
  std::string text;
  llvm::raw_string_ostream out(text);
  value.printAsOperand(out, /*PrintType=*/true, slots);
  return shortened(text);
}

std::string Excerpts::ofGlobal(const llvm::GlobalValue &global) {
  const auto *function = llvm::dyn_cast<llvm::Function>(&global);
  if (!function) {
    std::string text;
    llvm::raw_string_ostream out(text);
    static_cast<const llvm::Value &>(global).print(out, slots);
    return shortened(text);
  }
  StringRef text = StringRef(printoutOf(*function).text).ltrim();
  while (text.starts_with(";"))
    text = text.split('\n').second;
  return shortened(spellOutGroup(text, function->getAttributes().getFnAttrs()));
}

std::string Excerpts::ofSignature(const llvm::GlobalValue &global) {
  std::string whole = ofGlobal(global);
  StringRef line = StringRef(whole).split('\n').first;
  line.consume_back(" {");
  if (const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
      variable && variable->hasInitializer()) {
    std::string type;
    llvm::raw_string_ostream out(type);
    variable->getValueType()->print(out, /*IsForDebug=*/false,
                                    /*NoDetails=*/true);
    if (size_t at = line.find(" " + type, line.find(" = "));
        at != StringRef::npos)
      return line.take_front(at + 1 + type.size()).str() + " …";
  }
  return line.str();
}

std::string Excerpts::ofModuleHeader() const {
  std::string text =
      "source_filename = \"" + module->getSourceFileName() + "\"\n";
  if (!module->getDataLayoutStr().empty())
    text += "target datalayout = \"" + module->getDataLayoutStr() + "\"\n";
  if (!module->getTargetTriple().empty())
    text += "target triple = \"" + module->getTargetTriple().str() + "\"\n";
  return text;
}

} // namespace llvmlsp
