#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kParamAttrRules = {};

} // namespace llvmlsp
