#include "Versions/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

std::optional<std::string> variadicPointee(const Names &names,
                                           const Shape &pointer) {
  if (pointer.isTypedPointer() &&
      names.shapeOf(pointer.parts[0]).kind == Shape::VariadicFunction)
    return pointer.parts[0];
  return std::nullopt;
}

void addVararg(Rewriter &rewriter, OpSyntax op, StringRef oldType) {
  const SyntaxTree &tree = rewriter.tree;
  // It follows the arguments or, in an invoke, the successors.
  Index next = op.group('(').end;
  for (Index end = op.rest().before(":").end;
       next < end && !tree[next].is('[') && !tree[next].is('{');
       next = tree.skip(next))
    if (tree[next].is("vararg"))
      return;
  if (std::optional<std::string> type = rewriter.spell(op.head(), oldType))
    rewriter.add(17, op.head(),
                 "a variadic call now names its callee's type: add 'vararg(" +
                     *type + ")'",
                 {tree.insertAfter(next - 1, " vararg(" + *type + ")")});
}

void rewriteCustomCall(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Index callee = op.group('(').begin - 1;
  std::optional<std::string> variadicType;
  if (tree[callee].is(Token::Symbol)) {
    variadicType = rewriter.names.variadicTypeAt(callee);
  } else if (!tree[callee].is(Token::Value)) {
    return;
  } else if (tree[op.types()[0].begin].is('(')) {
    Shape pointer = rewriter.names.pointerAt(callee);
    variadicType = variadicPointee(rewriter.names, pointer);
    rewriter.add(
        16, op.head(),
        "an indirect call now names the type of its pointer: add '" +
            pointer.opaque + ",'",
        {tree.insertBefore(op.types()[0].begin, pointer.opaque + ", ")});
  } else {
    variadicType =
        variadicPointee(rewriter.names, rewriter.names.shapeOf(op.types()[0]));
  }
  if (variadicType && !op.attribute("var_callee_type"))
    addVararg(rewriter, op, *variadicType);
}

void rewriteGenericCall(Rewriter &rewriter, OpSyntax op) {
  SmallVector<Syntax, 4> operandTypes = op.operandTypes();
  std::optional<std::string> variadicType;
  if (Syntax callee = op.attribute("callee"))
    variadicType = rewriter.names.variadicTypeAt(callee.end - 1);
  else if (!operandTypes.empty())
    variadicType = variadicPointee(rewriter.names,
                                   rewriter.names.shapeOf(operandTypes[0]));

  if (variadicType && !op.attribute("var_callee_type"))
    if (std::optional<std::string> type =
            rewriter.spell(op.head(), *variadicType))
      rewriter.addEntry(18, op, "var_callee_type = " + *type);
}

/// Operand bundles are a last group of operands.
void addBundles(Rewriter &rewriter, OpSyntax op) {
  if (op.attribute("op_bundle_sizes"))
    return;
  Syntax sizes = op.attribute("operandSegmentSizes");
  if (!sizes)
    sizes = op.attribute("operand_segment_sizes");
  std::string entries = "op_bundle_sizes = array<i32>";
  if (!sizes && op.name() != "llvm.invoke")
    entries += ", operandSegmentSizes = array<i32: " +
               std::to_string(op.operandTypes().size()) + ", 0>";
  Rewrite &rewrite = rewriter.addEntry(19, op, entries);
  if (op.name() == "llvm.invoke" && sizes.value().front().is("array") &&
      sizes.group('<').elements().size() == 3)
    rewrite.edits.push_back(rewriter.tree.insertBefore(sizes.end - 1, ", 0"));
}

void moveDictionary(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax types = op.rest().after(":");
  Syntax dictionary = types.group('{');
  if (!dictionary)
    return;
  std::vector<TextEdit> edits = dictionary.remove();
  edits.push_back(tree.insertBefore(types.begin - 1, dictionary.text() + " "));
  rewriter.add(20, op.head(),
               "the attributes of '" + op.name() + "' now precede its types",
               std::move(edits));
}

} // namespace

void rewriteCall(Rewriter &rewriter, OpSyntax op) {
  if (op.types().empty() || !op.group('('))
    return;
  bool isIntrinsic = op.name() == "llvm.call_intrinsic";
  if (!isIntrinsic && op.name() != "llvm.call" && op.name() != "llvm.invoke")
    return;
  if (!op.isGeneric())
    return (isIntrinsic ? moveDictionary : rewriteCustomCall)(rewriter, op);
  addBundles(rewriter, op);
  if (!isIntrinsic)
    rewriteGenericCall(rewriter, op);
}

} // namespace llvmlsp::legacy
