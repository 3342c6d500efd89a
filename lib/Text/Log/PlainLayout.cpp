#include "Log/PlainLayout.h"

#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

using Index = SyntaxTree::Index;

/// The cases of a switch and the resources can be many, so each gets a line.
static bool listsByLine(const SyntaxTree &tree, Index opener) {
  if (opener == SyntaxTree::kNone)
    return false;
  Index op = tree.places[opener].op;
  return op != SyntaxTree::kNone &&
         (tree[tree.ops[op].first].is("{-#") ||
          (tree[opener].is('[') && !tree.isGeneric(op) &&
           tree.nameOf(op).ends_with(".switch")));
}

static bool startsLine(const SyntaxTree &tree, Index token) {
  const SyntaxTree::Place &place = tree.places[token];
  if (place.role == TokenRole::Label ||
      (place.op != SyntaxTree::kNone && tree.ops[place.op].first == token))
    return true;
  if (place.isCloser && tree.places[place.bracket].opens != SyntaxTree::kNone)
    return true;
  return listsByLine(tree, place.bracket) &&
         (place.isCloser || place.bracket + 1 == token ||
          tree[token - 1].is(','));
}

static std::string layOutChunk(StringRef text) {
  SyntaxTree tree(text.str(), 0, Fields::Skipped);
  SmallVector<Index> topOps;
  for (auto [index, op] : llvm::enumerate(tree.ops))
    if (op.region == 0 && op.name != SyntaxTree::kNone)
      topOps.push_back(index);
  bool isImplicit = topOps.size() > 1 ||
                    (topOps.size() == 1 && tree.nameOf(topOps[0]) != "module" &&
                     tree.nameOf(topOps[0]) != "builtin.module");

  std::string aliases, ops = isImplicit ? "module {" : "", resources;
  std::string *out = &ops;
  for (Index token = 0; token < tree.size(); ++token) {
    const SyntaxTree::Place &place = tree.places[token];
    if (place.region == 0 && place.op != SyntaxTree::kNone &&
        tree.ops[place.op].first == token)
      out = tree[token].isAliasName() ? &aliases
            : tree[token].is("{-#")   ? &resources
                                      : &ops;
    StringRef gap = text.slice(tree[token - 1].end(), tree[token].offset);
    bool isInModule = out == &ops && (isImplicit || place.region != 0);
    // An op that is not indented would be taken for a log's fragment.
    if (token == 0 || startsLine(tree, token))
      gap = isInModule ? "\n " : "\n";
    else if (gap.find_first_of("\r\n") != StringRef::npos)
      gap = tree[token - 1].closer() || place.isCloser ? "" : " ";
    out->append(gap).append(tree[token].text);
  }
  return aliases + "\n" + ops + (isImplicit ? "\n}" : "") + resources + "\n";
}

std::string inPlainLayout(StringRef text) {
  std::string result;
  Offset begin = 0;
  Lexer lexer(text);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    if (token.isSplitMarker())
      result += layOutChunk(
          text.slice(std::exchange(begin, token.end()), token.offset));
  return result + layOutChunk(text.substr(begin));
}

} // namespace llvmlsp
