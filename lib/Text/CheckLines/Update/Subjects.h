// Finds the functions and globals of a test, or of an output that is MLIR.
#pragma once

#include "Document/Document.h"
#include "Syntax/SyntaxTree.h"

namespace llvmlsp {

/// What a group of checks is written for: a function, a declaration, a global,
/// or a chunk that has none of these.
struct CheckSubject {
  /// Without the `@`. It is empty for a chunk.
  std::string name;
  Range range;
  /// The symbol or, for a chunk, its first token.
  Range symbol;
  /// How many `// -----` lines stand before it.
  uint32_t chunk = 0;
  bool hasBody = false;
  /// The name of the part that holds it, if `split-file` divides the test.
  std::string part = {};
};

/// Returns the offsets of the `// -----` lines.
std::vector<Offset> findSplitMarkers(StringRef text);

/// Calls `visit` with the tree of each chunk, whose offsets are the document's.
void forEachChunkTree(const Document &document,
                      function_ref<void(const SyntaxTree &)> visit);

/// Returns whether the op is a script for the transform interpreter, or a
/// module of those. The output repeats it, and nobody checks it.
bool isTransformScript(const SyntaxTree &tree, SyntaxTree::Index op);

/// Returns the ops that have a symbol and stand directly in a module.
std::vector<SyntaxTree::Index> findSubjectOps(const SyntaxTree &tree);

CheckSubject subjectOf(const SyntaxTree &tree, SyntaxTree::Index op);

/// Returns the subjects of a test, in order.
std::vector<CheckSubject> readSubjects(StringRef test);

} // namespace llvmlsp
