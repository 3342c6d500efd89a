// Where parameter attributes are written, in custom and in generic form.
#pragma once

#include "Parse/Source.h"
#include "Rules/ParamAttr/Parameter.h"

namespace llvmlsp {

struct ParameterText {
  /// The parameter in a signature: `%name: type {attributes} loc(...)`, or as
  /// much of that as is written.
  Syntax declaration;
  /// The attribute dictionary with its braces. It may be in an alias.
  Syntax dictionary;
};

struct AttributeText {
  /// The attribute's name and value, or the op's name if the text cannot be
  /// found.
  Range range;
  Range name;
  /// The value, which is in the alias's definition if it came through one. For
  /// an attribute without a value, this equals `range`.
  Range value;
  /// The edits that remove the attribute. There are none if the text cannot be
  /// found, and then it must not be edited.
  std::vector<TextEdit> removal = {};
  /// The attribute is written in an alias.
  bool isInAlias = false;
};

/// Returns the text of each of an op's arguments or results, as far as it is
/// found.
SmallVector<ParameterText> textsOf(const Source &source, mlir::Operation *op,
                                   bool wantsResults);
AttributeText textOf(const Source &source, mlir::Operation *op,
                     const ParameterText &parameter, StringRef name);
/// These two read the whole signature.
ParameterText textOf(const Source &source, const Parameter &parameter);
AttributeText textOf(const Source &source, const Parameter &parameter,
                     StringRef name);

/// Returns where to insert another attribute of an argument.
std::optional<Insertion> insertionFor(const Source &source,
                                      const Parameter &parameter,
                                      const ParameterText &text);

} // namespace llvmlsp
