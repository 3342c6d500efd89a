#include "lib/Query/Hover/Sections.h"

namespace llvmlsp {

bool explainType(HoverContext &) { return false; }

} // namespace llvmlsp
