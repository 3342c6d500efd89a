#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kLegacyRules = {};

} // namespace llvmlsp
