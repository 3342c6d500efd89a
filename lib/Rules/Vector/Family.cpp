#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kVectorRules = {};

} // namespace llvmlsp
