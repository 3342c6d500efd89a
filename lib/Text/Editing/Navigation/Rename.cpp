#include "Editing/Navigation/Rename.h"

#include "Document/Links.h"
#include "Document/Trees.h"
#include "Editing/Navigation/CheckNames.h"
#include "Editing/Navigation/Cursor.h"
#include "Editing/Navigation/References.h"
#include "Syntax/Locals.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {
namespace {

llvm::Error taken(const Document &document, const Twine &name, Offset at) {
  return llvm::createStringError("'" + name + "' is already defined, on line " +
                                 Twine(document.lineAt(at) + 1));
}

/// Returns another definition of `name` that could meet the one under the
/// cursor.
std::optional<Offset> findLocalClash(const Cursor &cursor, StringRef name) {
  Locals locals(cursor.tree);
  const Locals::Definition &own = *locals.resolve(cursor.index);
  for (const Locals::Definition &other : locals.named(name)) {
    bool meets = cursor.token().is(Token::Block)
                     ? own.scope == other.scope
                     : own.scope.contains(other.scope) ||
                           other.scope.contains(own.scope);
    if (meets && &other != &own)
      return cursor.tree[other.token].offset;
  }
  return std::nullopt;
}

/// Returns the new spelling of a value, block or alias.
llvm::Expected<std::string> respell(const Document &document,
                                    const Cursor &cursor, StringRef newName) {
  StringRef sigil = cursor.token().text.take_front();
  newName.consume_front(sigil);
  std::string spelling = (sigil + newName).str();
  Token token = Lexer(spelling).next();
  if (newName.empty() || token.text != spelling ||
      !token.is(cursor.token().kind))
    return llvm::createStringError(
        "'" + spelling +
        "' is not a valid name: use digits alone, or letters, digits and "
        "'_$.-' with no digit first");
  if (cursor.isOnLocal()) {
    if (std::optional<Offset> clash = findLocalClash(cursor, spelling))
      return taken(document, spelling, *clash);
    return spelling;
  }
  if (!token.isAliasName())
    return llvm::createStringError(
        "'" + spelling +
        "' is not a valid alias: names with a '.' belong to dialects");
  if (const Node *other = findAlias(*cursor.node, spelling);
      other && spelling != cursor.token().text)
    return taken(document, spelling, other->offset() + other->item.head.begin);
  return spelling;
}

/// Where braces do not match, a name may stand outside the scope that it was
/// meant for, and a rename would leave it behind.
llvm::Error checkNoneIsMissed(const Document &document, const Cursor &cursor,
                              ArrayRef<TextEdit> edits) {
  std::string name = canonicalName(cursor.token().text);
  std::optional<Offset> brace, missed;
  forEachNodeIn(
      document, document.rangeOf(*cursor.node->scope->chunk), [&](Node &node) {
        if (!brace && (isStrayBrace(node) ||
                       (node.item.kind == Item::Open && !node.inner->close)))
          brace = node.offset() + node.item.code.begin;
      });
  if (!brace)
    return llvm::Error::success();
  forEachNodeIn(
      document, document.rangeOf(*cursor.node->scope->chunk), [&](Node &node) {
        // Another function has values and blocks of its own.
        if (missed || (cursor.isOnLocal() && node.item.isDefinition))
          return;
        for (const Token &token : tokenize(node.item.text, node.item.code))
          if (Range range = token.range().shifted(node.offset());
              !missed && !token.is(Token::String) && !token.is(Token::Word) &&
              canonicalName(token.text) == name &&
              std::ranges::count(edits, range, &TextEdit::range) == 0)
            missed = range.begin;
      });
  if (!missed)
    return llvm::Error::success();
  return llvm::createStringError(
      "the brace on line " + Twine(document.lineAt(*brace) + 1) +
      " has no match, so it is not clear whether line " +
      Twine(document.lineAt(*missed) + 1) + " means the same '" + name +
      "'; mend the braces first");
}

llvm::Error checkSymbolName(const Document &document, const Symbol &symbol,
                            StringRef name) {
  if (name.empty())
    return llvm::createStringError("a symbol's name cannot be empty");
  SyntaxTree tree = treeOf(*symbol.node);
  std::optional<Symbol> other =
      lookUpSymbol(*symbol.node, tree, tree.at(symbol.nameRange.begin), name);
  if (other && other->nameRange != symbol.nameRange)
    return taken(document, spellSymbol(name), other->nameRange.begin);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Renamable> prepareRename(const Document &document,
                                        Offset offset) {
  if (std::optional<CheckVariable> found =
          findCheckVariable(document, offset)) {
    if (llvm::Error error = checkIsRenamable(document, *found))
      return error;
    Range name = found->atCursor;
    name.begin += document.text(name).starts_with('$') ? 1 : 0;
    return Renamable{name, document.text(name)};
  }
  Cursor cursor(document, offset);
  const Token &token = cursor.token();
  if (!cursor.isOnLocal() && !cursor.isOnAlias() && !token.is(Token::Symbol) &&
      !cursor.has(TokenRole::SymbolName))
    return llvm::createStringError("only values, blocks, symbols, aliases and "
                                   "the variables of checks can be renamed");
  if (!findDefinition(document, offset))
    return llvm::createStringError("'" + token.text + "' is not defined");
  if (!token.text.contains('"'))
    return Renamable{{token.offset + 1, token.end()},
                     token.text.drop_front().str()};
  QuotedString name(token);
  return Renamable{name.contents(), name.value().str()};
}

llvm::Expected<Renaming> rename(const Document &document, Offset offset,
                                StringRef newName) {
  if (llvm::Error error = prepareRename(document, offset).takeError())
    return error;

  Renaming result;
  if (std::optional<CheckVariable> found =
          findCheckVariable(document, offset)) {
    if (llvm::Error error = renameCheckVariable(document, *found, newName)
                                .moveInto(result.edits))
      return error;
    return result;
  }

  Cursor cursor(document, offset);
  std::vector<Occurrence> occurrences = findOccurrences(document, offset);
  std::string spelling, symName;
  if (std::optional<Symbol> symbol = cursor.symbol()) {
    std::string name = unquotedName(newName);
    if (llvm::Error error = checkSymbolName(document, *symbol, name))
      return error;
    spelling = spellSymbol(name);
    symName = spelling.ends_with('"') ? spelling.substr(1) : quote(name);
    result.inChecks = renameInChecks(document, *symbol, occurrences, name);
  } else if (llvm::Error error =
                 respell(document, cursor, newName).moveInto(spelling)) {
    return error;
  }

  for (const Occurrence &each : occurrences)
    result.edits.push_back(
        {each.range,
         document.text(each.range).starts_with('"') ? symName : spelling});
  if (llvm::Error error = checkNoneIsMissed(document, cursor, result.edits))
    return error;
  return result;
}

} // namespace llvmlsp
