// A function's own target: where it can be changed, and whether it is sound.
#pragma once

#include "Findings/Probe.h"
#include "Rules/Rule.h"

namespace llvmlsp {

/// Returns an empty snippet for empty syntax.
Snippet snippetOf(const Source &source, Syntax syntax);

TargetSite targetSiteOf(const RuleContext &context, mlir::Operation *function);

/// Whether a fault in the function's features, reported elsewhere, may be the
/// reason that one is missing.
bool areFeaturesInDoubt(RuleContext &context, const Target &target);

} // namespace llvmlsp
