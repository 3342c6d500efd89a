// What MLIR's .td files say of each op, type and attribute. It needs no MLIR.
#pragma once

#include "Base/Basics.h"

namespace llvmlsp {

/// One of an op's own attributes, or a parameter of an attribute.
struct ManualField {
  /// How the field's value is written in a dictionary, and what `detail` then
  /// holds.
  enum Kind : uint8_t {
    Other,
    Unit,
    Number,  // the type
    Array,   // the type of the elements
    Defined, // the name of the attribute, such as `#llvm.linkage`
    Cases,   // the type of the number, and then each `case=number`
  };

  StringRef name;
  Kind kind;
  StringRef detail;
};

struct ManualPage {
  /// A name such as `llvm.add`, `!llvm.ptr` or `#llvm.linkage`, or the class of
  /// an enum that has no attribute.
  StringRef name;
  /// Both are Markdown, and may be empty.
  StringRef summary;
  StringRef description;
  /// For an enum, its cases with blanks between them.
  StringRef cases;
  /// The op's `assemblyFormat`. It is empty if the parser is written by hand.
  StringRef format;
  ArrayRef<ManualField> fields;

  const ManualField *field(StringRef name) const {
    const auto *found = std::ranges::find(fields, name, &ManualField::name);
    return found == fields.end() ? nullptr : found;
  }
};

/// Returns the pages in the order of their names.
ArrayRef<ManualPage> manualPagesStartingWith(StringRef prefix);
/// Returns null for a name that is not upstream's.
const ManualPage *manualPage(StringRef name);

} // namespace llvmlsp
