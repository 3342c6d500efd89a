// Type-based alias information was ops in an `llvm.metadata`, named by symbol.
// It is now attributes, which become aliases of the same names.
#include "Base/Limits.h"
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvmlsp::legacy {
namespace {

class AliasWriter {
public:
  explicit AliasWriter(const llvm::StringMap<OpSyntax> &members)
      : members(members) {}

  std::string text;

  /// Writes its alias, after those that it names.
  void write(StringRef symbol) {
    OpSyntax op = members.lookup(symbol);
    if (!op || !written.insert(symbol).second || depth == limits::kNesting)
      return;
    llvm::SaveAndRestore nested(depth, depth + 1);
    std::string fields;
    for (StringRef key :
         {"id", "members", "base_type", "access_type", "offset", "constant"})
      if (Syntax entry = op.rest().group('{').entry(key))
        fields += (fields.empty() ? "" : ", ") + spell(entry.before(":")) +
                  (entry.size() == 1 ? " = true" : "");
    text +=
        ("#" + symbol.drop_front() + " = #" + op.name() + "<" + fields + ">\n")
            .str();
  }

private:
  std::string spell(Syntax entry) {
    for (const Token &token : entry.tokens())
      if (token.is(Token::Symbol))
        write(token.text);
    std::string spelling = entry.text();
    for (const Token &token :
         tokenize(spelling, Range::sized(0, spelling.size())))
      if (token.is(Token::Symbol))
        spelling[token.offset] = '#';
    return spelling;
  }

  const llvm::StringMap<OpSyntax> &members;
  llvm::StringSet<> written;
  unsigned depth = 0;
};

} // namespace

void rewriteMetadata(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax body = op.rest().group('{');
  llvm::StringMap<OpSyntax> members;
  SmallVector<StringRef> symbols;
  for (Index index = body.begin; index < body.end; ++index)
    if (OpSyntax member = OpSyntax::namedAt(tree, index)) {
      if (!member.name().starts_with("llvm.tbaa_")) {
        rewriter.addObstacle(index, "'" + member.name() +
                                        "' is now an attribute; write it as "
                                        "one, or remove it and its uses");
        return;
      }
      symbols.push_back(tree[index + 1].text);
      members[symbols.back()] = member;
    }

  AliasWriter aliases(members);
  for (StringRef symbol : symbols)
    aliases.write(symbol);
  std::vector<TextEdit> edits = tree.span(op.head(), op.rest().end).remove();
  edits.push_back(tree.insertBefore(0, aliases.text));
  for (Index index = 0; index < tree.size(); ++index) {
    if (tree[index].is("llvm.tbaa") &&
        tree[index + 3].text == tree[op.head() + 1].text)
      edits.push_back({tree[index].range(), "tbaa"});
    else if (tree[index].text == tree[op.head() + 1].text &&
             tree[index + 1].is(':') && members.contains(tree[index + 3].text))
      edits.push_back({{tree[index].offset, tree[index + 3].offset + 1}, "#"});
  }
  rewriter.add(op.head(),
               "'llvm.metadata' is gone: its members are now attributes",
               std::move(edits));
}

} // namespace llvmlsp::legacy
