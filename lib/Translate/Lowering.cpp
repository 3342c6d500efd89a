#include "lib/Translate/Lowering.h"

namespace llvmlsp {

Lowered::Lowered(ParsedSlice &, mlir::Operation *module, const Settings &)
    : result(module) {}

} // namespace llvmlsp
