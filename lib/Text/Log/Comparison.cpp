#include "Log/Comparison.h"

#include "Base/Limits.h"
#include "Base/Printable.h"
#include "Log/CodeLines.h"
#include "Syntax/Locals.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <unordered_map>
#include <unordered_set>

namespace llvmlsp {

namespace {

using Index = SyntaxTree::Index;
using Row = Comparison::Row;

using Piece = CodeLines::Piece;

/// One side: its lines, and which definition each name on them means.
class Side {
public:
  explicit Side(StringRef text) : code(text), keys(code.lines.size()) {
    SyntaxTree tree(text.str(), 0, Fields::Skipped);
    Locals locals(tree);
    llvm::DenseMap<Index, Offset> firstUses;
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
        const Locals::Definition *found = locals.resolve(token);
        added.names.push_back(found ? found->token : token);
        if (added.names.back() != token) {
          if (found->token > token)
            firstUses.try_emplace(found->token, tree[token].offset);
          continue;
        }
        Definition &definition = definitions[token] = {
            tree[token].range().in(text), static_cast<uint32_t>(number),
            static_cast<uint32_t>(added.names.size())};
        if (found) {
          definition.scope = found->scope;
          definition.takenFrom = firstUses.lookup_or(token, found->visibleFrom);
        }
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
    /// The scope is empty for a name that nothing defines.
    Range scope = {};
    /// From this offset on, no region in the scope may define the name again.
    Offset takenFrom = 0;
  };

  CodeLines code;
  std::vector<Line> lines;
  llvm::DenseMap<Index, Definition> definitions;
  std::vector<LineKeys> keys;

  /// An op is keyed together with its users, with all that it is computed from,
  /// with its operands, or alone.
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

/// Returns `line` without locations, and with some pieces spelt otherwise.
std::string respelt(CodeLines &code, StringRef line, unsigned depth,
                    function_ref<std::string(const Piece &)> spell) {
  std::string text(2 * size_t{std::min(depth, limits::kNesting)}, ' ');
  CodeLines::Reader reader(code, line);
  for (Piece piece = reader.next(); piece.kind != Piece::End;
       piece = reader.next()) {
    if (piece.token.offset > 0 && llvm::isSpace(line[piece.token.offset - 1]))
      text += ' ';
    text += spell(piece);
  }
  return text;
}

std::string asItIs(const Piece &piece) { return piece.token.text.str(); }

/// Gives the later side's names spellings that the earlier side does not use.
/// Different names never get the same one.
class FreshNames {
public:
  llvm::StringSet<> earlier, later;

  StringRef of(StringRef name) {
    if (!earlier.contains(name))
      return name;
    auto [entry, isNew] = given.try_emplace(name, name);
    while (isNew && (earlier.contains(entry->second) ||
                     !later.insert(entry->second).second))
      entry->second.insert(1, "new_");
    return entry->second;
  }

private:
  llvm::StringMap<std::string> given;
};

/// Spells the later side's lines with the names of the earlier.
class Renamer {
public:
  Renamer(Side &before, Side &after, ArrayRef<uint32_t> matches)
      : before(before), after(after), matcher(before.code, after.code) {
    pairLocals(matches);
    dropClashes();
    for (auto [number, match] : llvm::enumerate(matches))
      isKept.push_back(match != kUnmatched && isSame(match, number));

    for (auto [side, names] :
         {std::pair(&before, &fresh.earlier), {&after, &fresh.later}}) {
      for (const auto &[token, definition] : side->definitions)
        names->insert(definition.name);
      for (const CodeLines::Alias &alias : side->code.aliases())
        names->insert(alias.name);
    }
    renameAliases();
  }

  /// For each later line, whether it says what its match does.
  std::vector<bool> isKept;

  std::string spell(uint32_t number) {
    ArrayRef<Index> names = after.lines[number].names;
    return respelt(after.code, after.code.lines[number],
                   after.lines[number].depth, [&](const Piece &piece) {
                     if (piece.alias)
                       needed.insert(piece.alias);
                     return piece.kind == Piece::Local && !names.empty()
                                ? spellLocal(names.consume_front()).str()
                                : spellGlobal(piece);
                   });
  }

