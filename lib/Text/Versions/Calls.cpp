#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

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
    rewriter.add(op.head(),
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
        op.head(),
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

  SmallVector<std::string> entries;
  if (!op.attribute("op_bundle_sizes")) {
    entries.push_back("op_bundle_sizes = array<i32>");
    if (!op.attribute("operandSegmentSizes") &&
        !op.attribute("operand_segment_sizes"))
      entries.push_back("operandSegmentSizes = array<i32: " +
                        std::to_string(operandTypes.size()) + ", 0>");
  }
  if (variadicType && !op.attribute("var_callee_type"))
    if (std::optional<std::string> type =
            rewriter.spell(op.head(), *variadicType))
      entries.push_back("var_callee_type = " + *type);
  if (entries.empty())
    return;
  std::string all = llvm::join(entries, ", ");
  rewriter.add(op.head(),
               "the generic form of a call says more now: add '" + all + "'",
               {op.newAttribute()->of(all)});
}

} // namespace

void rewriteCall(Rewriter &rewriter, OpSyntax op) {
  if (op.types().empty() || !op.group('('))
    return;
  if (op.isGeneric() && op.name() == "llvm.call")
    rewriteGenericCall(rewriter, op);
  else if (!op.isGeneric() &&
           (op.name() == "llvm.call" || op.name() == "llvm.invoke"))
    rewriteCustomCall(rewriter, op);
}

} // namespace llvmlsp::legacy
