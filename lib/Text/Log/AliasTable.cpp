#include "Log/AliasTable.h"

#include "Log/DumpText.h"
#include "Syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace llvmlsp {

static StringRef nameDefinedBy(StringRef line) {
  return line.split('=').first.rtrim();
}

void AliasTable::add(StringRef text) {
  for (StringRef line : llvm::split(text, '\n'))
    if (isAliasLine(line))
      definitions[nameDefinedBy(line)] = {added++, line.str()};
}

void AliasTable::remove(StringRef text) {
  for (StringRef line : llvm::split(text, '\n'))
    definitions.erase(nameDefinedBy(line));
}

std::string AliasTable::withDefinitions(StringRef code) const {
  if (definitions.empty())
    return code.str();
  std::map<size_t, StringRef> needed;
  for (SmallVector<StringRef> unread = {code}; !unread.empty();) {
    Lexer lexer(unread.pop_back_val());
    for (Token token = lexer.next(); !token.is(Token::End);
         token = lexer.next()) {
      auto found = token.isAliasName() ? definitions.find(token.text)
                                       : definitions.end();
      if (found != definitions.end() &&
          needed.emplace(found->second.order, found->second.line).second)
        unread.push_back(found->second.line);
    }
  }
  std::string text;
  for (StringRef line : llvm::make_second_range(needed))
    text.append(line).push_back('\n');
  return text.append(code);
}

std::string AliasTable::withoutClashes(StringRef ir) {
  llvm::StringSet<> clashing;
  for (StringRef line : llvm::split(ir, '\n'))
    if (isAliasLine(line) && definitions.contains(nameDefinedBy(line)))
      clashing.insert(nameDefinedBy(line));
  std::string suffix = "_own" + std::to_string(++renamings), text;
  Offset copied = 0;
  Lexer lexer(ir);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    if (token.isAliasName() && clashing.contains(token.text)) {
      text.append(ir.slice(copied, token.end())).append(suffix);
      copied = token.end();
    }
  return text.append(ir.substr(copied));
}

} // namespace llvmlsp
