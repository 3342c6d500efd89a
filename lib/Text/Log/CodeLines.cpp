#include "Log/CodeLines.h"

#include "Log/DumpText.h"
#include "Syntax/Locals.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace llvmlsp {

using Piece = CodeLines::Piece;

/// It is fused, since some attributes take no other kind.
constexpr llvm::StringLiteral kAnyLocation = "loc(fused<unit>[unknown])";
/// Within one of LLVM's types, the others may go without it.
constexpr llvm::StringLiteral kLlvmTypePrefix = "!llvm.";

StringRef Piece::meaning() const {
  StringRef text = token.text;
  if (kind == Local)
    return text.take_front();
  if (kind == DistinctNumber)
    return "";
  if (token.is(Token::Type))
    text.consume_front(kLlvmTypePrefix);
  return text;
}

CodeLines::Shape Piece::shape() const {
  constexpr uint64_t kOddScale = 0x9E3779B97F4A7C15;
  if (kind == Mnemonic)
    return {};
  return alias ? alias->shape : Shape{llvm::xxh3_64bits(meaning()), kOddScale};
}

Piece CodeLines::Reader::next() {
  Token token = lexer.nextCode();
  auto isValue = [&] {
    return last.size() == 1 && StringRef("=[,<(").contains(last);
  };
  while (token.is("loc") && lexer.peekCode().is('(')) {
    int depth = 0;
    Token inner;
    do {
      inner = lexer.nextCode();
      depth += inner.is('(') - inner.is(')');
    } while (depth > 0 && !inner.is(Token::End));
    if (isValue())
      token.text = kAnyLocation;
    else
      token = lexer.nextCode();
  }

  Piece piece = {Piece::Plain, token};
  if (token.is(Token::End)) {
    piece.kind = Piece::End;
  } else if (token.is(Token::Value) || token.is(Token::Block)) {
    piece.kind = Piece::Local;
  } else if (token.is(Token::Number)) {
    if (beforeLast == "distinct" && last == "[")
      piece.kind = Piece::DistinctNumber;
  } else if (token.is(Token::Attribute) || token.is(Token::Type)) {
    if (code.substr(token.end()).starts_with("<")) {
      if (!token.isAliasName() && !token.text.starts_with(kLlvmTypePrefix))
        piece.kind = Piece::Mnemonic;
    } else if (token.isAliasName()) {
      piece.alias = owner->findAlias(token.text);
      if (piece.alias)
        piece.kind = Piece::AliasUse;
      else if (isValue() && owner->isLocationAlias(token.text))
        piece.token.text = kAnyLocation;
    }
  }
  beforeLast = std::exchange(last, token.text);
  return piece;
}

CodeLines::CodeLines(StringRef text) {
  for (StringRef line : llvm::split(text, '\n')) {
    if (!isAliasLine(line)) {
      if (line = line.trim(); !line.empty() && !line.starts_with("//"))
        lines.push_back(line);
    } else if (line.split('=').second.ltrim().starts_with("loc(")) {
      locationLines.push_back(line);
    } else {
      aliasLines.push_back(line.rtrim());
    }
  }
}

ArrayRef<CodeLines::Alias> CodeLines::aliases() {
  if (std::exchange(hasReadAliases, true))
    return definitions;
  for (StringRef line : aliasLines) {
    auto [name, value] = line.split('=');
    Alias alias = {name.rtrim(), value.ltrim(), read(value)};
    definitionsByName[alias.name].push_back(definitions.size());
    definitions.push_back(alias);
  }
  return definitions;
}

const CodeLines::Alias *CodeLines::findAlias(StringRef name) {
  ArrayRef<Alias> all = aliases();
  auto found = definitionsByName.find(name);
  if (found == definitionsByName.end())
    return nullptr;
  const uint32_t *later =
      llvm::partition_point(found->second, [&](uint32_t index) {
        return all[index].value.end() <= name.begin();
      });
  return later == found->second.begin() ? nullptr : &all[later[-1]];
}

bool CodeLines::isLocationAlias(StringRef name) {
  for (StringRef line : std::exchange(locationLines, {}))
    locationNames.insert(line.split('=').first.rtrim());
  return locationNames.contains(name);
}

const char *CodeLines::fragmentAt(StringRef line) {
  if (!fragments) {
    fragments.emplace();
    bool isOpen = false;
    for (StringRef each : ArrayRef(lines).drop_front()) {
      if (each.begin()[-1] != '\n' || each.starts_with("^"))
        continue;
      if (!isOpen)
        fragments->push_back(each);
      isOpen = !each.starts_with("}") ? isOpen || each.ends_with("{")
                                      : each.ends_with("{");
      const char *begin = fragments->back().begin();
      fragments->back() = StringRef(begin, each.end() - begin);
    }
  }
  auto found = llvm::partition_point(
      *fragments, [&](StringRef each) { return each.end() <= line.begin(); });
  return found != fragments->end() && found->begin() <= line.begin()
             ? found->begin()
             : nullptr;
}

CodeLines::Shape CodeLines::read(StringRef code) {
  Shape shape;
  Reader reader(*this, code);
  for (Piece piece = reader.next(); piece.kind != Piece::End;
       piece = reader.next())
    shape.append(piece.shape());
  return shape;
}

