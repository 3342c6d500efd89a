#pragma once

#include "Document/Document.h"

namespace llvmlsp {

struct Highlight {
  enum Kind : uint8_t {
    Op,
    Value,
    Argument,
    Block,
    Function,
    OtherSymbol,
    Type,
    Attribute,
    Key,
    AsmOperand,
    AsmConstraint,
    Regex,
  };

  /// The range never spans more than one line.
  Range range;
  Kind kind;
  bool isDefinition = false;
};

/// Returns the item's names that overlap `range`, in order. Strings, numbers
/// and comments are left to the editor's grammar.
std::vector<Highlight> findHighlights(Node &node, Range range);

/// The names, variables and regexes of a test's checks, in order. A name is
/// shown as an op, and a variable as a value.
std::vector<Highlight> findCheckHighlights(const Document &document);

/// Adds to the highlights of `node` those of `checks` that overlap `range`.
void addCheckHighlights(std::vector<Highlight> &found, const Node &node,
                        Range range, ArrayRef<Highlight> checks);

} // namespace llvmlsp