  /// Returns the definitions that the spelt lines need and the earlier side
  /// lacks. One whose value is among `shapesBefore` is no change.
  std::vector<Row>
  newAliases(const std::unordered_set<uint64_t> &shapesBefore) {
    std::vector<Row> rows;
    for (const CodeLines::Alias &alias : llvm::reverse(after.code.aliases())) {
      const std::string &name = aliasNames[&alias];
      if (!needed.contains(&alias) || fresh.earlier.contains(name))
        continue;
      std::string value =
          respelt(after.code, alias.value, 0, [&](const Piece &piece) {
            if (piece.alias)
              needed.insert(piece.alias);
            return spellGlobal(piece);
          });
      rows.push_back(
          {shapesBefore.contains(alias.shape.hash) ? Row::Same : Row::Added,
           (Twine(name) + " = " + value).str()});
    }
    std::ranges::reverse(rows);
    return rows;
  }

private:
  void pairLocals(ArrayRef<uint32_t> matches) {
    llvm::DenseSet<Index> claimed;
    // An op that has moved or been replaced is known by its users.
    for (bool byUse : {false, true})
      for (auto [number, match] : llvm::enumerate(matches))
        if (match != kUnmatched)
          for (auto [old, now] :
               llvm::zip(before.lines[match].names, after.lines[number].names))
            if ((byUse || (after.definitions.lookup(now).line == number &&
                           before.definitions.lookup(old).line == match)) &&
                canPair(old, now) && !earlier.contains(now) &&
                claimed.insert(old).second)
              earlier[now] = old;
  }

  /// A name without a definition can only be itself.
  bool canPair(Index old, Index now) const {
    Side::Definition a = before.definitions.lookup(old),
                     b = after.definitions.lookup(now);
    return a.scope.empty() == b.scope.empty() &&
           (!a.scope.empty() || a.name == b.name);
  }

  /// Sibling regions reuse names, and a pass may merge those regions. Only one
  /// of the values that then share a scope can keep its earlier name.
  void dropClashes() {
    std::vector<std::pair<Offset, Index>> outermostFirst;
    for (auto [now, old] : earlier)
      if (Range scope = after.definitions.lookup(now).scope; !scope.empty())
        outermostFirst.emplace_back(scope.begin, now);
    llvm::sort(outermostFirst);

    llvm::StringMap<SmallVector<Side::Definition, 1>> holders;
    for (Index now : llvm::make_second_range(outermostFirst)) {
      Side::Definition own = after.definitions.lookup(now);
      auto &around = holders[before.definitions.lookup(earlier[now]).name];
      while (!around.empty() && !around.back().scope.contains(own.scope))
        around.pop_back();
      if (llvm::any_of(around, [&](const Side::Definition &other) {
            return other.name != own.name &&
                   (other.scope == own.scope ||
                    (own.name.starts_with("%") &&
                     other.takenFrom < own.scope.end));
          }))
        earlier.erase(now);
      else
        around.push_back(own);
    }
  }

  bool isSame(uint32_t old, uint32_t now) {
    return std::ranges::equal(
               before.lines[old].names, after.lines[now].names, {}, {},
               [&](Index name) {
                 return earlier.lookup_or(name, SyntaxTree::kNone);
               }) &&
           matcher.isSame(before.code.lines[old], after.code.lines[now]);
  }

  void renameAliases() {
    llvm::StringMap<StringRef> nameOfValue;
    for (const CodeLines::Alias &alias : before.code.aliases())
      nameOfValue.try_emplace(respelt(before.code, alias.value, 0, asItIs),
                              alias.name);
    for (const CodeLines::Alias &alias : after.code.aliases()) {
      StringRef name = nameOfValue.lookup(
          respelt(after.code, alias.value, 0,
                  [&](const Piece &piece) { return spellGlobal(piece); }));
      aliasNames[&alias] = name.empty() ? fresh.of(alias.name) : name;
    }
  }

  StringRef spellLocal(Index now) {
    if (auto old = earlier.find(now); old != earlier.end())
      return before.definitions.lookup(old->second).name;
    Side::Definition own = after.definitions.lookup(now);
    return own.scope.empty() ? own.name : fresh.of(own.name);
  }

  std::string spellGlobal(const Piece &piece) {
    if (piece.alias)
      return aliasNames.lookup(piece.alias);
    if (piece.kind != Piece::DistinctNumber)
      return asItIs(piece);
    StringRef number = piece.token.text;
    if (StringRef old = matcher.earlierNumbers.lookup(number); !old.empty())
      return old.str();
    if (!firstFreeNumber)
      firstFreeNumber = findFreeNumber();
    return std::to_string(
        newNumbers.try_emplace(number, *firstFreeNumber + newNumbers.size())
            .first->second);
  }

