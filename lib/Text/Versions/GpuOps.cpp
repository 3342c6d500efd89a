// Ops for GPUs whose changes need more than a pattern: the value of a constant,
// a conversion, or the absence of an attribute.
#include "Versions/Rewriter.h"

#include "llvm/ADT/StringExtras.h"

namespace llvmlsp::legacy {
namespace {

/// Constant operands that have become attributes.
struct LostOperands {
  StringRef op;
  unsigned version;
  /// For each operand that the op had, `_` or the name of its attribute, which
  /// ends in `?` if it is a flag.
  StringRef operands;
  /// The custom form has literals where it had values.
  bool hasLiterals = true;
};

constexpr LostOperands kLostOperands[] = {
    {"gpu.rotate", 21, "_ offset width"},
    {"rocdl.cvt.f32.bf8", 20, "_ byteSel"},
    {"rocdl.cvt.f32.fp8", 20, "_ byteSel"},
    {"rocdl.cvt.pk.bf8.f32", 20, "_ _ _ wordSel?"},
    {"rocdl.cvt.pk.fp8.f32", 20, "_ _ _ wordSel?"},
    {"rocdl.cvt.sr.bf8.f32", 20, "_ _ _ byteSel"},
    {"rocdl.cvt.sr.fp8.f32", 20, "_ _ _ byteSel"},
    {"rocdl.global.load.lds", 20, "_ _ size offset aux"},
    {"rocdl.wmma.bf16.16x16x16.bf16", 21, "_ _ _ opsel?", false},
    {"rocdl.wmma.f16.16x16x16.f16", 21, "_ _ _ opsel?", false},
    {"rocdl.wmma.i32.16x16x16.iu4", 21, "signA? _ signB? _ _ clamp?", false},
    {"rocdl.wmma.i32.16x16x16.iu8", 21, "signA? _ signB? _ _ clamp?", false},
    {"rocdl.wmma.i32.16x16x32.iu4", 21, "signA? _ signB? _ _ clamp?", false}};

/// The second element of the list is never removed along with the first.
std::vector<TextEdit> removeAt(ArrayRef<Syntax> list, size_t position) {
  if (position == 0)
    return {{{list[0].range().begin, list[1].range().begin}, ""}};
  return list[0]
      .tree->span(list[position - 1].end, list[position].end)
      .remove();
}

void rewriteLostOperands(Rewriter &rewriter, OpSyntax op,
                         const LostOperands &lost) {
  SmallVector<StringRef> names(llvm::split(lost.operands, ' '));
  SmallVector<Syntax, 4> operands = op.operands(), types = op.operandTypes();
  bool takesLiterals = lost.hasLiterals && !op.isGeneric();
  if (operands.size() != names.size() ||
      (!takesLiterals && types.size() != names.size()))
    return;

  std::vector<TextEdit> edits;
  SmallVector<std::string> entries;
  for (auto [position, name] : llvm::enumerate(names)) {
    if (name == "_")
      continue;
    Syntax operand = operands[position];
    bool isFlag = name.consume_back("?");
    std::optional<int64_t> value = rewriter.names.constantAt(operand.begin);
    if (!value) {
      rewriter.addObstacle(operand.begin,
                           "this operand is now the attribute '" + name +
                               "', and '" + operand.text() +
                               "' is not a constant defined above");
      return;
    }
    std::string literal = !isFlag  ? std::to_string(*value)
                          : *value ? "true"
                                   : "false";
    entries.push_back(name.str() + " = " + literal + (isFlag ? "" : " : i32"));
    if (takesLiterals)
      llvm::append_range(edits, operand.replace(literal));
    else
      for (ArrayRef<Syntax> list : {ArrayRef(operands), ArrayRef(types)})
        llvm::append_range(edits, removeAt(list, position));
  }
  if (!takesLiterals)
    edits.push_back(placeForEntry(op).of(llvm::join(entries, ", ")));
  rewriter.add(lost.version, op.head(),
               "the constant operands of '" + op.name() + "' are now " +
                   (takesLiterals ? "literals" : "attributes"),
               std::move(edits));
}

void widenRecordCount(Rewriter &rewriter, OpSyntax op) {
  SmallVector<Syntax, 4> operands = op.operands(), types = op.operandTypes();
  if (operands.size() != 4 || (op.isGeneric() && types.size() != 4))
    return;
  std::string type = op.isGeneric() ? types[2].text()
                                    : rewriter.names.typeAt(operands[2].begin);
  // The custom form has no type for it, but an older version took no other.
  if (type != "i32" && (type == "i64" || !rewriter.version.isOlder()))
    return;
  std::vector<TextEdit> edits =
      rewriter.convert(op, operands[2], "llvm.zext", "i32", "i64");
  if (op.isGeneric())
    llvm::append_range(edits, types[2].replace("i64"));
  rewriter.add(21, operands[2].begin, "the number of records is now an 'i64'",
               std::move(edits));
}

/// A cluster's shared memory once had the address space of a block's.
void castToCluster(Rewriter &rewriter, OpSyntax op, unsigned version) {
  SmallVector<Syntax, 4> types = op.operandTypes();
  Syntax type = types.empty() ? op.signature().before(",") : types[0];
  // The custom form may leave out `!llvm.ptr`.
  bool isShared = type.text() == "<3>" ||
                  rewriter.names.resolveType(type.text()) == "!llvm.ptr<3>";
  if (op.operands().empty() || op.attribute("isCTAOnly") || !isShared)
    return;
  std::vector<TextEdit> edits =
      rewriter.convert(op, op.operands()[0], "llvm.addrspacecast",
                       "!llvm.ptr<3>", "!llvm.ptr<7>");
  llvm::append_range(edits, type.replace("!llvm.ptr<7>"));
  rewriter
      .add(version, type.begin,
           "a cluster's shared memory is now '!llvm.ptr<7>'", std::move(edits))
      .isAmbiguous = true;
}

/// The offsets, which are the operands of group `group`, once implied the mode.
void addImageMode(Rewriter &rewriter, OpSyntax op, size_t group) {
  Syntax size = op.attribute("operandSegmentSizes").group('<').element(group);
  bool hasOffsets = op.isGeneric()
                        ? size && !size.front().is("0")
                        : static_cast<bool>(op.rest().after("im2col"));
  if (hasOffsets && !op.attribute("mode"))
    rewriter.addEntry(21, op, "mode = #nvvm.tma_load_mode<im2col>")
        .isAmbiguous = true;
}

} // namespace

void rewriteGpuOp(Rewriter &rewriter, OpSyntax op) {
  StringRef name = op.name();
  const LostOperands *lost =
      std::ranges::find(kLostOperands, name, &LostOperands::op);
  if (lost != std::end(kLostOperands))
    return rewriteLostOperands(rewriter, op, *lost);
  if (name == "gpu.module_end")
    rewriter.add(19, op.head(),
                 "'gpu.module' no longer has a terminator: remove it",
                 rewriter.tree.span(op.head(), op.rest().end).remove());
  if (!op.signature())
    return;

  if (name == "rocdl.make.buffer.rsrc") {
    widenRecordCount(rewriter, op);
  } else if (name == "nvvm.ldmatrix" || name == "nvvm.stmatrix") {
    if (!op.attribute("shape") && !op.attribute("eltType"))
      rewriter.addEntry(21, op,
                        "eltType = #nvvm.ld_st_matrix_elt_type<b16>, "
                        "shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>");
  } else if (name.consume_front("nvvm.cp.async.bulk.")) {
    if (name == "tensor.shared.cluster.global") {
      castToCluster(rewriter, op, 21);
      addImageMode(rewriter, op, 4);
    } else if (name == "tensor.prefetch") {
      addImageMode(rewriter, op, 2);
    } else if (name.starts_with("shared.cluster.")) {
      castToCluster(rewriter, op, 20);
    }
  }
}

} // namespace llvmlsp::legacy
