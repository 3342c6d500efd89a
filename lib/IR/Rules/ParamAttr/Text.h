// Where parameter attributes are written, in custom and in generic form.
#pragma once

#include "Parse/Source.h"
#include "Rules/ParamAttr/Parameter.h"

namespace llvmlsp {

struct ParameterText {
  /// In a signature: `%name: type {attributes} loc(...)`, or as much as is
  /// there.
  Syntax declaration;
  /// With its braces; perhaps in an alias.
  Syntax dictionary;
};

struct AttributeText {
  /// The name with its value. The op's name if the text cannot be found.
  Range range;
  Range name;
  /// In the alias's definition, if it came through one. Without a value,
  /// `range`.
  Range value;
  /// Empty if the text cannot be found, and then it must not be edited.
  std::vector<TextEdit> removal = {};
  /// It stands in an alias.
  bool isInAlias = false;
};

/// For all of an op's arguments or results, as far as their text is found.
SmallVector<ParameterText> textsOf(const Source &source, mlir::Operation *op,
                                   bool wantsResults);
AttributeText textOf(const Source &source, mlir::Operation *op,
                     const ParameterText &parameter, StringRef name);
/// These two read the whole signature.
ParameterText textOf(const Source &source, const Parameter &parameter);
AttributeText textOf(const Source &source, const Parameter &parameter,
                     StringRef name);

/// The place for another attribute of an argument.
std::optional<Insertion> insertionFor(const Source &source,
                                      const Parameter &parameter,
                                      const ParameterText &text);

} // namespace llvmlsp
