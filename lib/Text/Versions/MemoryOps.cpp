// Ops that took a type from their pointer, and must now name it themselves.
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::legacy {
namespace {

/// Returns the element type in today's spelling, or nothing if `pointer` does
/// not tell, which is an obstacle.
std::optional<std::string> elementType(Rewriter &rewriter, OpSyntax op,
                                       const Shape &pointer) {
  if (pointer.isTypedPointer())
    return rewriter.spell(op.head(), pointer.parts[0]);
  if (pointer.kind == Shape::Pointer)
    rewriter
        .addObstacle(op.head(), "'" + op.name() +
                                    "' must now name its element type, and its "
                                    "opaque pointer does not give one")
        .isAmbiguous = true;
  return std::nullopt;
}

void add(Rewriter &rewriter, OpSyntax op, const Twine &addition,
         std::vector<TextEdit> edits) {
  rewriter.add(17, op.head(),
               "pointers no longer have an element type, so '" + op.name() +
                   "' names it: add '" + addition + "'",
               std::move(edits));
}

void rewriteLoad(Rewriter &rewriter, OpSyntax op) {
  if (rewriter.tree[op.types()[0].end].is("->"))
    return;
  if (auto type =
          elementType(rewriter, op, rewriter.names.shapeOf(op.types()[0])))
    add(rewriter, op, "-> " + *type,
        {rewriter.tree.insertAfter(op.types()[0].end - 1, " -> " + *type)});
}

void rewriteStore(Rewriter &rewriter, OpSyntax op) {
  if (auto type =
          elementType(rewriter, op, rewriter.names.shapeOf(op.types()[0])))
    add(rewriter, op, *type + ",",
        {rewriter.tree.insertBefore(op.types()[0].begin, *type + ", ")});
}

void rewriteAtomic(Rewriter &rewriter, OpSyntax op) {
  SmallVector<Syntax, 4> operands = op.operands();
  if (operands.empty() || rewriter.tree[op.types()[0].end].is(','))
    return;
  std::string pointer = rewriter.names.pointerAt(operands[0].begin).opaque;
  rewriter.add(
      16, op.head(),
      "'" + op.name() + "' now names the type of its pointer: add '" + pointer +
          ",'",
      {rewriter.tree.insertBefore(op.types()[0].begin, pointer + ", ")});
}

/// The field of a struct was once chosen by a value, and must now be a literal.
/// Returns nothing if there is an obstacle.
std::optional<std::vector<TextEdit>>
inlineFieldIndices(Rewriter &rewriter, OpSyntax op, std::string type) {
  const SyntaxTree &tree = rewriter.tree;
  std::vector<TextEdit> edits;
  SmallVector<Syntax, 4> operandTypes = op.operandTypes();
  size_t operand = 0;
  for (auto [position, index] : llvm::enumerate(op.group('[').elements())) {
    bool isValue = tree[index.begin].is(Token::Value);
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
                tree[index.begin].text + "' is not a constant defined above");
        return std::nullopt;
      }
      field = *constant;
      llvm::append_range(edits, index.replace(Twine(field)));
      llvm::append_range(edits, tree.span(operandTypes[operand].begin - 1,
                                          operandTypes[operand].end)
                                    .remove());
    } else if (shape.kind == Shape::Struct &&
               tree[index.begin].text.getAsInteger(10, field)) {
      break;
    }
    if (field >= shape.parts.size())
      break;
    type = shape.parts[field];
  }
  return edits;
}

void addElementTypeEntry(Rewriter &rewriter, OpSyntax op,
                         const Shape &pointer) {
  if (op.attribute("elem_type"))
    return;
  if (auto type = elementType(rewriter, op, pointer))
    add(rewriter, op, "elem_type = " + *type,
        {op.newAttribute()->of("elem_type = " + *type)});
}

/// The indices were a tensor, which has one number if all are the same.
bool rewriteStructIndices(Rewriter &rewriter, OpSyntax op) {
  Syntax entry = op.attribute("structIndices");
  std::string text = entry.value().text();
  StringRef rest = text;
  size_t count = 0;
  if (!rest.consume_front("dense<") ||
      rest.split("tensor<").second.split('x').first.getAsInteger(10, count))
    return false;
  StringRef numbers = rest.split('>').first;
  // Equal numbers are either operands or the depth of a type.
  constexpr size_t kMostIndices = 1024;
  if (count > kMostIndices || numbers.starts_with('"'))
    return false;
  std::vector<StringRef> parts(numbers.starts_with('[') ? 1 : count,
                               numbers.trim("[]"));
  std::string modern = "rawConstantIndices = array<i32" +
                       std::string(count ? ": " : "") +
                       llvm::join(parts, ", ") + ">";
  rewriter.add(15, entry.begin,
               "the indices are now an array: write '" + modern + "'",
               entry.replace(modern));
  return true;
}

void rewriteGetElementPtr(Rewriter &rewriter, OpSyntax op) {
  SmallVector<Syntax, 4> operandTypes = op.operandTypes();
  if (operandTypes.empty())
    return;
  Shape base = rewriter.names.shapeOf(operandTypes[0]);
  if (base.kind == Shape::Sequence)
    base = rewriter.names.shapeOf(base.parts[0]);

  if (op.isGeneric() && !op.attribute("rawConstantIndices") &&
      !rewriteStructIndices(rewriter, op) && base.isTypedPointer()) {
    rewriter.addObstacle(
        op.head(), "this generic form lacks 'rawConstantIndices', which says "
                   "which indices are literals; write the op in custom form");
  } else if (op.isGeneric()) {
    addElementTypeEntry(rewriter, op, base);
  } else if (auto type = op.group('[') ? elementType(rewriter, op, base)
                                       : std::nullopt) {
    if (auto edits = inlineFieldIndices(rewriter, op, base.parts[0])) {
      edits->push_back(
          rewriter.tree.insertAfter(op.types()[0].end - 1, ", " + *type));
      add(rewriter, op, ", " + *type, std::move(*edits));
    }
  }
}

} // namespace

void rewriteMemoryOp(Rewriter &rewriter, OpSyntax op) {
  // Each of today's custom forms has a second type.
  if (op.types().size() != 1)
    return;
  if (op.name() == "llvm.getelementptr")
    rewriteGetElementPtr(rewriter, op);
  else if (op.isGeneric() && op.name() == "llvm.alloca")
    addElementTypeEntry(rewriter, op, rewriter.names.shapeOf(op.lastType()));
  else if (op.isGeneric())
    return;
  else if (op.name() == "llvm.load")
    rewriteLoad(rewriter, op);
  else if (op.name() == "llvm.store")
    rewriteStore(rewriter, op);
  else if (op.name() == "llvm.atomicrmw" || op.name() == "llvm.cmpxchg")
    rewriteAtomic(rewriter, op);
}

} // namespace llvmlsp::legacy