  /// Returns a `distinct` number above all those of the earlier side.
  uint64_t findFreeNumber() {
    uint64_t free = 0;
    for (StringRef line :
         llvm::concat<StringRef>(before.code.aliasLines, before.code.lines))
      while (!(line = line.split("distinct[").second).empty())
        if (uint64_t number = 0; !line.consumeInteger(10, number))
          free = std::max(free, number + 1);
    return free;
  }

  Side &before, &after;
  LineMatcher matcher;
  llvm::DenseMap<Index, Index> earlier;
  FreshNames fresh;
  llvm::DenseMap<const CodeLines::Alias *, std::string> aliasNames;
  llvm::DenseSet<const CodeLines::Alias *> needed;
  llvm::StringMap<uint64_t> newNumbers;
  std::optional<uint64_t> firstFreeNumber;
};

/// Adds the shape of each `<...>` on the line, with and without the word before
/// it. Those are what the printer may give an alias.
void addInlineShapes(CodeLines &code, StringRef line,
                     std::unordered_set<uint64_t> &shapes) {
  struct Group {
    CodeLines::Shape word, body;
  };
  SmallVector<Group> open;
  CodeLines::Shape last;
  CodeLines::Reader reader(code, line);
  for (Piece piece = reader.next(); piece.kind != Piece::End;
       piece = reader.next()) {
    if (piece.token.is('<'))
      open.push_back({last, {}});
    last = piece.shape();
    if (open.empty())
      continue;
    open.back().body.append(last);
    if (!piece.token.is('>'))
      continue;
    auto [word, body] = open.pop_back_val();
    word.append(body);
    shapes.insert({body.hash, word.hash});
    if (!open.empty())
      open.back().body.append(body);
  }
}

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
  auto oldLine = [&](uint32_t line) {
    return respelt(before.code, before.code.lines[line],
                   before.lines[line].depth, asItIs);
  };

  std::vector<Row> body = rowsOf(
      predecessors, before.lines.size(), oldLine,
      [&](uint32_t line) { return renamer.spell(line); },
      [&](uint32_t, uint32_t now) -> bool { return renamer.isKept[now]; });

  std::unordered_set<uint64_t> shapesBefore;
  if (!after.code.aliasLines.empty())
    for (const Row &row : body)
      if (row.kind == Row::Removed)
        addInlineShapes(before.code, before.code.lines[row.before],
                        shapesBefore);
  for (StringRef line : before.code.aliasLines)
    rows.push_back({Row::Same, respelt(before.code, line, 0, asItIs)});
  llvm::append_range(rows, renamer.newAliases(shapesBefore));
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

bool Comparison::isSame() const {
  return llvm::all_of(rows,
                      [](const Row &row) { return row.kind == Row::Same; });
}

std::string Comparison::textWithout(Row::Kind other) const {
  std::string text;
  for (const Row &row : rows)
    if (row.kind != other)
      text += row.text + '\n';
  return text;
}

namespace {

/// Some changed rows with their context. Lines count from 1.
struct Hunk {
  size_t beforeLine, beforeCount, afterLine, afterCount;
  ArrayRef<Row> rows;
};

std::vector<Hunk> hunksOf(ArrayRef<Row> rows) {
  std::vector<Hunk> hunks;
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
    hunks.push_back({oldLine - (oldCount == 0), oldCount,
                     newLine - (newCount == 0), newCount, hunk});
    oldLine += oldCount;
    newLine += newCount;
  }
  return hunks;
}

std::string withSign(const Row &row) { return " -+"[row.kind] + row.text; }

} // namespace

void Comparison::print(llvm::raw_ostream &out) const {
  for (const Hunk &hunk : hunksOf(rows)) {
    out << "@@ -" << hunk.beforeLine << ',' << hunk.beforeCount << " +"
        << hunk.afterLine << ',' << hunk.afterCount << " @@\n";
    for (const Row &row : hunk.rows)
      out << withSign(row) << '\n';
  }
}

void Comparison::write(llvm::json::OStream &out) const {
  out.attribute("isSame", isSame());
  out.attribute("before", jsonText(textWithout(Row::Added)));
  out.attribute("after", jsonText(textWithout(Row::Removed)));
  out.attributeArray("hunks", [&] {
    for (const Hunk &hunk : hunksOf(rows))
      out.object([&] {
        out.attribute("beforeLine", hunk.beforeLine);
        out.attribute("beforeCount", hunk.beforeCount);
        out.attribute("afterLine", hunk.afterLine);
        out.attribute("afterCount", hunk.afterCount);
        out.attributeArray("lines", [&] {
          for (const Row &row : hunk.rows)
            out.value(jsonText(withSign(row)));
        });
      });
  });
}

} // namespace llvmlsp
