#include "lib/Query/Hover/Sections.h"

namespace llvmlsp {

bool explainParamAttr(HoverContext &) { return false; }

} // namespace llvmlsp
