#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kFeatureRules = {};

} // namespace llvmlsp
