#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kPointerRules = {};

} // namespace llvmlsp
