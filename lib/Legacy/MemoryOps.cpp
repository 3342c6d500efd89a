// Ops that took a type from their pointer, and must now name it themselves.
#include "lib/Legacy/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

/// In today's spelling. Nothing if `pointer` does not tell, which is an
/// obstacle.
std::optional<std::string> elementType(Rewriter &rewriter, const Op &op,
                                       const Shape &pointer) {
  if (pointer.isTypedPointer())
    return rewriter.spell(op.head, pointer.parts[0]);
  if (pointer.kind == Shape::Pointer)
    rewriter
        .addObstacle(op.head, "'" + op.name +
                                  "' must now name its element type, and its "
                                  "opaque pointer does not give one")
        .isAmbiguous = true;
  return std::nullopt;
}

void add(Rewriter &rewriter, const Op &op, const Twine &addition,
         std::vector<TextEdit> edits) {
  rewriter.add(op.head,
               "pointers no longer have an element type, so '" + op.name +
                   "' names it: add '" + addition + "'",
               std::move(edits));
}

void rewriteLoad(Rewriter &rewriter, const Op &op) {
  if (op.tokens[op.types[0].end].is("->"))
    return;
  if (auto type =
          elementType(rewriter, op, rewriter.names.shapeOf(op.types[0])))
    add(rewriter, op, "-> " + *type,
        {op.tokens.insertAfter(op.types[0].end - 1, " -> " + *type)});
}

void rewriteStore(Rewriter &rewriter, const Op &op) {
  if (auto type =
          elementType(rewriter, op, rewriter.names.shapeOf(op.types[0])))
    add(rewriter, op, *type + ",",
        {op.tokens.insertBefore(op.types[0].begin, *type + ", ")});
}

void rewriteAtomic(Rewriter &rewriter, const Op &op) {
  if (!op.firstValue() || op.tokens[op.types[0].end].is(','))
    return;
  std::string pointer = rewriter.names.pointerAt(op.firstValue()).opaque;
  rewriter.add(op.head,
               "'" + op.name + "' now names the type of its pointer: add '" +
                   pointer + ",'",
               {op.tokens.insertBefore(op.types[0].begin, pointer + ", ")});
}

/// The field of a struct was once chosen by a value, and must now be a literal.
/// Nothing if there is an obstacle.
std::optional<std::vector<TextEdit>>
inlineFieldIndices(Rewriter &rewriter, const Op &op, std::string type) {
  const Tokens &tokens = op.tokens;
  std::vector<TextEdit> edits;
  SmallVector<Span, 4> operandTypes = op.operandTypes();
  size_t operand = 0;
  for (auto [position, index] :
       llvm::enumerate(tokens.elements(op.group('[')))) {
    bool isValue = tokens[index.begin].is(Token::Value);
    operand += isValue;
    // The first index steps over the pointer.
    if (position == 0)
      continue;
    Shape shape = rewriter.names.shapeOf(type);
    size_t field = 0;
    if (shape.kind == Shape::Struct && isValue) {
      std::optional<int64_t> constant = rewriter.names.constantAt(index.begin);
      if (!constant || operand >= operandTypes.size()) {
        rewriter.addObstacle(
            index.begin,
            "the index of a struct's field must now be a literal, and '" +
                tokens[index.begin].text + "' is not a constant defined above");
        return std::nullopt;
      }
      field = *constant;
      llvm::append_range(edits, tokens.replace(index, Twine(field)));
      llvm::append_range(edits, tokens.remove({operandTypes[operand].begin - 1,
                                               operandTypes[operand].end}));
    } else if (shape.kind == Shape::Struct &&
               tokens[index.begin].text.getAsInteger(10, field)) {
      break;
    }
    if (field >= shape.parts.size())
      break;
    type = shape.parts[field];
  }
  return edits;
}

void addElementTypeEntry(Rewriter &rewriter, const Op &op,
                         const Shape &pointer) {
  if (op.entry("elem_type"))
    return;
  if (auto type = elementType(rewriter, op, pointer))
    add(rewriter, op, "elem_type = " + *type,
        {op.addEntries("elem_type = " + *type)});
}

void rewriteGetElementPtr(Rewriter &rewriter, const Op &op) {
  SmallVector<Span, 4> operandTypes = op.operandTypes();
  if (operandTypes.empty())
    return;
  Shape base = rewriter.names.shapeOf(operandTypes[0]);
  if (base.kind == Shape::Sequence)
    base = rewriter.names.shapeOf(base.parts[0]);

  if (op.isGeneric && !op.entry("rawConstantIndices") &&
      base.isTypedPointer()) {
    rewriter.addObstacle(
        op.head, "this generic form lacks 'rawConstantIndices', which says "
                 "which indices are literals; write the op in custom form");
  } else if (op.isGeneric) {
    addElementTypeEntry(rewriter, op, base);
  } else if (auto type = op.group('[') ? elementType(rewriter, op, base)
                                       : std::nullopt) {
    if (auto edits = inlineFieldIndices(rewriter, op, base.parts[0])) {
      edits->push_back(
          op.tokens.insertAfter(op.types[0].end - 1, ", " + *type));
      add(rewriter, op, ", " + *type, std::move(*edits));
    }
  }
}

} // namespace

void rewriteMemoryOp(Rewriter &rewriter, const Op &op) {
  // Each of today's custom forms has a second type.
  if (op.types.size() != 1)
    return;
  if (op.name == "llvm.getelementptr")
    rewriteGetElementPtr(rewriter, op);
  else if (op.isGeneric && op.name == "llvm.alloca")
    addElementTypeEntry(rewriter, op, rewriter.names.shapeOf(op.lastType()));
  else if (op.isGeneric)
    return;
  else if (op.name == "llvm.load")
    rewriteLoad(rewriter, op);
  else if (op.name == "llvm.store")
    rewriteStore(rewriter, op);
  else if (op.name == "llvm.atomicrmw" || op.name == "llvm.cmpxchg")
    rewriteAtomic(rewriter, op);
}

} // namespace llvmlsp::legacy
