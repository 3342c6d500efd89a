#include "Rules/Vector/Vector.h"

namespace llvmlsp {

extern const RuleFamily kVectorRules = {
    .checkUnverified =
        [](RuleContext &context, mlir::Operation *op) {
          checkMaskedAlignment(context, op);
          checkMaskedShape(context, op);
          checkConstantShape(context, op);
        },
    .checkVerified = checkConstantElementType};

} // namespace llvmlsp
