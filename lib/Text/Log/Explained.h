// What LLVM did, in the words and the JSON that the command line and editors
// share.
#pragma once

#include "Messages/Explain.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Such as "148 registers, 0 spills, 0 bytes of stack".
std::string summaryOf(const Resources &resources);

/// The attributes for its name and figures.
void writeResources(llvm::json::OStream &out, const Resources &resources);

/// The attributes that `writeDump` gives a dump, for a step after the first.
void writeStep(llvm::json::OStream &out, ArrayRef<LlvmStep> steps,
               size_t number, StringRef function);

} // namespace llvmlsp
