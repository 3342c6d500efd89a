#include "lib/Query/Hover/Sections.h"

namespace llvmlsp {

bool explainTargetName(HoverContext &) { return false; }

} // namespace llvmlsp
