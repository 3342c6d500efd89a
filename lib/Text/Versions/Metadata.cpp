// Access groups, alias scopes and type-based alias information were ops in an
// `llvm.metadata`, named by symbol. They are now attributes, which become
// aliases of the same names.
#include "Base/Limits.h"
#include "Syntax/QuotedString.h"
#include "Versions/Rewriter.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::legacy {
namespace {

/// Such an op was unlike every other. Its attribute needs a `distinct` for
/// that.
bool hasIdentity(OpSyntax member) {
  return llvm::is_contained(
      {"llvm.access_group", "llvm.alias_scope", "llvm.alias_scope_domain"},
      member.name());
}

/// By symbol, in the order of the text.
using Members = llvm::MapVector<StringRef, OpSyntax>;

class AliasWriter {
public:
  AliasWriter(Rewriter &rewriter, const Members &members)
      : takenNames(rewriter.takenNames), members(members) {
    if (!takenNames.empty())
      return;
    const SyntaxTree &tree = rewriter.tree;
    for (Index index = 0; index < tree.size(); ++index)
      if (tree[index].isAliasName())
        takenNames.insert(tree[index].text);
      else if (tree[index].is("distinct"))
        takenNames.insert(tree[index + 2].text);
  }

  std::string definitions;

  /// Returns the alias of a member. The first call defines it, after those that
  /// it names.
  std::string aliasOf(StringRef symbol) {
    OpSyntax op = members.lookup(symbol);
    if (!op || depth == limits::kNesting)
      return symbol.str();
    if (auto known = aliases.find(symbol); known != aliases.end())
      return known->second;
    std::string alias = aliases[symbol] = newAlias(symbol);
    llvm::SaveAndRestore nested(depth, depth + 1);
    SmallVector<std::string> fields;
    if (hasIdentity(op))
      fields.push_back("id = distinct[" + newNumber() + "]<>");
    for (StringRef key : {"id", "members", "base_type", "access_type", "offset",
                          "constant", "domain", "description"})
      if (Syntax entry = op.rest().group('{').entry(key))
        fields.push_back(spell(entry.before(":")) +
                         (entry.size() == 1 ? " = true" : ""));
    definitions +=
        (alias + " = #" + op.name() + "<" + llvm::join(fields, ", ") + ">\n")
            .str();
    return alias;
  }

private:
  std::string spell(Syntax entry) {
    std::string spelling = entry.text();
    std::vector<TextEdit> edits;
    for (const Token &token :
         tokenize(spelling, Range::sized(0, spelling.size())))
      if (token.is(Token::Symbol))
        edits.push_back({token.range(), aliasOf(token.text)});
    return applyEdits(spelling, std::move(edits));
  }

  /// An alias may have fewer kinds of character than a symbol.
  std::string newAlias(StringRef symbol) {
    std::string stem = unquotedName(symbol);
    std::ranges::replace_if(stem, std::not_fn(llvm::isAlnum), '_');
    stem.insert(0, !stem.empty() && llvm::isDigit(stem.front()) ? "#_" : "#");
    std::string alias = stem;
    for (unsigned count = 2; !takenNames.insert(alias).second; ++count)
      alias = stem + "_" + std::to_string(count);
    return alias;
  }

  std::string newNumber() {
    while (!takenNames.insert(std::to_string(number)).second)
      ++number;
    return std::to_string(number);
  }

  llvm::StringSet<> &takenNames;
  const Members &members;
  llvm::StringMap<std::string> aliases;
  unsigned number = 0;
  unsigned depth = 0;
};

/// Returns today's fields for the old options of a loop, or nothing if one of
/// them is unknown.
std::optional<SmallVector<std::string>> loopFieldsFor(Syntax options) {
  struct Option {
    StringRef name, group, field, type = "";
  };
  constexpr Option kOptions[] = {
      {"disable_unroll", "unroll", "disable"},
      {"disable_licm", "licm", "disable"},
      {"interleave_count", "interleave", "count", " : i32"},
      {"disable_pipeline", "pipeline", "disable"},
      {"pipeline_initiation_interval", "pipeline", "initiationinterval",
       " : i32"}};
  llvm::MapVector<StringRef, SmallVector<std::string, 2>> groups;
  for (Syntax entry : options.elements()) {
    const Option *option =
        std::ranges::find(kOptions, entry.front().text, &Option::name);
    if (option == std::end(kOptions))
      return std::nullopt;
    groups[option->group].push_back(
        (option->field + " = " + entry.value().text() + option->type).str());
  }
  SmallVector<std::string> fields;
  for (const auto &[group, settings] : groups)
    fields.push_back((group + " = <" + llvm::join(settings, ", ") + ">").str());
  return fields;
}

} // namespace

void rewriteMetadata(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax body = op.rest().group('{');
  Members members;
  for (Index index = body.begin; index < body.end; ++index)
    if (OpSyntax member = OpSyntax::namedAt(tree, index);
        member && member.name() != "llvm.return") {
      if (!member.name().starts_with("llvm.tbaa_") && !hasIdentity(member)) {
        rewriter.addObstacle(index, "'llvm.metadata' is gone, and '" +
                                        member.name() +
                                        "' has no attribute to take its place");
        return;
      }
      members[tree[index + 1].text] = member;
    }

  AliasWriter writer(rewriter, members);
  for (StringRef symbol : members.keys())
    writer.aliasOf(symbol);
  std::vector<TextEdit> edits = tree.span(op.head(), op.rest().end).remove();
  edits.push_back(tree.insertBefore(0, writer.definitions));
  for (Index index = 0; index < tree.size(); ++index) {
    if (tree[index].is("llvm.tbaa") &&
        tree[index + 3].text == tree[op.head() + 1].text)
      edits.push_back({tree[index].range(), "tbaa"});
    else if (tree[index].text == tree[op.head() + 1].text &&
             tree[index + 1].is(':') && members.contains(tree[index + 3].text))
      edits.push_back({tree.rangeOf(index, index + 3),
                       writer.aliasOf(tree[index + 3].text)});
  }
  rewriter.add(16, op.head(),
               "'llvm.metadata' is gone: its members are now attributes",
               std::move(edits));
}

void rewriteLoopOptions(Rewriter &rewriter, Index index) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax dictionary = tree.term(index + 2);
  Syntax options = dictionary.entry("options").value();
  std::optional<SmallVector<std::string>> fields = loopFieldsFor(
      options ? tree.term(rewriter.names.resolve(options.begin) + 1)
              : Syntax());
  if (!fields) {
    rewriter.addObstacle(index, "'llvm.loop' is now 'loop_annotation', which "
                                "has no field for one of these options");
    return;
  }

  // The access groups stay where they are, for `rewriteMetadata` to rename.
  Syntax groups = dictionary.entry("parallel_access").value();
  bool hasGroups = !groups.elements().empty();
  if (hasGroups)
    fields->push_back("parallelAccesses = ");
  std::string head = "loop_annotation = #llvm.loop_annotation<" +
                     llvm::join(*fields, ", ") + (hasGroups ? "" : ">");
  std::vector<TextEdit> edits =
      tree.span(index, hasGroups ? groups.begin + 1 : dictionary.end)
          .replace(head);
  if (hasGroups)
    llvm::append_range(edits,
                       tree.span(groups.end - 1, dictionary.end).replace(">"));
  rewriter.add(16, index, "'llvm.loop' is now 'loop_annotation'",
               std::move(edits));
}

} // namespace llvmlsp::legacy