uint64_t CodeLines::shapeOf(StringRef code) { return read(code).hash; }

namespace {

/// Reads a line, and the values of those aliases that it is told to enter.
class Expansion {
public:
  Expansion(CodeLines &owner, StringRef line) : owner(owner) { enter(line); }

  void advance() {
    while ((piece = readers.back().next()).kind == Piece::End && isInAlias())
      readers.pop_back();
  }
  void enterAlias() { enter(piece.alias->value); }
  bool isInAlias() const { return readers.size() > 1; }

  Piece piece = {};

private:
  void enter(StringRef code) {
    readers.emplace_back(owner, code);
    advance();
  }

  CodeLines &owner;
  SmallVector<CodeLines::Reader, 8> readers;
};

bool hasDistinct(const CodeLines &code) {
  auto has = [](StringRef line) { return line.contains("distinct"); };
  return llvm::any_of(code.aliasLines, has) || llvm::any_of(code.lines, has);
}

/// Returns, for each value and block in the text, which of them defines it. One
/// without a definition is known by its spelling.
std::vector<uint64_t> bindingsOf(StringRef text) {
  SyntaxTree tree(text.str(), 0, Fields::Skipped);
  Locals locals(tree);
  std::vector<SyntaxTree::Index> names;
  for (SyntaxTree::Index token = 0; token < tree.size(); ++token)
    if (tree[token].is(Token::Value) || tree[token].is(Token::Block))
      names.push_back(token);
  std::vector<uint64_t> bindings;
  for (SyntaxTree::Index token : names) {
    const Locals::Definition *definition = locals.resolve(token);
    bindings.push_back(
        definition ? llvm::lower_bound(names, definition->token) - names.begin()
                   : llvm::xxh3_64bits(tree[token].text));
  }
  return bindings;
}

} // namespace

LineMatcher::LineMatcher(CodeLines &before, CodeLines &after)
    : before(before), after(after),
      isSpellingShared(before.aliasLines == after.aliasLines &&
                       !hasDistinct(before) && !hasDistinct(after)) {}

bool LineMatcher::isSame(StringRef old, StringRef now) {
  if (isSpellingShared && old == now)
    return true;
  assumedAliases.clear();
  assumedNumbers.clear();
  bool result = compare(old, now);
  for (auto [pairing, oldNumber, newNumber] : assumedNumbers) {
    if (result) {
      earlierNumbers.try_emplace(newNumber, oldNumber);
    } else {
      pairing->forth.erase(oldNumber);
      pairing->back.erase(newNumber);
    }
  }
  if (!result)
    for (AliasPair assumed : assumedAliases)
      sameAliases.erase(assumed);
  return result;
}

LineMatcher::Pairing &LineMatcher::pairingFor(StringRef old, StringRef now) {
  std::pair fragments(before.fragmentAt(old), after.fragmentAt(now));
  if (!fragments.first && !fragments.second)
    return inModule;
  if (std::exchange(currentFragments, fragments) != fragments)
    inFragment = Pairing();
  return inFragment;
}

bool LineMatcher::pair(Pairing &pairing, StringRef old, StringRef now) {
  if (auto known = pairing.forth.find(old); known != pairing.forth.end())
    return known->second == now;
  if (!pairing.back.try_emplace(now, old).second)
    return false;
  pairing.forth[old] = now;
  assumedNumbers.push_back({&pairing, old, now});
  return true;
}

bool LineMatcher::compare(StringRef old, StringRef now) {
  Expansion left(before, old), right(after, now);
  const Piece &a = left.piece, &b = right.piece;
  for (;;) {
    if (a.alias && b.alias && a.alias->shape.hash == b.alias->shape.hash) {
      // Aliases form a graph, whose full spelling can be exponentially long.
      if (sameAliases.insert({a.alias, b.alias}).second) {
        assumedAliases.push_back({a.alias, b.alias});
        left.enterAlias();
        right.enterAlias();
      } else {
        left.advance();
        right.advance();
      }
    } else if (a.alias || b.alias) {
      (a.alias ? left : right).enterAlias();
    } else if ((a.kind == Piece::Mnemonic) != (b.kind == Piece::Mnemonic)) {
      (a.kind == Piece::Mnemonic ? left : right).advance();
    } else {
      if (a.kind != b.kind || a.meaning() != b.meaning())
        return false;
      if (a.kind == Piece::End)
        return true;
      StringRef x = a.token.text, y = b.token.text;
      if (a.kind == Piece::DistinctNumber && !pair(pairingFor(old, now), x, y))
        return false;
      hasSeenRenaming |= a.kind == Piece::Local && x != y;
      left.advance();
      right.advance();
    }
  }
}

bool isSameCode(StringRef one, StringRef other) {
  if (one == other)
    return true;
  CodeLines first(one), second(other);
  if (first.lines.size() != second.lines.size())
    return false;
  if (first.lines == second.lines && first.aliasLines == second.aliasLines)
    return true;
  LineMatcher matcher(first, second);
  for (auto [a, b] : llvm::zip(first.lines, second.lines))
    if (!matcher.isSame(a, b))
      return false;
  return !matcher.hasSeenRenaming || bindingsOf(one) == bindingsOf(other);
}

} // namespace llvmlsp
