#include "Log/Comparison.h"

#include "Base/Limits.h"
#include "Log/CodeLines.h"
#include "Syntax/Locals.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

#include <unordered_map>

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;
using Row = Comparison::Row;

/// One side: its lines, and which definition each name on them means.
class Side {
public:
  explicit Side(StringRef text) : code(text), keys(code.lines.size()) {
    SyntaxTree tree(text.str(), 0, Fields::Skipped);
    Locals locals(tree);
    Index token = 0;
    for (auto [number, line] : llvm::enumerate(code.lines)) {
      Range range = Range::sized(line.data() - text.data(), line.size());
      token = std::min(tree.before(range.begin) + 1, tree.size());
      Line &added = lines.emplace_back();
      if (token < tree.size())
        added.depth = tree.regions[tree.places[token].region].depth -
                      (tree.places[token].role == TokenRole::Label);
      for (; token < tree.size() && tree[token].offset < range.end; ++token) {
        if (!tree[token].is(Token::Value) && !tree[token].is(Token::Block))
          continue;
        const Locals::Definition *definition = locals.resolve(token);
        added.names.push_back(definition ? definition->token : token);
        if (added.names.back() == token)
          definitions[token] = {tree[token].range().in(text),
                                static_cast<uint32_t>(number),
                                static_cast<uint32_t>(added.names.size())};
      }
    }
    findKeys();
  }

  struct Line {
    /// For each value and block on it, its definition.
    SmallVector<Index, 4> names;
    unsigned depth = 0;
  };
  struct Definition {
    StringRef name;
    uint32_t line = 0, position = 0;
  };

  CodeLines code;
  std::vector<Line> lines;
  llvm::DenseMap<Index, Definition> definitions;
  std::vector<LineKeys> keys;

  /// With its users; with all that it is computed from; with its operands;
  /// alone.
  enum Key : uint8_t { Used, Deep, Near, Shape };

private:
  void findKeys() {
    for (auto [key, line] : llvm::zip(keys, code.lines))
      key.fill(code.shapeOf(line));
    std::vector<uint64_t> users(lines.size());
    for (auto [number, line] : llvm::enumerate(lines)) {
      LineKeys &key = keys[number];
      for (Index name : line.names) {
        Definition from = definitions.lookup(name);
        const LineKeys &source = keys[from.line];
        key[Near] = llvm::hash_combine(key[Near], source[Shape], from.position);
        key[Deep] = llvm::hash_combine(
            key[Deep], source[from.line < number ? Deep : Shape],
            from.position);
        users[from.line] += key[Shape];
      }
    }
    for (auto [key, used] : llvm::zip(keys, users))
      key[Used] = llvm::hash_combine(key[Deep], used);
  }
};

/// `line` without locations, and with some tokens spelt otherwise.
std::string respelt(StringRef line, unsigned depth,
                    function_ref<std::string(const Token &)> spell) {
  std::string text(2 * size_t{std::min(depth, limits::kNesting)}, ' ');
  Offset end = 0;
  forEachTokenButLocations(line, [&](const Token &token) {
    if (token.offset > end && line[token.offset - 1] == ' ')
      text += ' ';
    text += spell(token);
    end = token.end();
  });
  return text;
}

/// Spells the later side's lines with the names of the earlier.
class Renamer {
public:
  Renamer(Side &before, Side &after, ArrayRef<uint32_t> matches)
      : before(before), after(after) {
    // An op that has moved or been replaced is known by its users.
    for (bool byUse : {false, true})
      for (auto [number, match] : llvm::enumerate(matches))
        if (match != kUnmatched)
          for (auto [old, now] :
               llvm::zip(before.lines[match].names, after.lines[number].names))
            if ((byUse || after.definitions.lookup(now).line == number) &&
                !earlier.contains(now) && claimed.insert(old).second)
              earlier[now] = old;

    for (const auto &[token, definition] : before.definitions)
      taken.insert(definition.name);
    for (StringRef line : before.code.aliasLines) {
      StringRef name = Lexer(line).next().text;
      taken.insert(name);
      earlierAliases.try_emplace(before.code.shapeOf(name), name);
    }
    for (StringRef line : after.code.aliasLines)
      laterAliases[Lexer(line).next().text] = line;
  }

  bool isSame(uint32_t old, uint32_t now) const {
    return std::ranges::equal(
        before.lines[old].names, after.lines[now].names, {}, {},
        [&](Index name) { return earlier.lookup_or(name, SyntaxTree::kNone); });
  }

  std::string spell(uint32_t number) {
    ArrayRef<Index> names = after.lines[number].names;
    return respelt(
        after.code.lines[number], after.lines[number].depth,
        [&](const Token &token) {
          if ((!token.is(Token::Value) && !token.is(Token::Block)) ||
              names.empty())
            return spellAlias(token);
          auto old = earlier.find(names.consume_front());
          return old == earlier.end()
                     ? fresh(token.text)
                     : before.definitions.lookup(old->second).name.str();
        });
  }

  /// Those that the spelt lines need, and the earlier side lacks.
  std::vector<std::string> newAliasLines() {
    std::vector<std::string> lines;
    for (StringRef line : llvm::reverse(after.code.aliasLines))
      if (needed.contains(Lexer(line).next().text))
        lines.push_back(respelt(
            line, 0, [&](const Token &token) { return spellAlias(token); }));
    std::ranges::reverse(lines);
    return lines;
  }

private:
  std::string fresh(StringRef name) const {
    return taken.contains(name)
               ? (name.take_front() + "new_" + name.drop_front()).str()
               : name.str();
  }

  std::string spellAlias(const Token &token) {
    if (!laterAliases.contains(token.text))
      return token.text.str();
    if (auto old = earlierAliases.find(after.code.shapeOf(token.text));
        old != earlierAliases.end())
      return old->second.str();
    needed.insert(token.text);
    return fresh(token.text);
  }

