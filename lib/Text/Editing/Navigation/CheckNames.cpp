#include "Editing/Navigation/CheckNames.h"

#include "CheckLines/Bindings.h"
#include "CheckLines/StrayChecks.h"
#include "Lit/RunLine.h"
#include "Syntax/QuotedString.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace llvmlsp {
namespace {

std::optional<VariableMention> mentionAt(const TestChecks &test,
                                         Offset offset) {
  for (const FileCheckCall &call : test.calls)
    for (const CheckDirective &check : call.checks)
      for (const VariableMention &each : check.variables)
        if (each.name.touches(offset))
          return each;
  return std::nullopt;
}

bool isInImplicitCheck(const FileCheckOptions &options, StringRef name) {
  return llvm::any_of(options.implicitCheckNots, [&](StringRef pattern) {
    std::string line = (":" + pattern).str();
    std::optional<CheckDirective> check = readCheckAt(line, {0, 0});
    return check &&
           llvm::any_of(check->variables, [&](const VariableMention &each) {
             return each.name.in(line) == name;
           });
  });
}

/// Returns the variable, other than the one that is renamed, that keeps it from
/// having `name` wherever the two stand. FileCheck lets no number share its
/// name with a string, or with a number of another format.
std::optional<Range> findNumericClash(const TestChecks &test,
                                      const CheckVariable &variable,
                                      StringRef name) {
  for (const FileCheckCall &call : test.calls)
    for (const CheckDirective &check : call.checks)
      for (const VariableMention &each : check.variables)
        if ((each.isNumeric || variable.isNumeric) &&
            each.name.in(test.text) == name)
          return each.name;
  return std::nullopt;
}

/// Whether lit, and each call of FileCheck, find the same lines in both. A
/// definition such as `[[RUN:.*]]` makes a line of another kind.
bool haveSameLines(const TestChecks &before, const TestChecks &after) {
  return before.runLines.size() == after.runLines.size() &&
         readConditions(before.text).undecided ==
             readConditions(after.text).undecided &&
         StringRef(before.text).count("DEFINE:") ==
             StringRef(after.text).count("DEFINE:") &&
         llvm::equal(before.calls, after.calls,
                     [](const FileCheckCall &a, const FileCheckCall &b) {
                       return a.checks.size() == b.checks.size();
                     });
}

/// Returns the first use that reads another definition after the edits.
std::optional<Range> findChangedUse(const TestChecks &before,
                                    const TestChecks &after,
                                    ArrayRef<TextEdit> edits) {
  auto moved = [&](Range range) -> Offset {
    size_t editsBefore =
        std::ranges::lower_bound(edits, range, {}, &TextEdit::range) -
        edits.begin();
    return range.begin +
           editsBefore * (edits[0].text.size() - edits[0].range.size());
  };
  for (auto [old, now] : llvm::zip(before.calls, after.calls))
    for (auto [a, b] : llvm::zip(bindVariables(before.text, old),
                                 bindVariables(after.text, now)))
      if (a.source != b.source || (a.source == VariableBinding::Check &&
                                   moved(a.definition) != b.definition.begin))
        return a.mention.name;
  return std::nullopt;
}

/// Returns the text whose checks can only mean this symbol: all of it, or its
/// chunk if another chunk has the name too.
std::optional<Range> reachOf(const Document &document, const Symbol &symbol,
                             ArrayRef<Occurrence> occurrences) {
  std::string name = canonicalName(spellSymbol(symbol.name));
  Range reach = {0, document.size()};
  Range chunk = document.rangeOf(*symbol.node->scope->chunk);
  for (const Node *node = document.firstNode(); node; node = node->next())
    for (const Token &token : tokenize(node->item.text, node->item.code)) {
      if (!token.is(Token::Symbol) || canonicalName(token.text) != name)
        continue;
      Range range = token.range().shifted(node->offset());
      if (std::ranges::binary_search(occurrences, range, {},
                                     &Occurrence::range))
        continue;
      if (chunk.contains(range))
        return std::nullopt;
      reach = chunk;
    }
  return reach;
}

/// Whether the pieces of a pattern that follow a name may match more of it.
bool mayContinueName(StringRef rest) {
  if (rest.starts_with("[["))
    return true;
  return rest.consume_front("{{") && !rest.empty() &&
         (rest.front() == '[' || isPrefixCharacter(rest.front()) ||
          !rest.split('\n')
               .first.split("}}")
               .second.take_while(isPrefixCharacter)
               .empty());
}

/// Adds the places where a check has `name` as text, with its `@`.
void findSymbolIn(StringRef text, const CheckDirective &check, StringRef name,
                  std::map<Range, bool> &hasSigil) {
  for (const PatternPiece &piece : check.pieces) {
    StringRef upToEnd = text.take_front(piece.range.end);
    for (size_t at = upToEnd.find('@', piece.range.begin);
         piece.kind == PatternPiece::Text && at != StringRef::npos;
         at = upToEnd.find('@', at + 1))
      if (Token token = Lexer(upToEnd, at).next();
          token.is(Token::Symbol) && unquotedName(token.text) == name &&
          !mayContinueName(text.substr(token.end())))
        hasSigil[token.range()] = true;
  }
  // A label is often the name alone.
  if (check.kind == CheckDirective::Label &&
      check.pattern.in(text).rtrim("(:") == name)
    hasSigil[Range::sized(check.pattern.begin, name.size())] = false;
}

} // namespace

