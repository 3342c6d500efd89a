#include "lib/Query/Hover/Sections.h"

namespace llvmlsp {

void showOpDocumentation(mlir::OperationName, Markdown &) {}

} // namespace llvmlsp
