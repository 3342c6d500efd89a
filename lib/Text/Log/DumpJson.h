#pragma once

#include "Log/LogReader.h"

#include "llvm/Support/JSON.h"

namespace llvmlsp {

/// Writes the attributes of a dump, as `passes` and the protocol give them.
void writeDump(llvm::json::OStream &out, const Log &log, const Dump &dump);

} // namespace llvmlsp
