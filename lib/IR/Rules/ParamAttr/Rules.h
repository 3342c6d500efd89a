#pragma once

#include "Rules/ParamAttr/Known.h"
#include "Rules/ParamAttr/Text.h"
#include "Rules/Rule.h"

namespace llvmlsp {

// Each rule drops from `parameter` what it reports as an error, so that neither
// a later rule nor the toolchain says it again.
void checkAttrName(RuleContext &context, const Parameter &parameter,
                   mlir::NamedAttribute attr);
void checkAttrType(RuleContext &context, Parameter &parameter,
                   const KnownAttr &known);
void checkAttrValue(RuleContext &context, Parameter &parameter,
                    const KnownAttr &known);
void checkAttrConflicts(RuleContext &context,
                        llvm::MutableArrayRef<Parameter> parameters);

/// Returns why the attribute is not allowed on this parameter, whatever its
/// value.
std::optional<std::string> misplacement(const Parameter &parameter,
                                        const KnownAttr &known);
/// Returns why the attribute cannot have this value.
std::optional<std::string> valueFault(const Parameter &parameter,
                                      const KnownAttr &known,
                                      mlir::Attribute value);
/// Whether the parameter has neither the attribute nor one that excludes it.
bool hasRoomFor(const Parameter &parameter, const KnownAttr &known);

/// Whether the attribute, such as `llvm.byval`, says that the argument is
/// passed in memory. Without it, the program means something else.
inline bool decidesPassing(const KnownAttr &known) {
  return llvm::Attribute::isTypeAttrKind(known.kind) &&
         known.kind != llvm::Attribute::ElementType;
}

/// Adds a fix that deletes the attribute, if its text is known.
inline void offerRemoval(Finding &finding, StringRef name,
                         const AttributeText &text) {
  if (!text.removal.empty())
    finding.offer("Remove " + name, text.removal);
}

inline void dropAttr(RuleContext &context, Parameter &parameter,
                     StringRef name) {
  removeAttr(parameter, name);
  context.repaired.insert(parameter.op);
}

} // namespace llvmlsp
