#include "Versions/Intrinsics.h"

#include "Versions/Rewriter.h"

namespace llvmlsp::legacy {
namespace {

void rewriteImmediates(Rewriter &rewriter, OpSyntax op,
                       const Immediates &immediates) {
  const SyntaxTree &tree = rewriter.tree;
  SmallVector<Syntax, 4> operands = tree.elementsOf(op.head() + 1);
  SmallVector<Syntax, 4> types = op.operandTypes();
  size_t kept = immediates.operandCount;
  if (operands.size() != kept + immediates.attributes.size() ||
      types.size() != operands.size() || op.attribute(immediates.attributes[0]))
    return;

  std::string entries;
  for (auto [name, operand] :
       llvm::zip(immediates.attributes, llvm::drop_begin(operands, kept))) {
    std::optional<int64_t> value = rewriter.names.constantAt(operand.begin);
    if (!value) {
      rewriter.addObstacle(operand.begin,
                           "this operand is now the attribute '" + name +
                               "', and '" + tree[operand.begin].text +
                               "' is not a constant defined above");
      return;
    }
    entries += ((entries.empty() ? "" : ", ") + name + " = ").str();
    entries += !immediates.isFlag() ? std::to_string(*value) + " : i32"
               : *value             ? "true"
                                    : "false";
  }
  std::vector<TextEdit> edits = {op.newAttribute()->of(entries)};
  for (ArrayRef<Syntax> list : {ArrayRef(operands), ArrayRef(types)})
    llvm::append_range(edits,
                       tree.span(list[kept - 1].end, list.back().end).remove());
  rewriter.add(16, op.head(),
               "the constant operands of '" + op.name() +
                   "' are now attributes: write '" + entries + "'",
               std::move(edits));
}

/// These took only `i8*`, and so named no type.
void addPointerTypes(Rewriter &rewriter, OpSyntax op, size_t count) {
  if (op.isGeneric() || op.rest().after(":") || op.operands().size() != count)
    return;
  std::string types = count == 1 ? ": !llvm.ptr" : ": !llvm.ptr, !llvm.ptr";
  rewriter.add(16, op.head(),
               "'" + op.name() + "' now names its types: add '" + types + "'",
               {rewriter.tree.insertAfter(op.rest().before("loc").end - 1,
                                          " " + types)});
}

/// An importer that had no op for it called the intrinsic by name.
void rewriteLifetimeCall(Rewriter &rewriter, OpSyntax op, StringRef marker) {
  const SyntaxTree &tree = rewriter.tree;
  Syntax whole = tree.span(op.head(), op.rest().before("loc").end);
  SmallVector<Syntax, 4> operands = op.operands();
  if (op.name() == "llvm.func" && op.group('(').elements().size() == 2) {
    rewriter.add(21, op.head(),
                 "'llvm." + marker + "' is now an op: remove its declaration",
                 tree.span(op.head(), op.rest().end).remove());
  } else if (op.name() == "llvm.call" && operands.size() == 2) {
    // LLVM itself drops the marker of anything but an `alloca`.
    std::string slot = rewriter.names.slotAt(operands[1].begin);
    rewriter.add(
        21, op.head(),
        "'llvm." + marker +
            "' is now an op, takes no size, and marks only an 'llvm.alloca'",
        slot.empty() ? tree.span(op.head(), op.rest().end).remove()
                     : whole.replace("llvm.intr." + marker + " " + slot +
                                     " : !llvm.ptr"));
  }
}

void rewriteLifetime(Rewriter &rewriter, OpSyntax op) {
  const SyntaxTree &tree = rewriter.tree;
  Index size = op.head() + 1 + tree[op.head() + 1].is('-');
  std::vector<TextEdit> edits;
  if (tree[size].is(Token::Number) && tree[size + 1].is(','))
    edits = tree.span(op.head() + 1, size + 2).remove();
  else if (Syntax entry = op.isGeneric() ? op.attribute("size") : Syntax())
    edits = entry.removeEntry();
  else
    return;
  // LLVM itself looks through a cast, and drops the marker of anything else.
  if (SmallVector<Syntax, 4> operands = op.operands();
      operands.size() == 1 && rewriter.names.isKnown(operands[0].begin)) {
    std::string slot = rewriter.names.slotAt(operands[0].begin);
    if (slot.empty()) {
      rewriter.add(21, op.head(),
                   "'" + op.name() +
                       "' now marks only an 'llvm.alloca': remove it",
                   tree.span(op.head(), op.rest().end).remove());
      return;
    }
    if (slot != operands[0].text())
      llvm::append_range(edits, operands[0].replace(slot));
  }
  // As a plain attribute it is harmless.
  bool isHarmless = op.isGeneric() && !op.group('<');
  rewriter
      .add(21, op.head(),
           "'" + op.name() + "' no longer takes a size: remove it",
           std::move(edits))
      .isAmbiguous = isHarmless;
}

} // namespace

std::optional<Immediates> immediatesOf(StringRef opName) {
  if (!opName.consume_front("llvm.intr."))
    return std::nullopt;
  if (opName == "memcpy" || opName == "memmove" || opName == "memset")
    return Immediates{3, {"isVolatile"}};
  if (opName == "ctlz" || opName == "cttz")
    return Immediates{1, {"is_zero_poison"}};
  if (opName == "abs")
    return Immediates{1, {"is_int_min_poison"}};
  if (opName == "prefetch")
    return Immediates{1, {"rw", "hint", "cache"}};
  return std::nullopt;
}

void rewriteIntrinsic(Rewriter &rewriter, OpSyntax op) {
  if (op.name() == "llvm.intr.lifetime.start" ||
      op.name() == "llvm.intr.lifetime.end")
    return rewriteLifetime(rewriter, op);
  if (llvm::is_contained(
          {"llvm.intr.vastart", "llvm.intr.vaend", "llvm.intr.stackrestore"},
          op.name()))
    return addPointerTypes(rewriter, op, 1);
  if (op.name() == "llvm.intr.vacopy")
    return addPointerTypes(rewriter, op, 2);
  for (StringRef marker : {"lifetime.start", "lifetime.end"})
    if (rewriter.tree[op.head() + 1].text.starts_with(
            ("@llvm." + marker + ".p0").str()))
      return rewriteLifetimeCall(rewriter, op, marker);
  if (!op.isGeneric() || op.types().empty())
    return;
  if (std::optional<Immediates> immediates = immediatesOf(op.name()))
    rewriteImmediates(rewriter, op, *immediates);
  else if (op.name() == "llvm.intr.assume" && op.operandTypes().size() == 1 &&
           !op.attribute("op_bundle_sizes"))
    rewriter.add(19, op.head(),
                 "'llvm.intr.assume' now lists its operand bundles: add "
                 "'op_bundle_sizes = array<i32>'",
                 {op.newAttribute()->of("op_bundle_sizes = array<i32>")});
}

} // namespace llvmlsp::legacy
