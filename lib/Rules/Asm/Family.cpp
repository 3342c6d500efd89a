#include "lib/Rules/Rule.h"

namespace llvmlsp {

const RuleFamily kAsmRules = {};

} // namespace llvmlsp
