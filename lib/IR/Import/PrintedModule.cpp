#include "Import/PrintedModule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/SourceMgr.h"

namespace llvmlsp {

using namespace llvm;

bool IrWord::isKeyword() const {
  return isAlpha(text.front()) && kind != lltok::Type && kind != lltok::kw_c &&
         kind != lltok::kw_x;
}

// Printing values one by one would take time in proportion to the module for
// each.
PrintedModule::PrintedModule(const Module &module) {
  struct Listener : AssemblyAnnotationWriter {
    explicit Listener(PrintedModule &printed) : extents(printed.extents) {}
    void emitFunctionAnnot(const Function *function,
                           formatted_raw_ostream &out) override {
      extents[function].first = out.tell();
    }
    void emitInstructionAnnot(const Instruction *instruction,
                              formatted_raw_ostream &out) override {
      extents[instruction].first = out.tell();
    }
    void printInfoComment(const Value &value,
                          formatted_raw_ostream &out) override {
      extents[&value].second = out.tell();
    }
    decltype(PrintedModule::extents) &extents;
  } listener(*this);
  raw_string_ostream out(text);
  module.print(out, &listener);

  // A global, or the header of a function, is one line.
  for (const GlobalValue &global : module.global_values())
    if (auto &[begin, end] = extents[&global]; isa<Function>(global))
      end = text.find('\n', begin);
    else
      begin = text.rfind('\n', end - 1) + 1;
}

std::vector<IrWord> PrintedModule::wordsOf(const Value &value) const {
  auto [begin, end] = extents.at(&value);
  // The lexer needs a null character at the end.
  std::string line = text.substr(begin, end - begin);
  if (const auto *global = dyn_cast<GlobalObject>(&value);
      global && global->hasComdat())
    raw_string_ostream(line) << ' ' << *global->getComdat();
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(line), {});
  SMDiagnostic unused;
  LLLexer lexer(line, sources, unused, value.getContext());

  std::vector<IrWord> words;
  // This is the depth of the parentheses that belong to the last word.
  unsigned depth = 0;
  bool touchesKeyword = false;
  for (lltok::Kind previous = lltok::Eof, kind = lexer.Lex();
       kind != lltok::Eof; previous = std::exchange(kind, lexer.getKind())) {
    const char *start = lexer.getLoc().getPointer();
    lexer.Lex();
    StringRef spaced(start, lexer.getLoc().getPointer() - start);
    StringRef token = spaced.rtrim();
    bool mayOpen = std::exchange(touchesKeyword, false);
    if (is_contained({lltok::LocalVar, lltok::LocalVarID, lltok::GlobalID,
                      lltok::MetadataVar, lltok::AttrGrpID},
                     kind) ||
        (previous == lltok::exclaim && kind == lltok::APSInt))
      continue;
    if (depth > 0 || (mayOpen && kind == lltok::lparen)) {
      depth += (kind == lltok::lparen) - (kind == lltok::rparen);
      words.back().text += depth > 0 ? spaced : token;
    } else if (token.size() > 1 || isAlnum(token.front())) {
      words.push_back({token.str(), kind});
      touchesKeyword = token == spaced && words.back().isKeyword();
    }
  }
  return words;
}

} // namespace llvmlsp
