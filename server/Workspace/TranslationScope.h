// The parts of a file that can be translated on their own.
#pragma once

#include "Messages/Explain.h"
#include "Messages/Translate.h"
#include "Workspace/File.h"

namespace llvmlsp {

/// A part of a file, as a query that still lacks its `output`.
struct TranslationScope {
  /// The part's range in the document.
  Range range;
  /// Where that text starts in the query's slice.
  Offset start = 0;
  /// The symbol of a function or container. It is empty for a whole chunk.
  std::string name;
  TranslateQuery query;

  /// Adds what the file's settings say.
  TranslateQuery &complete(const File &file, const Output &output);
  /// Like `complete`, but also asks for a source map.
  TranslateQuery &completeWithSources(const File &file, const Output &output) {
    query.plan.goal = Plan::Preview;
    return complete(file, output);
  }
  /// These map offsets in the slice to offsets in the document.
  void place(TranslationStatus &status) const {
    status.shift(range.begin - start);
  }
  Range place(Range inSlice) const {
    return inSlice.shifted(range.begin - start);
  }
};

/// Returns the whole file, as `translate` reads it. For a test that
/// `split-file` divides, returns the part that holds MLIR. Returns nothing if
/// there are several such parts, or if MLIR must not see the text.
std::optional<TranslationScope> wholeFile(const File &file);
/// Like `wholeFile`, but for `range`, which is the text of a part.
std::optional<TranslationScope> wholePart(const File &file, Range range);

/// Returns the chunk that holds `offset` or, if there is one, the nested module
/// at that offset.
TranslationScope moduleAt(const File &file, Offset offset);

/// Whether MLIR is known to crash or hang on something in `range`.
bool holdsFatalItem(const File &file, Range range);

/// Returns the scope of the function or global `node`, or nothing if MLIR must
/// not see it.
std::optional<TranslationScope> functionScope(const File &file, Node &node);

/// Returns a query that follows the function `node` through the passes of its
/// module, and with it the op at `offset`, if one is given.
LlvmPassesQuery passesQuery(const File &file, const Node &node,
                            TranslationScope &module, unsigned level,
                            std::optional<Offset> offset);

/// Turns a worker's death into an answer whose status has an error.
template <typename Answer>
Answer orRefusal(Outcome<Answer> outcome) {
  if (const auto *death = std::get_if<Death>(&outcome))
    return {.status = {.error = TranslateError{describe(*death)}}};
  return std::move(std::get<Answer>(outcome));
}

/// A chunk or a nested module.
struct ModuleExtent {
  Range range;
  /// An offset at which `moduleAt` finds the module.
  Offset offset = 0;
  /// A title such as `gpu.module @kernels`. It is empty for a chunk.
  std::string title = {};
};

/// Returns the modules that start in `range`, in order.
std::vector<ModuleExtent> modulesIn(const Document &document, Range range);

/// Returns the header of the container at `offset`, or else of its chunk's root
/// module.
Node *containerAt(const Document &document, Offset offset);

/// Returns the first function or global of that name, in any container, or
/// null.
Node *findSymbol(const Document &document, StringRef name);

} // namespace llvmlsp
