// The ways to make a text smaller. None need keep it valid: each result is
// judged.
#pragma once

#include "Reduce/Draft.h"

#include <functional>

namespace llvmlsp {

/// Some parts of an original, any of which may be cut.
struct Cuts {
  size_t count = 0;
  std::function<std::optional<std::string>(const llvm::BitVector &isCut)> apply;
};

/// For parts that do not depend on each other: `cut(Draft &, part)`.
template <typename Part, typename Cut>
Cuts eachOf(const Original &original, std::vector<Part> parts, Cut cut) {
  size_t count = parts.size();
  return {count, [&original, parts = std::move(parts),
                  cut](const llvm::BitVector &isCut) {
            Draft draft(original);
            for (unsigned index : isCut.set_bits())
              cut(draft, parts[index]);
            return std::move(draft).finish();
          }};
}

// In the pipeline of a reproducer, in CutPipeline.cpp.
Cuts cutPasses(const Original &original);
/// Puts the passes of a nested pipeline in its place.
Cuts cutNestedPipelines(const Original &original);
Cuts cutPassOptions(const Original &original);

// Around the code, in CutItems.cpp.
Cuts cutChunks(const Original &original);
Cuts cutComments(const Original &original);
Cuts cutLocations(const Original &original);
/// These two spare what the others still name.
Cuts cutAliases(const Original &original);
Cuts cutItems(const Original &original);
/// Makes a declaration of a function.
Cuts cutBodies(const Original &original);
Cuts cutAttributes(const Original &original);

// Within a function, in CutCode.cpp.
Cuts cutOps(const Original &original);
Cuts cutBlocks(const Original &original);
/// Joins a block to the one above it.
Cuts cutLabels(const Original &original);
/// Puts the ops of a region in the place of the op that holds them.
Cuts cutRegions(const Original &original);
/// With the operands that branches give them.
Cuts cutBlockArguments(const Original &original);
/// Those that are not used, with the operands that calls give them.
Cuts cutParameters(const Original &original);

/// Whether the op stands among functions and globals.
inline bool isItem(const SyntaxTree &tree, SyntaxTree::Index op) {
  return tree.parentOf(op) == SyntaxTree::kNone ||
         isSymbolTableOp(tree.nameOf(tree.parentOf(op)));
}

} // namespace llvmlsp
