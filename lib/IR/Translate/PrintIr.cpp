#include "Syntax/Lexer.h"
#include "Translate/Emit.h"

#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/Support/FormattedStream.h"

namespace llvmlsp {
namespace {

/// Writes nothing, but notes how far the printer has got.
class Surveyor : public llvm::AssemblyAnnotationWriter {
public:
  struct Mark {
    Range source;
    Range target;
    bool isFunction = false;
  };

  explicit Surveyor(const Sources &sources) : sources(sources) {}

  void emitFunctionAnnot(const llvm::Function *function,
                         llvm::formatted_raw_ostream &out) override {
    markGlobal(*function, out);
  }

  void emitInstructionAnnot(const llvm::Instruction *,
                            llvm::formatted_raw_ostream &out) override {
    instructionBegin = out.tell();
  }

  void printInfoComment(const llvm::Value &value,
                        llvm::formatted_raw_ostream &out) override {
    if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(&value)) {
      auto source = sources.instructions.find(instruction);
      if (source != sources.instructions.end())
        marks.push_back({source->second,
                         {instructionBegin, static_cast<Offset>(out.tell())}});
    } else if (const auto *global = llvm::dyn_cast<llvm::GlobalValue>(&value)) {
      markGlobal(*global, out);
    }
  }

  std::vector<Mark> marks;

private:
  void markGlobal(const llvm::GlobalValue &global, llvm::raw_ostream &out) {
    auto source = sources.globals.find(global.getName());
    if (source != sources.globals.end())
      marks.push_back({source->second, Range::sized(out.tell(), 0),
                       llvm::isa<llvm::Function>(global)});
  }

  const Sources &sources;
  Offset instructionBegin = 0;
};

} // namespace

Listing printIr(const llvm::Module &module, const Sources &sources) {
  Listing listing;
  Surveyor surveyor(sources);
  llvm::raw_string_ostream out(listing.text);
  out.SetBufferSize(64 << 10);
  module.print(out, sources.globals.empty() && sources.instructions.empty()
                        ? nullptr
                        : &surveyor);
  out.flush();

  StringRef text = listing.text;
  for (auto [source, target, isFunction] : surveyor.marks) {
    // A function is marked above its comments; a variable, at its line's end.
    while (isFunction && StringRef(";\n").contains(text[target.begin]))
      target.begin = target.end = text.find('\n', target.begin) + 1;
    listing.map(source, {lineStartAt(text, target.begin),
                         static_cast<Offset>(text.find('\n', target.end))});
  }
  return listing;
}

} // namespace llvmlsp
