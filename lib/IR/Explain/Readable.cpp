#include "Explain/Readable.h"

#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormattedStream.h"

namespace llvmlsp {

void setWrittenName(llvm::Value &value, StringRef written) {
  if (written.size() > 1 && !value.getType()->isVoidTy())
    value.setName((llvm::isDigit(written[1]) ? "v" : "") +
                  written.drop_front());
}

/// Returns the last label above `offset`, in a function that starts at `begin`.
static StringRef labelAbove(StringRef text, Offset begin, Offset offset) {
  for (; offset > begin; --offset) {
    offset = lineStartAt(text, offset);
    if (Token first = Lexer(text, offset).next(); first.is(Token::Block))
      return first.text;
    if (offset == 0)
      break;
  }
  return "^entry";
}

void nameAsWritten(llvm::Function &function, const Sources &sources,
                   StringRef text) {
  Range header = sources.globals.lookup(function.getName());
  // The arguments of an outlined function are not written anywhere.
  if (auto outlined = sources.outlined.find(function.getName());
      outlined != sources.outlined.end())
    header = Range::sized(outlined->second.op.begin, 0);
  std::vector<Token> arguments = tokenize(text, header);
  std::erase_if(arguments,
                [](const Token &token) { return !token.is(Token::Value); });
  if (arguments.size() == function.arg_size())
    for (auto [argument, token] : llvm::zip(function.args(), arguments))
      setWrittenName(argument, token.text);
  for (llvm::BasicBlock &block : function)
    for (llvm::Instruction &instruction : block) {
      auto source = sources.instructions.find(&instruction);
      if (source == sources.instructions.end())
        continue;
      if (!block.hasName())
        setWrittenName(block,
                       labelAbove(text, header.begin, source->second.begin));
      if (Token first = Lexer(text, source->second.begin).next();
          first.is(Token::Value))
        setWrittenName(instruction, first.text);
    }
}

void nameTheRest(llvm::Function &function, unsigned &count) {
  auto name = [&](llvm::Value &value) {
    if (!value.hasName() && !value.getType()->isVoidTy())
      value.setName("t." + Twine(++count));
  };
  llvm::for_each(function.args(), name);
  for (llvm::BasicBlock &block : function) {
    name(block);
    llvm::for_each(block, name);
  }
}

static std::string withoutNumbers(StringRef whole) {
  std::string result;
  for (StringRef rest = whole; !rest.empty();) {
    size_t plain = rest.starts_with("\"")
                       ? std::min(rest.find('"', 1), rest.size()) + 1
                       : rest.find_first_of("\"!#", 1);
    if (StringRef("!#").contains(rest.front()) && rest.size() > 1 &&
        llvm::isDigit(rest[1])) {
      StringRef kept = StringRef(result).rtrim(' ');
      if (kept.consume_back(" !dbg"))
        kept.consume_back(",");
      result.resize(kept.size());
      rest = rest.drop_front().drop_while(llvm::isDigit);
    } else {
      result += rest.take_front(plain);
      rest = rest.substr(plain);
    }
  }
  return result;
}

std::string printWithoutNumbers(const llvm::Value &value) {
  std::string whole;
  llvm::raw_string_ostream(whole) << value;
  return withoutNumbers(whole);
}

PrintedFunctions::PrintedFunctions(ArrayRef<llvm::Function *> functions) {
  struct LineRecorder : llvm::AssemblyAnnotationWriter {
    void emitInstructionAnnot(const llvm::Instruction *instruction,
                              llvm::formatted_raw_ostream &out) override {
      lines[instruction] = firstLine + out.getLine();
    }

    decltype(PrintedFunctions::lines) lines;
    uint32_t firstLine = 0;
  } recorder;
  for (const llvm::Function *function : functions) {
    if (!text.empty())
      text += '\n';
    recorder.firstLine = StringRef(text).count('\n');
    std::string whole;
    llvm::raw_string_ostream out(whole);
    function->print(out, &recorder);
    text += withoutNumbers(whole);
  }
  lines = std::move(recorder.lines);
}

} // namespace llvmlsp