  Side &before, &after;
  llvm::DenseMap<Index, Index> earlier;
  llvm::DenseSet<Index> claimed;
  llvm::StringSet<> taken, needed;
  std::unordered_map<uint64_t, StringRef> earlierAliases;
  llvm::StringMap<StringRef> laterAliases;
};

/// Adds the ops that have moved.
void findPredecessors(const Side &before, const Side &after,
                      std::vector<uint32_t> &matches) {
  std::vector<bool> isMatched(before.lines.size());
  for (uint32_t match : matches)
    if (match != kUnmatched)
      isMatched[match] = true;
  for (Side::Key key : {Side::Deep, Side::Near}) {
    std::unordered_multimap<uint64_t, uint32_t> gone;
    for (uint32_t line = 0; line < isMatched.size(); ++line)
      if (!isMatched[line])
        gone.emplace(before.keys[line][key], line);
    for (auto [keys, match] : llvm::zip(after.keys, matches))
      if (auto found = gone.find(keys[key]);
          match == kUnmatched && found != gone.end()) {
        isMatched[match = found->second] = true;
        gone.erase(found);
      }
  }
}

} // namespace

static std::vector<Comparison::Row>
rowsOf(ArrayRef<uint32_t> predecessors, uint32_t oldCount,
       function_ref<std::string(uint32_t)> oldLine,
       function_ref<std::string(uint32_t)> newLine,
       function_ref<bool(uint32_t, uint32_t)> isSame) {
  using Row = Comparison::Row;
  std::vector<Row> rows;
  uint32_t old = 0, now = 0;
  auto addChangesUpTo = [&](uint32_t oldEnd, uint32_t nowEnd) {
    for (; old < oldEnd; ++old)
      rows.push_back({Row::Removed, oldLine(old), old});
    for (; now < nowEnd; ++now)
      rows.push_back({Row::Added, newLine(now), kUnmatched, now});
  };
  for (auto [line, match] : llvm::enumerate(predecessors))
    if (match != kUnmatched && isSame(match, line)) {
      addChangesUpTo(match, line);
      rows.push_back({Row::Same, oldLine(match), old++, now++});
    }
  addChangesUpTo(oldCount, predecessors.size());
  return rows;
}

Comparison::Comparison(StringRef beforeText, StringRef afterText) {
  Side before(beforeText), after(afterText);
  predecessors = alignLines(before.keys, after.keys);
  Renamer renamer(before, after, predecessors);
  auto asItIs = [](const Token &token) { return token.text.str(); };
  auto oldLine = [&](uint32_t line) {
    return respelt(before.code.lines[line], before.lines[line].depth, asItIs);
  };

  std::vector<Row> body = rowsOf(
      predecessors, before.lines.size(), oldLine,
      [&](uint32_t line) { return renamer.spell(line); },
      [&](uint32_t old, uint32_t now) { return renamer.isSame(old, now); });

  for (StringRef line : before.code.aliasLines)
    rows.push_back({Row::Same, line.str()});
  for (std::string &line : renamer.newAliasLines())
    rows.push_back({Row::Added, std::move(line)});
  std::ranges::move(body, std::back_inserter(rows));
  findPredecessors(before, after, predecessors);
}

Comparison Comparison::ofLines(StringRef before, StringRef after) {
  auto keysOf = [](StringRef text, SmallVector<StringRef> &lines) {
    text.rtrim('\n').split(lines, '\n');
    std::vector<LineKeys> keys(lines.size());
    for (auto [key, line] : llvm::zip(keys, lines))
      key.fill(llvm::hash_value(line));
    return keys;
  };
  SmallVector<StringRef> oldLines, newLines;
  Comparison result;
  result.predecessors =
      alignLines(keysOf(before, oldLines), keysOf(after, newLines));
  result.rows = rowsOf(
      result.predecessors, oldLines.size(),
      [&](uint32_t line) { return oldLines[line].str(); },
      [&](uint32_t line) { return newLines[line].str(); },
      [](uint32_t, uint32_t) { return true; });
  return result;
}

std::string Comparison::textWithout(Row::Kind other) const {
  std::string text;
  for (const Row &row : rows)
    if (row.kind != other)
      text += row.text + '\n';
  return text;
}

void Comparison::print(llvm::raw_ostream &out) const {
  constexpr size_t kContext = 3;
  auto isChanged = [](const Row &row) { return row.kind != Row::Same; };
  auto countWithout = [](ArrayRef<Row> some, Row::Kind other) {
    return some.size() - std::ranges::count(some, other, &Row::kind);
  };
  size_t oldLine = 1, newLine = 1;
  for (ArrayRef<Row> rest = rows; llvm::any_of(rest, isChanged);) {
    size_t end = rest.take_until(isChanged).size();
    size_t skipped = end - std::min(end, kContext);
    for (size_t next = end; next < rest.size() && next <= end + 2 * kContext;
         ++next)
      if (isChanged(rest[next]))
        end = next + 1;
    ArrayRef<Row> hunk = rest.take_front(end + kContext).drop_front(skipped);
    rest = rest.drop_front(skipped + hunk.size());

    size_t oldCount = countWithout(hunk, Row::Added);
    size_t newCount = countWithout(hunk, Row::Removed);
    oldLine += skipped;
    newLine += skipped;
    out << "@@ -" << oldLine - (oldCount == 0) << ',' << oldCount << " +"
        << newLine - (newCount == 0) << ',' << newCount << " @@\n";
    for (const Row &row : hunk)
      out << " -+"[row.kind] << row.text << '\n';
    oldLine += oldCount;
    newLine += newCount;
  }
}

} // namespace llvmlsp
