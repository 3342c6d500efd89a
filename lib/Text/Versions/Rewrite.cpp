#include "Versions/Rewrite.h"

#include "Versions/Respell.h"
#include "Versions/Rewriter.h"

namespace llvmlsp {
namespace {

using namespace legacy;

/// An op's rewrite may delete a type that has a rewrite of its own.
void dropCoveredEdits(std::vector<Rewrite> &rewrites) {
  std::vector<TextEdit *> edits;
  for (Rewrite &rewrite : rewrites)
    llvm::append_range(edits, llvm::make_pointer_range(rewrite.edits));
  // At one place: insertions, and then the longest first.
  std::ranges::stable_sort(edits, {}, [](const TextEdit *edit) {
    return std::tuple(edit->range.begin, !edit->range.empty(),
                      ~edit->range.end);
  });
  Offset reached = 0;
  for (TextEdit *edit : edits) {
    if (edit->range.begin < reached)
      *edit = {};
    reached = std::max(reached, edit->range.end);
  }
  for (Rewrite &rewrite : rewrites)
    if (std::erase(rewrite.edits, TextEdit()) > 0 && rewrite.edits.empty())
      rewrite.message.clear();
  llvm::erase_if(
      rewrites, [](const Rewrite &rewrite) { return rewrite.message.empty(); });
}

std::vector<Rewrite> findCandidates(StringRef chunk, MlirVersion version) {
  Rewriter rewriter(chunk, version);
  const SyntaxTree &tree = rewriter.tree;
  for (Index index = 0; index < tree.size(); ++index) {
    rewriter.names.read(index);
    rewriteAttribute(rewriter, index);
    rewriteStandardOp(rewriter, index);
    if (OpSyntax op = OpSyntax::namedAt(tree, index))
      for (auto rewriteOp : {rewriteMemoryOp, rewriteCall, rewriteIntrinsic,
                             rewriteGpuOp, rewriteVectorOp, rewriteOtherOp})
        rewriteOp(rewriter, op);
  }

  std::vector<Rewrite> rewrites = std::move(rewriter.rewrites);
  llvm::append_range(rewrites, rewriteTypes(tree));
  llvm::append_range(
      rewrites,
      respellOps(tree, {std::max(version.stated, MlirVersion::kOldest)})
          .rewrites);
  std::ranges::stable_sort(rewrites, {}, &Rewrite::range);
  return rewrites;
}

} // namespace

std::vector<Rewrite> findRewrites(StringRef chunk) {
  std::vector<Rewrite> rewrites = findCandidates(chunk, {});
  if (llvm::all_of(rewrites, std::mem_fn(&Rewrite::isAmbiguous)))
    return {};
  dropCoveredEdits(rewrites);
  return rewrites;
}

std::vector<Rewrite> findRewrites(StringRef chunk, MlirVersion version) {
  std::vector<Rewrite> rewrites = findCandidates(chunk, version);
  std::erase_if(rewrites, [&](const Rewrite &rewrite) {
    return !version.allows(rewrite.version) || rewrite.isObstacle();
  });
  dropCoveredEdits(rewrites);
  return rewrites;
}

std::vector<TextEdit> editsOf(ArrayRef<Rewrite> rewrites) {
  std::vector<TextEdit> edits;
  for (const Rewrite &rewrite : rewrites) {
    if (rewrite.isObstacle())
      return {};
    llvm::append_range(edits, rewrite.edits);
  }
  std::ranges::stable_sort(edits, {}, &TextEdit::range);
  return edits;
}

} // namespace llvmlsp
