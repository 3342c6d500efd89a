#include "Editing/Navigation/Locations.h"

#include "Editing/Navigation/References.h"
#include "Editing/Navigation/TrailingLocation.h"
#include "Findings/Finding.h"
#include "Syntax/QuotedString.h"
#include "Syntax/SyntaxTree.h"

#include "llvm/Support/Path.h"

namespace llvmlsp {

namespace path = llvm::sys::path;

/// Aliases can nest without a limit, and can double a chain at each step.
constexpr unsigned kDeepest = 4 * limits::kNesting;
constexpr size_t kMostPlaces = limits::kNesting;

/// The code of a node from some offset on.
class LocationReader::Tokens {
public:
  Tokens(const Node &node, Offset from)
      : node(node), base(node.offset()), lexer(node.item.text, from),
        next(lexer.nextCode()) {}

  const Node &node;

  const Token &peek() const { return next; }
  Token take() {
    lastEnd = next.end();
    return std::exchange(next, lexer.nextCode());
  }
  bool accept(StringRef spelling) {
    return next.is(spelling) && (take(), true);
  }
  /// Takes a `:` and the number after it.
  bool acceptNumber(unsigned &number) {
    if (!accept(":"))
      return false;
    StringRef digits = take().text;
    unsigned radix = digits.consume_front("0x") ? 16 : 10;
    return !digits.getAsInteger(radix, number);
  }
  /// Takes all up to and with the closer of the bracket that was last taken,
  /// and returns the text between the two.
  StringRef takeRestOfGroup(char closer) {
    Offset begin = next.offset, end = begin;
    for (std::string closers(1, closer);
         !closers.empty() && !next.is(Token::End); take()) {
      end = next.offset;
      if (next.closer())
        closers += next.closer();
      else if (next.is(closers.back()))
        closers.pop_back();
    }
    return Range{begin, end}.in(node.item.text);
  }
  /// Returns the document's range from `first` to the last token taken.
  Range since(const Token &first) const {
    return Range{first.offset, lastEnd}.shifted(base);
  }

private:
  Offset base;
  Lexer lexer;
  Token next;
  Offset lastEnd = 0;
};

/// MLIR's parser gives these names to text that came from no file.
static bool namesNoFile(StringRef name) {
  return name.empty() || name == "-" || name == "<stdin>";
}

static void append(SourceChain &chain, ArrayRef<SourceLocation> more) {
  llvm::append_range(chain, more.take_front(kMostPlaces - chain.size()));
}

LocationReader::Location LocationReader::read(Tokens &tokens, unsigned depth) {
  if (depth > kDeepest)
    return {};
  Token first = tokens.take();
  // A dialect's own kind of location tells us nothing.
  if (first.is(Token::Attribute) && tokens.accept("<")) {
    tokens.takeRestOfGroup('>');
    return {};
  }
  if (first.isAliasName()) {
    Location location = readAlias(tokens.node, first.text, depth);
    for (SourceLocation &place : location.places)
      place.range = tokens.since(first);
    return location;
  }
  if (first.is("fused"))
    return readFused(tokens, depth);
  // `loc(...)`, `"name"(...)` and `callsite(... at ...)`.
  if (first.isName() && tokens.accept("(")) {
    Location location = read(tokens, depth + 1);
    if (first.is("callsite") && tokens.accept("at"))
      append(location.places, read(tokens, depth + 1).places);
    return tokens.accept(")") ? location : Location();
  }

  SourceLocation place;
  if (!first.is(Token::String) || !tokens.acceptNumber(place.line))
    return {};
  if (unsigned end = 0;
      tokens.acceptNumber(place.column) && tokens.accept("to")) {
    if (tokens.peek().is(Token::Number))
      tokens.take();
    tokens.acceptNumber(end);
  }
  place.range = tokens.since(first);
  place.file = unquotedName(first.text);
  place.lacksDirectory = !path::is_absolute(place.file) &&
                         !path::is_absolute(place.file, path::Style::windows);
  return namesNoFile(place.file) ? Location()
                                 : Location{{std::move(place)}, {}};
}

LocationReader::Location
LocationReader::readAlias(const Node &user, StringRef name, unsigned depth) {
  const Node *alias = findAlias(user, name);
  if (!alias)
    return {};
  // An alias that leads back to itself finds this empty entry.
  if (aliases.try_emplace(alias).second) {
    Tokens tokens(*alias, alias->item.head.end);
    Location location =
        tokens.accept("=") ? read(tokens, depth + 1) : Location();
    aliases[alias] = std::move(location);
  }
  return aliases[alias];
}

LocationReader::Location LocationReader::readFused(Tokens &tokens,
                                                   unsigned depth) {
  Location whole;
  if (tokens.accept("<"))
    whole.metadata = {&tokens.node, tokens.takeRestOfGroup('>')};
  Metadata own = whole.metadata;
  if (!tokens.accept("["))
    return {};
  if (!tokens.peek().is(']'))
    do {
      Location part = read(tokens, depth + 1);
      if (whole.places.empty() || fused == Fused::AllPlaces)
        append(whole.places, part.places);
      if (!whole.metadata.node)
        whole.metadata = part.metadata;
    } while (tokens.accept(","));
  addDirectories(whole.places, own);
  return tokens.accept("]") ? whole : Location();
}

/// Only a `di_file` of the very same name tells where a file is. Compilers
/// differ on what its directory is for any other name.
std::string LocationReader::directoryOf(StringRef file, Metadata scope,
                                        unsigned depth) {
  auto [known, isNew] =
      directories.try_emplace({scope.text.data(), file.str()});
  if (!isNew || depth > limits::kNesting)
    return known->second;
  std::string &directory = known->second;
  SyntaxTree tree(scope.text.str());
  if (tree.isAlias(0)) {
    if (const Node *alias = findAlias(*scope.node, tree[0].text)) {
      StringRef definition = alias->item.code.in(alias->item.text);
      Lexer lexer(definition, alias->item.head.size());
      directory = directoryOf(
          file, {alias, definition.substr(lexer.nextCode().end())}, depth + 1);
    }
    return directory;
  }

  // A file is `<"name" in "directory">`, which `#llvm<di_file...>` may wrap.
  Syntax parameters = tree.all().group('<').element(0);
  if (parameters.front().is("di_file"))
    parameters = parameters.group('<').element(0);
  if (ArrayRef<Token> words = parameters.tokens();
      words.size() == 3 && words[1].is("in")) {
    if (unquotedName(words[0].text) == file)
      directory = unquotedName(words[2].text);
    return directory;
  }
  for (StringRef key : {"file", "scope", "compileUnit"})
    if (Syntax value = tree.all().parameter(key); value && directory.empty())
      directory = directoryOf(file, {scope.node, value.range().in(scope.text)},
                              depth + 1);
  return directory;
}

void LocationReader::addDirectories(SourceChain &places, Metadata scope) {
  for (SourceLocation &place : places) {
    if (!place.lacksDirectory || !scope.node)
      continue;
    llvm::SmallString<256> full(directoryOf(place.file, scope, 0));
    if (full.empty())
      continue;
    path::append(full, place.file);
    path::remove_dots(full);
    place.file = full.str();
    place.lacksDirectory = false;
  }
}

void LocationReader::addDirectoriesOfFunction(SourceChain &places,
                                              const Node &node) {
  if (!node.item.isDefinition ||
      llvm::none_of(places, std::mem_fn(&SourceLocation::lacksDirectory)))
    return;
  auto [subprogram, isNew] = subprograms.try_emplace(&node);
  if (isNew)
    subprogram->second = locationOfOpAt(node, node.item.head.begin).metadata;
  addDirectories(places, subprogram->second);
}

LocationReader::Location LocationReader::locationOfOpAt(const Node &node,
                                                        Offset offsetInItem) {
  const Node *holder = &node;
  std::optional<Offset> begin;
  if (node.item.kind == Item::Op) {
    begin = findTrailingLocation(node.item, offsetInItem);
  } else if (node.inner && node.inner->close &&
             offsetInItem >= node.item.code.begin) {
    holder = node.inner->close;
    begin = findContainerLocation(node.inner->open->item, holder->item);
  }
  if (!begin)
    return {};
  Tokens tokens(*holder, *begin);
  return read(tokens, 0);
}

SourceChain LocationReader::sourceAt(Offset offset) {
  const Node *node = document.nodeAt(offset);
  if (!node || document.isTooLarge())
    return {};
  SourceChain places = locationOfOpAt(*node, offset - node->offset()).places;
  addDirectoriesOfFunction(places, *node);
  return places;
}

SourceChain LocationReader::sourceOf(const Finding &finding) {
  // A finding may stand in an alias on behalf of an op that uses the alias.
  const Node *node = document.nodeAt(finding.range.begin);
  bool isInAlias = node && node->item.kind == Item::Alias;
  return sourceAt(isInAlias && !finding.op.empty() ? finding.op.begin
                                                   : finding.range.begin);
}

std::vector<SourceLocation> LocationReader::locationsIn(const Node &node) {
  std::vector<SourceLocation> found;
  if (node.item.kind == Item::Foreign ||
      !node.item.code.in(node.item.text).contains("loc"))
    return found;
  for (Tokens tokens(node, node.item.code.begin);
       !tokens.peek().is(Token::End);) {
    if (!tokens.accept("loc")) {
      tokens.take();
    } else if (tokens.accept("(")) {
      for (SourceLocation &place : read(tokens, 0).places)
        if (found.empty() || found.back().range != place.range)
          found.push_back(std::move(place));
    }
  }
  addDirectoriesOfFunction(found, node);
  return found;
}

} // namespace llvmlsp
