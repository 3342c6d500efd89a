#include "Versions/Rewriter.h"

namespace llvmlsp::legacy {

Insertion placeForEntry(OpSyntax op) {
  return op.isGeneric() ? *op.newAttribute() : op.newAttributeBeforeTypes();
}

Rewrite &Rewriter::addEntry(unsigned last, OpSyntax op,
                            const std::string &entry) {
  return add(last, op.head(),
             "'" + op.name() + "' says more now: add '" + entry + "'",
             {placeForEntry(op).of(entry)});
}

std::vector<TextEdit> Rewriter::rename(OpSyntax op,
                                       const std::string &name) const {
  return tree.term(op.head()).replace(op.isGeneric() ? '"' + name + '"' : name);
}

std::vector<TextEdit> Rewriter::convert(OpSyntax op, Syntax operand,
                                        StringRef cast, StringRef from,
                                        StringRef to) const {
  Index first = tree.ops[tree.places[op.head()].op].first;
  std::string name = "%converted_" + std::to_string(operand.begin);
  std::string definition =
      (name + " = " + cast + " " + operand.text() + " : " + from + " to " + to)
          .str();
  // Text that is only read keeps its lines, and the op keeps its column.
  std::string gap = " ";
  if (!version.isOlder() && tree[first].startsLine)
    gap = "\n" + std::string(tree[first].column, ' ');
  std::vector<TextEdit> edits = operand.replace(name);
  edits.push_back(version.isOlder() && first > 0
                      ? tree.insertAfter(first - 1, gap + definition + gap)
                      : tree.insertBefore(first, definition + gap));
  return edits;
}

} // namespace llvmlsp::legacy