std::optional<CheckVariable> findCheckVariable(const Document &document,
                                               Offset offset) {
  constexpr Offset kLongestLine = 64 << 10;
  Range line = document.lineRange(document.lineAt(offset));
  if (line.size() > kLongestLine ||
      !StringRef(document.text(line)).contains("[["))
    return std::nullopt;
  TestChecks test = readTestChecks(document);
  std::optional<VariableMention> own = mentionAt(test, offset);
  if (!own)
    return std::nullopt;

  // No name starts at offset 0, so that stands for a `-D` option.
  constexpr Offset kOption = 0;
  StringRef name = own->name.in(test.text);
  CheckVariable variable = {own->name, {}, own->isNumeric};
  llvm::EquivalenceClasses<Offset> classes;
  std::map<Range, bool> isDefinition;
  for (const FileCheckCall &call : test.calls) {
    variable.isOnRunLine |= isInImplicitCheck(call.options, name);
    for (const auto &[mention, source, definition] :
         bindVariables(test.text, call)) {
      if (mention.name.in(test.text) != name)
        continue;
      isDefinition[mention.name] = mention.isDefinition;
      classes.insert(mention.name.begin);
      if (source == VariableBinding::Check || source == VariableBinding::Option)
        classes.unionSets(mention.name.begin, source == VariableBinding::Check
                                                  ? definition.begin
                                                  : kOption);
    }
  }
  variable.isOnRunLine |= classes.isEquivalent(own->name.begin, kOption);
  for (auto [range, defines] : isDefinition)
    if (classes.isEquivalent(own->name.begin, range.begin))
      variable.occurrences.push_back({range, defines});
  return variable;
}

llvm::Error checkIsRenamable(const Document &document,
                             const CheckVariable &variable) {
  std::string name = document.text(variable.atCursor);
  if (variable.isOnRunLine)
    return llvm::createStringError("an option of FileCheck names '" + name +
                                   "' too, so it cannot be renamed here");
  if (llvm::none_of(variable.occurrences,
                    std::mem_fn(&Occurrence::isDefinition)))
    return llvm::createStringError("'" + name + "' is not defined");

  TestChecks test = readTestChecks(document);
  if (test.hasAllPrefixes)
    return llvm::Error::success();
  for (const StrayComment &comment : findStrayComments(test))
    for (const VariableMention &each : variablesOf(comment, test.text))
      if (each.name.in(test.text) == name)
        return llvm::createStringError(
            "only lit's configuration knows whether line " +
            Twine(document.lineAt(each.name.begin) + 1) +
            " is a check that means the same '" + name + "'");
  return llvm::Error::success();
}

llvm::Expected<std::vector<TextEdit>>
renameCheckVariable(const Document &document, const CheckVariable &variable,
                    StringRef newName) {
  TestChecks before = readTestChecks(document);
  StringRef oldName = variable.atCursor.in(before.text);
  std::string name = newName.str();
  if (oldName.starts_with("$") && !newName.starts_with("$"))
    name.insert(0, "$");
  if (!isVariableName(name))
    return llvm::createStringError(
        "'" + name +
        "' is not a valid name: use letters, digits and '_', with no digit "
        "first");
  std::vector<TextEdit> edits;
  if (name == oldName)
    return edits;
  for (const Occurrence &each : variable.occurrences)
    edits.push_back({each.range, name});

  auto lineOf = [&](Range range) {
    return std::to_string(document.lineAt(range.begin) + 1);
  };
  for (const FileCheckCall &call : before.calls)
    if (isInImplicitCheck(call.options, name) ||
        llvm::is_contained(
            llvm::map_range(call.options.definitions, nameDefinedBy), name))
      return llvm::createStringError("the RUN line on line " +
                                     Twine(call.line) + " already names '" +
                                     name + "'");
  if (std::optional<Range> other = findNumericClash(before, variable, name))
    return llvm::createStringError(
        "'" + name + "' is already a variable, on line " + lineOf(*other));
  Document renamed;
  renamed.replace({}, applyEdits(before.text, edits));
  TestChecks after = readTestChecks(renamed);
  if (!haveSameLines(before, after))
    return llvm::createStringError("lit or FileCheck would take '" + name +
                                   ":' for a directive");
  if (std::optional<Range> use = findChangedUse(before, after, edits))
    return llvm::createStringError("with the name '" + name +
                                   "', the use on line " + lineOf(*use) +
                                   " would read another definition");
  return edits;
}

std::vector<TextEdit> renameInChecks(const Document &document,
                                     const Symbol &symbol,
                                     ArrayRef<Occurrence> occurrences,
                                     StringRef newName) {
  TestChecks test = readTestChecks(document);
  std::optional<Range> reach = test.calls.empty() || newName == symbol.name
                                   ? std::nullopt
                                   : reachOf(document, symbol, occurrences);
  if (!reach)
    return {};
  std::map<Range, bool> hasSigil;
  for (const FileCheckCall &call : test.calls)
    for (const CheckDirective &check : call.checks)
      if (reach->contains(check.range()))
        findSymbolIn(test.text, check, symbol.name, hasSigil);

  std::string spelling = spellSymbol(newName);
  std::vector<TextEdit> edits;
  for (auto [range, withSigil] : hasSigil)
    // What stands in the code as well is renamed there.
    if (!std::ranges::binary_search(occurrences, range, {}, &Occurrence::range))
      edits.push_back({range, spelling.substr(withSigil ? 0 : 1)});
  return edits;
}

} // namespace llvmlsp
