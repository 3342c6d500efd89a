#include "Log/CodeLines.h"

#include "Log/DumpText.h"
#include "Syntax/OpKinds.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

void forEachTokenButLocations(StringRef code,
                              function_ref<void(const Token &)> visit) {
  Lexer lexer(code);
  for (Token token = lexer.nextCode(); !token.is(Token::End);
       token = lexer.nextCode()) {
    if (!token.is("loc") || !lexer.peekCode().is('(')) {
      visit(token);
      continue;
    }
    int depth = 0;
    do {
      token = lexer.nextCode();
      depth += token.is('(') - token.is(')');
    } while (depth > 0 && !token.is(Token::End));
  }
}

CodeLines::CodeLines(StringRef text) {
  for (StringRef line : llvm::split(text, '\n')) {
    if (!isAliasLine(line)) {
      if (line = line.trim(); !line.empty() && !line.starts_with("//"))
        lines.push_back(line);
    } else if (!line.split('=').second.ltrim().starts_with("loc(")) {
      aliasLines.push_back(line.rtrim());
    }
  }
}

CodeLines::Shape CodeLines::read(StringRef code,
                                 std::vector<StringRef> *names) const {
  constexpr uint64_t kOddScale = 0x9E3779B97F4A7C15;
  Shape shape;
  unsigned sinceDistinct = 3;
  forEachTokenButLocations(code, [&](const Token &token) {
    StringRef text = token.text;
    sinceDistinct = token.is("distinct") ? 0 : sinceDistinct + 1;
    if (auto alias = token.isAliasName() ? aliases.find(text) : aliases.end();
        alias != aliases.end())
      return shape.append(alias->second);
    if (token.is(Token::Value) || token.is(Token::Block)) {
      if (names)
        names->push_back(text);
      text = text.take_front();
    } else if (sinceDistinct == 2) {
      text = "";
    }
    shape.append({llvm::xxh3_64bits(text), kOddScale});
  });
  return shape;
}

uint64_t CodeLines::shapeOf(StringRef code, std::vector<StringRef> *names) {
  if (!std::exchange(hasReadAliases, true))
    for (StringRef line : aliasLines) {
      auto [name, value] = line.split('=');
      aliases.try_emplace(name.rtrim(), read(value, nullptr));
    }
  return read(code, names).hash;
}

bool isSameCode(StringRef one, StringRef other) {
  if (one == other)
    return true;
  CodeLines first(one), second(other);
  if (first.lines.size() != second.lines.size())
    return false;
  // Nearly always this decides, without reading the lines that are equal.
  bool isIdentical = first.aliasLines == second.aliasLines;
  for (auto [a, b] : llvm::zip(first.lines, second.lines))
    if (a != b) {
      isIdentical = false;
      if (first.shapeOf(a) != second.shapeOf(b))
        return false;
    }
  if (isIdentical)
    return true;

  // Each name must stand for one name of the other side, from where it is
  // defined: functions and sibling regions use the same ones again.
  llvm::DenseMap<StringRef, StringRef> forth, back;
  std::vector<StringRef> namesA, namesB;
  for (auto [a, b] : llvm::zip(first.lines, second.lines)) {
    namesA.clear();
    namesB.clear();
    if (first.shapeOf(a, &namesA) != second.shapeOf(b, &namesB))
      return false;
    if (isFunctionOp(Lexer(a).next().text.trim('"'))) {
      forth.clear();
      back.clear();
    }
    const char *resultsEnd =
        a.data() + (a.starts_with("%") ? a.split('=').first.size() : 0);
    for (auto [x, y] : llvm::zip(namesA, namesB))
      if (x.data() < resultsEnd) {
        forth[x] = y;
        back[y] = x;
      } else if (forth.try_emplace(x, y).first->second != y ||
                 back.try_emplace(y, x).first->second != x) {
        return false;
      }
  }
  return true;
}

} // namespace llvmlsp
