#include "CheckLines/Update/Subjects.h"

#include "Document/Parts.h"
#include "Syntax/QuotedString.h"

namespace llvmlsp {

std::vector<Offset> findSplitMarkers(StringRef text) {
  std::vector<Offset> markers;
  Lexer lexer(text);
  for (Token token = lexer.next(); !token.is(Token::End); token = lexer.next())
    if (token.isSplitMarker())
      markers.push_back(token.offset);
  return markers;
}

void forEachChunkTree(const Document &document,
                      function_ref<void(const SyntaxTree &)> visit) {
  for (Range chunk : document.chunks())
    visit(SyntaxTree(document.text(chunk), chunk.begin));
}

bool isTransformScript(const SyntaxTree &tree, SyntaxTree::Index op) {
  if (tree.nameOf(op).starts_with("transform."))
    return true;
  if (!isContainerOp(tree.nameOf(op)))
    return false;
  bool hasScript = false;
  for (SyntaxTree::Index inner = op + 1;
       inner < tree.ops.size() && tree.ops[inner].first < tree.ops[op].last;
       ++inner) {
    if (tree.parentOf(inner) != op)
      continue;
    if (!tree.nameOf(inner).starts_with("transform."))
      return false;
    hasScript = true;
  }
  return hasScript;
}

std::vector<SyntaxTree::Index> findSubjectOps(const SyntaxTree &tree) {
  std::vector<SyntaxTree::Index> found;
  for (auto [index, op] : llvm::enumerate(tree.ops)) {
    SyntaxTree::Index parent = tree.parentOf(index);
    while (parent != SyntaxTree::kNone && isSymbolTableOp(tree.nameOf(parent)))
      parent = tree.parentOf(parent);
    if (op.symbol != SyntaxTree::kNone && parent == SyntaxTree::kNone &&
        !isSymbolTableOp(tree.nameOf(index)) && !isTransformScript(tree, index))
      found.push_back(index);
  }
  return found;
}

CheckSubject subjectOf(const SyntaxTree &tree, SyntaxTree::Index op) {
  const Token &symbol = tree[tree.ops[op].symbol];
  return {.name = unquotedName(symbol.text),
          .range = tree.rangeOf(tree.ops[op]),
          .symbol = symbol.range(),
          .hasBody = tree.isFunction(op) && !tree.ops[op].regions.empty()};
}

std::vector<CheckSubject> readSubjects(StringRef test) {
  Document document;
  document.replaceAll(test);
  std::vector<CheckSubject> subjects;
  forEachChunkTree(document, [&](const SyntaxTree &tree) {
    std::vector<SyntaxTree::Index> ops = findSubjectOps(tree);
    for (SyntaxTree::Index op : ops)
      subjects.push_back(subjectOf(tree, op));
    if (ops.empty() && tree.size() > 0)
      subjects.push_back(
          {"", tree.rangeOf(0, tree.size() - 1), tree[0].range()});
  });
  std::vector<Offset> markers = findSplitMarkers(test);
  for (CheckSubject &subject : subjects) {
    subject.chunk =
        llvm::upper_bound(markers, subject.range.begin) - markers.begin();
    subject.part = partNameAt(document, subject.range.begin);
  }
  return subjects;
}

} // namespace llvmlsp
