#include "lib/Legacy/Rewriter.h"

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

void addVararg(Rewriter &rewriter, const Op &op, StringRef oldType) {
  const Tokens &tokens = op.tokens;
  // It follows the arguments or, in an invoke, the successors.
  size_t next = tokens.after(op.group('('));
  for (; next < op.colon && !tokens[next].is('[') && !tokens[next].is('{');
       next = tokens.after(next))
    if (tokens[next].is("vararg"))
      return;
  if (std::optional<std::string> type = rewriter.spell(op.head, oldType))
    rewriter.add(op.head,
                 "a variadic call now names its callee's type: add 'vararg(" +
                     *type + ")'",
                 {tokens.insertAfter(next - 1, " vararg(" + *type + ")")});
}

void rewriteCustomCall(Rewriter &rewriter, const Op &op) {
  const Tokens &tokens = op.tokens;
  size_t callee = op.group('(') - 1;
  std::optional<std::string> variadicType;
  if (tokens[callee].is(Token::Symbol)) {
    variadicType = rewriter.names.variadicTypeAt(callee);
  } else if (!tokens[callee].is(Token::Value)) {
    return;
  } else if (tokens[op.types[0].begin].is('(')) {
    Shape pointer = rewriter.names.pointerAt(callee);
    variadicType = variadicPointee(rewriter.names, pointer);
    rewriter.add(
        op.head,
        "an indirect call now names the type of its pointer: add '" +
            pointer.opaque + ",'",
        {tokens.insertBefore(op.types[0].begin, pointer.opaque + ", ")});
  } else {
    variadicType =
        variadicPointee(rewriter.names, rewriter.names.shapeOf(op.types[0]));
  }
  if (variadicType && !op.entry("var_callee_type"))
    addVararg(rewriter, op, *variadicType);
}

void rewriteGenericCall(Rewriter &rewriter, const Op &op) {
  SmallVector<Span, 4> operandTypes = op.operandTypes();
  std::optional<std::string> variadicType;
  if (Span callee = op.entry("callee"))
    variadicType = rewriter.names.variadicTypeAt(callee.end - 1);
  else if (!operandTypes.empty())
    variadicType = variadicPointee(rewriter.names,
                                   rewriter.names.shapeOf(operandTypes[0]));

  SmallVector<std::string> entries;
  if (!op.entry("op_bundle_sizes")) {
    entries.push_back("op_bundle_sizes = array<i32>");
    if (!op.entry("operandSegmentSizes") && !op.entry("operand_segment_sizes"))
      entries.push_back("operandSegmentSizes = array<i32: " +
                        std::to_string(operandTypes.size()) + ", 0>");
  }
  if (variadicType && !op.entry("var_callee_type"))
    if (std::optional<std::string> type =
            rewriter.spell(op.head, *variadicType))
      entries.push_back("var_callee_type = " + *type);
  if (entries.empty())
    return;
  std::string all = llvm::join(entries, ", ");
  rewriter.add(op.head,
               "the generic form of a call says more now: add '" + all + "'",
               {op.addEntries(all)});
}

} // namespace

void rewriteCall(Rewriter &rewriter, const Op &op) {
  if (op.types.empty() || !op.group('('))
    return;
  if (op.isGeneric && op.name == "llvm.call")
    rewriteGenericCall(rewriter, op);
  else if (!op.isGeneric &&
           (op.name == "llvm.call" || op.name == "llvm.invoke"))
    rewriteCustomCall(rewriter, op);
}

} // namespace llvmlsp::legacy
