// Reads the LLVM IR that `mlir-translate` prints. MLIR's lexer divides it well
// enough, since LLVM prints one instruction or definition on each line.
#include "CheckLines/Update/Printout.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp {
namespace {

bool isNumbered(const Token &token) {
  return token.text.size() > 1 && llvm::isDigit(token.text[1]);
}

/// Returns the instruction's name.
StringRef stemOfInstruction(ArrayRef<Token> tokens) {
  for (const Token &token : tokens)
    if (token.is(Token::Word) && !token.is("tail") && !token.is("musttail"))
      return token.is("getelementptr") ? "gep" : token.text;
  return "";
}

/// Finds the entities of one function, or the numbered ones of a module.
class LlvmNames {
public:
  explicit LlvmNames(Printout &printout) : printout(printout) {}

  void define(StringRef key, Offset offset, PrintedEntity entity) {
    if (known.try_emplace(key, printout.entities.size(), offset).second)
      printout.entities.push_back(std::move(entity));
  }

  void defineLocals(uint32_t line, ArrayRef<Token> tokens) {
    auto defineValue = [&](const Token &token, const Twine &stem) {
      define(
          token.text, token.offset,
          {line, isNumbered(token) ? stem.str() : token.text.substr(1).str()});
    };
    if (tokens.front().is("define")) {
      unsigned count = 0;
      for (const Token &token : tokens)
        if (token.is(Token::Value) && isNumbered(token))
          defineValue(token, "arg" + Twine(count++));
      // The entry block has the next number and no label, so its first use
      // defines its variable.
      define("%" + std::to_string(count), 0, {kAbsent, "entry"});
    } else if (tokens.size() == 2 && tokens[1].is(':')) {
      StringRef label = tokens[0].text;
      define(("%" + label).str(), tokens[0].offset,
             {line, ((tokens[0].is(Token::Number) ? "bb" : "") + label).str()});
    } else if (tokens.size() > 2 && tokens[0].is(Token::Value) &&
               tokens[1].is('=')) {
      defineValue(tokens[0], stemOfInstruction(tokens));
    }
  }

  /// Adds the token to its line's names if it names one of these entities.
  void mention(uint32_t line, const Token &token, StringRef key) {
    if (auto found = known.find(key); found != known.end())
      printout.lines[line].names.push_back(
          {token.range(), found->second.first,
           found->second.second == token.offset});
  }

private:
  Printout &printout;
  /// The entity, and the offset of its definition.
  llvm::StringMap<std::pair<uint32_t, Offset>> known;
};

bool isLlvmBoilerplate(StringRef code) {
  return code.starts_with("source_filename") ||
         code.starts_with("!llvm.module.flags") ||
         code.contains("!\"Debug Info Version\"");
}

} // namespace

void Printout::readLlvmIr() {
  std::vector<std::vector<Token>> tokens;
  std::vector<LlvmNames> modules, functions;
  std::vector<uint32_t> functionOfLine(lines.size(), kAbsent);
  bool isInBody = false;
  for (auto [index, line] : llvm::enumerate(lines)) {
    uint32_t number = index;
    if (line.range.in(text).starts_with("; ModuleID"))
      modules.emplace_back(*this);
    line.chunk = modules.size() - 1;
    line.isBoilerplate |= isLlvmBoilerplate(line.code.in(text));
    ArrayRef<Token> words = tokens.emplace_back(tokenize(text, line.code));
    if (words.empty())
      continue;

    const Token *symbol = llvm::find_if(
        words, [](const Token &token) { return token.is(Token::Symbol); });
    if (!isInBody && symbol != words.end() && words[0].is("define")) {
      isInBody = true;
      functions.emplace_back(*this);
      subjects.push_back(
          {unquotedName(symbol->text), line.code, symbol->range(), 0, true});
    }
    if (isInBody) {
      functionOfLine[index] = functions.size() - 1;
      functions.back().defineLocals(number, words);
      subjects.back().range.end = line.code.end;
      isInBody = !words[0].is('}');
    } else if (words[0].is(Token::Type) && isNumbered(words[0])) {
      modules.back().define(
          words[0].text, words[0].offset,
          {number, "meta" + words[0].text.substr(1).str(), true});
    } else if (words[0].is("attributes") && words.size() > 1) {
      modules.back().define(
          words[1].text, words[1].offset,
          {number, "attr" + words[1].text.substr(1).str(), true});
    }
  }

  for (auto [index, words] : llvm::enumerate(tokens))
    for (const Token &token : words) {
      modules[lines[index].chunk].mention(index, token, token.text);
      bool isLabel = words.size() == 2 && words[1].is(':');
      if (functionOfLine[index] != kAbsent)
        functions[functionOfLine[index]].mention(
            index, token, ((isLabel ? "%" : "") + token.text).str());
    }
}

} // namespace llvmlsp
