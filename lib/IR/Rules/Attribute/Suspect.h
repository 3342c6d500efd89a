#pragma once

#include "Rules/Attribute/TranslatorTrial.h"

namespace llvmlsp {

/// An attribute that is not part of its op's definition.
struct SuspectAttribute {
  RuleContext &context;
  mlir::Operation *op;
  AttributeCarrier carrier;
  mlir::NamedAttribute attribute;
  /// The argument's number, if the carrier is an argument.
  unsigned argument = 0;

  /// Returns the name's dialect, which may be empty, and the rest of the name.
  std::pair<StringRef, StringRef> nameParts() const;
  /// Returns the value of another attribute of the same carrier, or null.
  mlir::Attribute sibling(StringRef name) const;
  /// Returns the text of an attribute of the same carrier, with its value.
  Syntax entryOf(StringRef name) const;

  /// Reports that translation drops the attribute, followed by `advice`.
  Finding &report(const Twine &advice) const;
  /// Reports the attribute with a fix for each of the names that it may be
  /// meant for.
  void reportWithGuesses(ArrayRef<StringRef> names) const;
};

/// Returns those of `names` that are one edit from `word`, apart from
/// punctuation and their dialects, and that fit. Two edits can reverse the
/// meaning: `min` to `max`, or `safe` to `unsafe`.
SmallVector<StringRef> namesOneStepFrom(StringRef word,
                                        ArrayRef<StringRef> names,
                                        function_ref<bool(StringRef)> fits);

/// Returns why the op's own attribute `name` cannot have this value. Returns an
/// empty string if it can.
std::string refusalOf(mlir::Operation *op, StringRef name,
                      mlir::Attribute value);

/// Checks an attribute of NVVM or ROCDL, or of a module.
void checkDialectAttribute(const SuspectAttribute &suspect);
/// Checks a name that may be meant for one of the op's own attributes.
void checkMisnamedAttribute(const SuspectAttribute &suspect);
void checkMistypedAttributes(RuleContext &context, mlir::Operation *function);

} // namespace llvmlsp
