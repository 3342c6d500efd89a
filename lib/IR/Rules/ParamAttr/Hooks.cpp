#include "Rules/ParamAttr/Rules.h"

namespace llvmlsp {

void checkParameters(RuleContext &context, mlir::Operation *op) {
  SmallVector<Parameter, 4> parameters = parametersOf(op);
  for (Parameter &parameter : parameters)
    for (mlir::NamedAttribute attr : parameter.attrs.getValue()) {
      const KnownAttr *known = findKnownAttr(attr.getName());
      if (!known) {
        checkAttrName(context, parameter, attr);
        continue;
      }
      checkAttrType(context, parameter, *known);
      if (parameter.attrs.contains(attr.getName()))
        checkAttrValue(context, parameter, *known);
    }
  checkAttrConflicts(context, parameters);
}

} // namespace llvmlsp
