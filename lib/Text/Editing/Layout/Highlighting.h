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
  };

  /// Never more than one line.
  Range range;
  Kind kind;
  bool isDefinition = false;
};

/// The item's names that overlap `range`, in order. Strings, numbers and
/// comments are left to the editor's grammar.
std::vector<Highlight> findHighlights(Node &node, Range range);

} // namespace llvmlsp
