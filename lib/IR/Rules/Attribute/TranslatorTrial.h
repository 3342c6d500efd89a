// Asks the translator what it does with a dialect's attribute.
#pragma once

#include "Rules/Rule.h"

namespace llvmlsp {

/// What an attribute is attached to.
enum class AttributeCarrier : uint8_t {
  Module,
  Function,
  Argument,
  Instruction
};

enum class AttributeOutcome : uint8_t { Kept, Dropped, Refused };

/// Translates a small module with the attribute and without it. The attribute's
/// dialect must have verified it, since the translator trusts the type of the
/// value.
AttributeOutcome tryAttribute(RuleContext &context, AttributeCarrier carrier,
                              mlir::NamedAttribute attribute);

} // namespace llvmlsp
