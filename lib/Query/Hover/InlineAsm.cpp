#include "lib/Query/Hover/Sections.h"

namespace llvmlsp {

bool explainInlineAsm(HoverContext &) { return false; }

} // namespace llvmlsp
