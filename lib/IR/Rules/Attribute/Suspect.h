#pragma once

#include "Rules/Attribute/TranslatorTrial.h"

namespace llvmlsp {

/// An attribute that is no part of its op's definition.
struct SuspectAttribute {
  RuleContext &context;
  mlir::Operation *op;
  AttributeCarrier carrier;
  mlir::NamedAttribute attribute;
  /// The argument's number, if that is the carrier.
  unsigned argument = 0;

  /// The name's dialect, which may be empty, and the rest of it.
  std::pair<StringRef, StringRef> nameParts() const;
  /// Returns the value of another attribute of the same carrier, or null.
  mlir::Attribute sibling(StringRef name) const;
  /// Returns the text of an attribute of the same carrier, with its value.
  Syntax entryOf(StringRef name) const;

  /// Says that translation drops it, and then `advice`.
  Finding &report(const Twine &advice) const;
  /// Reports it with a fix for each of the names that it may be meant for.
  void reportWithGuesses(ArrayRef<StringRef> names) const;
};

/// Returns those of `names` that are one step from `word`, apart from
/// punctuation and their dialects, and that fit. Two steps can make the
/// opposite: `max` of `min`, and `unsafe` of `safe`.
SmallVector<StringRef> namesOneStepFrom(StringRef word,
                                        ArrayRef<StringRef> names,
                                        function_ref<bool(StringRef)> fits);

/// Returns why the op's own attribute `name` cannot have this value. Empty if
/// it can.
std::string refusalOf(mlir::Operation *op, StringRef name,
                      mlir::Attribute value);

/// For an attribute of NVVM or ROCDL, or of a module.
void checkDialectAttribute(const SuspectAttribute &suspect);
/// For a name that may be meant for one of the op's own attributes.
void checkMisnamedAttribute(const SuspectAttribute &suspect);
void checkMistypedAttributes(RuleContext &context, mlir::Operation *function);

} // namespace llvmlsp
