// Completion has two steps. `planCompletion` reads the text: it finds what kind
// of thing belongs at the cursor, and the names that the document defines. What
// only MLIR or LLVM knows is left as a question for a worker.
#pragma once

#include "lib/Source/Document.h"
#include "lib/Source/Settings.h"
#include "lib/Source/Slice.h"

namespace llvmlsp {

class Toolchain;

struct Completion {
  enum Kind : uint8_t {
    Dialect,
    Op,
    Value,
    Block,
    Function,
    Symbol,
    Type,
    Attribute,
    Key,
    Keyword
  };

  std::string text;
  Kind kind = Keyword;
  std::string detail = {};
  /// Markdown.
  std::string documentation = {};
};

using Completions = std::vector<Completion>;

struct Question {
  enum Topic : uint8_t {
    Ops,          // `subject` is the dialect whose prefix may be left out
    DialectNames, // of types or of attributes
    Values,
    Syntax,             // whatever the parser expects
    OpAttributes,       // `subject` is the op
    ArgumentAttributes, // `subject` is the type, if it is known
    ResultAttributes,
    FunctionAttributes,
    Predicates, // `subject` is the op
    Triples,
    // For these, `subject` is the triple if it is not the module's.
    Cpus,
    Features,
    Intrinsics,
    Constraints,
  };

  Topic topic = Syntax;
  std::string subject = {};
  /// The text before the cursor that a completion replaces.
  std::string typed = {};
};

struct CompletionPlan {
  Range replaced;
  std::string typed = {};
  Completions known = {};
  std::optional<Question> question = {};
  /// The item in whose slice to ask. Null if the question needs none.
  Node *context = nullptr;
  /// More typing may bring completions that are not offered yet.
  bool isIncomplete = false;
};

CompletionPlan planCompletion(const Document &document, Offset offset);

/// Orders the known completions and a worker's `answers`, each text once.
Completions finishCompletion(CompletionPlan &plan, Completions answers);

struct CompletionQuery {
  Question question;
  Slice slice;
  Settings settings;
  /// Where `question.typed` starts, if that is in the slice.
  Offset offset = 0;
};

Completions answer(const CompletionQuery &query, Toolchain &toolchain);

} // namespace llvmlsp
