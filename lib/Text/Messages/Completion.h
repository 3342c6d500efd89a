#pragma once

#include "Base/Settings.h"
#include "Document/Slice.h"

namespace llvmlsp {

/// A longer list of completions is narrowed by what is typed, and the editor
/// must ask again.
constexpr size_t kMostCompletions = 1000;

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
  /// The documentation is Markdown.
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
    Cases,      // `subject` is an enum's attribute, such as `#llvm.fastmath`
    Types,      // `subject` is "llvm" within one of that dialect's types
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

/// Asks for the completions at a cursor that only MLIR or LLVM knows.
struct CompletionQuery {
  using Answer = Completions;

  Question question;
  Slice slice;
  Settings settings;
  /// Where `question.typed` starts, if that is in the slice.
  Offset offset = 0;
};

} // namespace llvmlsp
