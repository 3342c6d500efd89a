// Completion has two steps. `planCompletion` reads the text: it finds what kind
// of thing belongs at the cursor, and the names that the document defines. What
// only MLIR or LLVM knows is left as a question for a worker.
#pragma once

#include "Document/Document.h"
#include "Document/Runs.h"
#include "Messages/Completion.h"

namespace llvmlsp {

struct OfferedSnippet {
  StringRef name;
  StringRef summary;
  /// The body is in the protocol's syntax for snippets.
  std::string body;
};

struct CompletionPlan {
  /// The whole word at the cursor. `typed` is the part before the cursor.
  Range replaced;
  std::string typed = {};
  Completions known = {};
  std::vector<OfferedSnippet> snippets = {};
  std::optional<Question> question = {};
  /// The item in whose slice to ask. It is null if the question needs none.
  Node *context = nullptr;
  /// For a huge function, the lines that are enough to answer the question. It
  /// is empty if all are needed.
  Run run = {};
  /// More typing may bring completions that are not offered yet.
  bool isIncomplete = false;

  /// The version of MLIR that the file is read as.
  unsigned version = MlirVersion::kOwn;
  /// The completions that this version has besides a worker's answers.
  Completions added = {};
  /// The keys that this version takes somewhere other than the dictionary at
  /// the cursor.
  SmallVector<StringRef> movedKeys = {};
};

CompletionPlan planCompletion(const Document &document, Offset offset,
                              unsigned version = MlirVersion::kOwn);

/// Orders the known completions and a worker's `answers`, each text once.
Completions finishCompletion(CompletionPlan &plan, Completions answers);

} // namespace llvmlsp
