#pragma once

#include "Rules/Rule.h"

namespace llvmlsp {

extern const RuleFamily kTypeRules;
extern const RuleFamily kParamAttrRules;
extern const RuleFamily kBodyRules;
extern const RuleFamily kDataLayoutRules;
extern const RuleFamily kPrototypeRules;
extern const RuleFamily kAsmRules;
extern const RuleFamily kFeatureRules;
extern const RuleFamily kInlinedCalleeRules;
extern const RuleFamily kVectorRules;

/// The rules that need neither the text nor a process that may die, and so can
/// run inside a compiler too.
inline constexpr const RuleFamily *kModuleRules[] = {
    &kTypeRules,   &kParamAttrRules,  &kBodyRules,
    &kAsmRules,    &kFeatureRules,    &kInlinedCalleeRules,
    &kVectorRules, &kDataLayoutRules, &kPrototypeRules};

} // namespace llvmlsp
