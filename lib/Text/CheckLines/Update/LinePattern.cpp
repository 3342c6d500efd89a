#include "CheckLines/Update/LinePattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace llvmlsp {

Variables::Variables(llvm::BumpPtrAllocator &arena, const Printout &printout,
                     const FileCheckOptions &options)
    : arena(&arena), printout(&printout) {
  for (StringRef definition : options.definitions)
    bind(definition.split('=').first, definition.split('=').second);
}

void Variables::bind(StringRef name, StringRef value) {
  const PrintedName *printed = printout->nameEndingWith(value);
  newest = new (*arena)
      Binding{name.copy(*arena), value, printed ? printed->entity : kAbsent,
              newest, llvm::hash_combine(hash(), name, value)};
}

void Variables::forgetLocals() {
  llvm::StringSet<> seen;
  for (const Binding *each = std::exchange(newest, nullptr); each;
       each = each->older)
    if (each->name.contains('$') && seen.insert(each->name).second)
      newest = new (*arena)
          Binding{each->name, each->value, each->entity, newest,
                  llvm::hash_combine(hash(), each->name, each->value)};
}

const Variables::Binding *Variables::find(StringRef name) const {
  const Binding *each = newest;
  while (each && each->name != name)
    each = each->older;
  return each;
}

const Variables::Binding *Variables::findFor(uint32_t entity) const {
  const Binding *each = newest;
  while (each && (each->entity != entity || find(each->name) != each))
    each = each->older;
  return each;
}

/// A numeric variable is taken to hold the text that it has matched. Arithmetic
/// is not followed, and matches every number.
static LinePattern::Piece readNumericPiece(StringRef block) {
  using Piece = LinePattern::Piece;
  StringRef regex = block.contains('%') ? "-?(0x)?[0-9a-fA-F]+" : "-?[0-9]+";
  auto [head, expression] = block.drop_front().split(':');
  bool isDefinition = block.contains(':');
  StringRef name =
      (isDefinition ? head.substr(head.rfind(',') + 1) : head).trim();
  if (!block.starts_with("#") || !isVariableName(name))
    return {Piece::Regex, regex};
  return {isDefinition ? Piece::Definition : Piece::Use, regex,
          ("#" + name).str()};
}

static LinePattern::Piece readPatternPiece(StringRef text,
                                           PatternPiece::Kind kind) {
  using Piece = LinePattern::Piece;
  if (kind == PatternPiece::Text)
    return {Piece::Text, text};
  StringRef block = text.drop_front(2).drop_back(2);
  if (kind == PatternPiece::Regex)
    return {Piece::Regex, block};
  if (kind == PatternPiece::Number)
    return readNumericPiece(block);
  auto [name, regex] = block.split(':');
  return {name == block ? Piece::Use : Piece::Definition, regex, name.str()};
}

LinePattern::LinePattern(StringRef test, const CheckDirective &directive,
                         const FileCheckOptions &options,
                         const Printout &printout)
    : directive(directive), options(&options), printout(&printout) {
  unsigned groups = 0;
  for (const PatternPiece &written : directive.pieces) {
    Piece piece = readPatternPiece(written.range.in(test), written.kind);
    if (piece.kind == Piece::Definition)
      groupOfPiece[pieces.size()] = ++groups;
    else if (piece.kind == Piece::Regex && piece.text.contains('|'))
      ++groups;
    if (piece.kind == Piece::Text) {
      for (StringRef word : llvm::split(piece.text, ' '))
        if (word.size() > keyword.size() && !word.contains('\t'))
          keyword = word;
    } else if (piece.kind != Piece::Use) {
      spansLines |= piece.text.contains("[:space:]");
      if (piece.text.contains('('))
        groups += llvm::Regex(piece.text).getNumMatches();
    }
    pieces.push_back(std::move(piece));
  }
  if (spansLines || options.ignoresCase)
    keyword = "";
}

bool LinePattern::hasUndefinedVariable(const Variables &variables) const {
  llvm::StringSet<> own;
  for (const Piece &piece : pieces)
    if (piece.kind == Piece::Definition)
      own.insert(piece.variable);
    else if (piece.kind == Piece::Use && !own.contains(piece.variable) &&
             !variables.find(piece.variable))
      return true;
  return false;
}

std::string LinePattern::escape(StringRef text) const {
  if (options->hasStrictWhitespace)
    return llvm::Regex::escape(text);
  std::string regex;
  while (!text.empty()) {
    StringRef word = text.take_front(text.find_first_of(" \t"));
    regex += llvm::Regex::escape(word);
    if (word.size() < text.size())
      regex += "[ \t]+";
    text = text.substr(word.size()).ltrim(" \t");
  }
  return regex;
}

std::string LinePattern::regexFor(const Variables &variables) const {
  std::string regex;
  llvm::StringMap<unsigned> own;
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    if (piece.kind == Piece::Text) {
      regex += escape(piece.text);
    } else if (piece.kind == Piece::Regex) {
      regex += piece.text.contains('|') ? ("(" + piece.text + ")").str()
                                        : piece.text.str();
    } else if (piece.kind == Piece::Definition) {
      regex += ("(" + piece.text + ")").str();
      own[piece.variable] = groupOfPiece.at(index);
    } else if (own.contains(piece.variable)) {
      regex += "\\" + std::to_string(own[piece.variable]);
    } else {
      regex += escape(variables.find(piece.variable)->value);
    }
  }
  if (!options->matchesFullLines || directive.kind == CheckDirective::Not ||
      directive.isLiteral)
    return regex;
  std::string blanks = options->hasStrictWhitespace ? "" : "[ \t]*";
  return "^" + blanks + regex + blanks + "$";
}

std::optional<LinePattern::Match>
LinePattern::find(Range range, const Variables &variables) const {
  if (pieces.empty() || directive.isMalformed || range.begin > range.end ||
      directive.kind == CheckDirective::Refused ||
      hasUndefinedVariable(variables))
    return std::nullopt;
  std::string regex = regexFor(variables);
  auto compiled = cache.find(regex);
  if (compiled == cache.end()) {
    unsigned flags = llvm::Regex::Newline;
    if (options->ignoresCase)
      flags |= llvm::Regex::IgnoreCase;
    compiled = cache.try_emplace(regex, regex, flags).first;
  }

  constexpr size_t kMostLinesSpanned = 16;
  StringRef text = printout->text;
  const std::vector<PrintedLine> &lines = printout->lines;
  for (size_t line = printout->lineAt(range.begin);
       line < lines.size() && lines[line].range.begin <= range.end; ++line) {
    size_t last = spansLines
                      ? std::min(line + kMostLinesSpanned, lines.size() - 1)
                      : line;
    Offset from = std::max(range.begin, lines[line].range.begin);
    StringRef rest = text.slice(from, lines[last].range.end);
    if (!rest.contains(keyword))
      continue;
    auto [entry, isNew] = compiled->second.groups.try_emplace(from);
    SmallVector<StringRef, 4> &groups = entry->second;
    if (isNew && !compiled->second.regex.match(rest, &groups))
      groups.clear();
    if (groups.empty())
      continue;
    Match match = {
        Range::sized(groups[0].data() - text.data(), groups[0].size()),
        variables};
    if (match.range.begin > lines[line].range.end)
      continue;
    if (match.range.begin >= range.end && range.end != lines[line].range.end)
      break;
    for (auto [piece, group] : groupOfPiece)
      if (group < groups.size())
        match.variables.bind(pieces[piece].variable, groups[group]);
    return match;
  }
  return std::nullopt;
}

} // namespace llvmlsp
