#pragma once

#include "Findings/PointerSummary.h"
#include "Rules/ParamAttr/Text.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvmlsp {

/// Returns the effects that an argument with these attributes, if any, promises
/// not to have.
Effects forbiddenBy(mlir::DictionaryAttr attrs);

/// Returns the promises that a pointer argument makes or could make, with their
/// text, or nothing if there are none.
std::optional<PointerArgument>
describeArgument(const Source &source, mlir::FunctionOpInterface function,
                 unsigned index,
                 function_ref<const ParameterText &(unsigned)> textAt,
                 const PointerSource &pointer);

} // namespace llvmlsp
