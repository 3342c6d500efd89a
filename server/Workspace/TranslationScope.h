// The parts of a file that can be translated on their own.
#pragma once

#include "Messages/Explain.h"
#include "Messages/Translate.h"
#include "Workspace/File.h"

namespace llvmlsp {

/// A part of a file, as a query that still lacks its `output`.
struct TranslationScope {
  /// In the document.
  Range range;
  /// Where that text starts in the query's slice.
  Offset start = 0;
  /// The symbol of a function or container; empty for a whole chunk.
  std::string name;
  TranslateQuery query;

  /// Adds what the file's settings say.
  TranslateQuery &complete(const File &file, const Output &output);
  /// The same, and it asks for the way back to the text.
  TranslateQuery &completeWithSources(const File &file, const Output &output) {
    query.plan.goal = Plan::Preview;
    return complete(file, output);
  }
  /// From offsets into the slice to those of the document.
  void place(TranslationStatus &status) const {
    status.shift(range.begin - start);
  }
  Range place(Range inSlice) const {
    return inSlice.shifted(range.begin - start);
  }
};

/// All of it, as `translate` reads it, or of a test that `split-file` divides,
/// the part that holds MLIR. Nothing if there are several such parts, or if
/// MLIR must not see it.
std::optional<TranslationScope> wholeFile(const File &file);
/// The same for `range`, which is the text of a part.
std::optional<TranslationScope> wholePart(const File &file, Range range);

/// The chunk that holds `offset`; within it, the nested module there, if any.
TranslationScope moduleAt(const File &file, Offset offset);

/// Whether MLIR is known to crash or hang on something in `range`.
bool holdsFatalItem(const File &file, Range range);

/// The function or global `node`. Nothing if MLIR must not see it.
std::optional<TranslationScope> functionScope(const File &file, Node &node);

/// Follows the function `node` through the passes of its module, and with it
/// the op at `offset`, if one is given.
LlvmPassesQuery passesQuery(const File &file, const Node &node,
                            TranslationScope &module, unsigned level,
                            std::optional<Offset> offset);

/// Takes a worker's death as one more reason not to translate.
template <typename Answer>
Answer orRefusal(Outcome<Answer> outcome) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return {.status = {.error = TranslateError{describe(*death)}}};
  return std::move(std::get<Answer>(outcome));
}

/// A chunk or a nested module.
struct ModuleExtent {
  Range range;
  /// Where `moduleAt` finds it.
  Offset offset = 0;
  /// Such as `gpu.module @kernels`. Empty for a chunk.
  std::string title = {};
};

/// Those that start in `range`, in order.
std::vector<ModuleExtent> modulesIn(const Document &document, Range range);

/// Returns the header of the container at `offset`, or else of its chunk's root
/// module.
Node *containerAt(const Document &document, Offset offset);

/// The first function or global of that name, in any container, or null.
Node *findSymbol(const Document &document, StringRef name);

} // namespace llvmlsp
