// What an asm statement becomes once a backend has filled in its operands.
#pragma once

#include "Codegen/Trial.h"

namespace llvmlsp {

/// Returns the probe's asm with its operands filled in, if that can be done.
std::optional<std::string> expandAsm(StringRef ir, const Target &target);

/// Returns what the target's assembler makes of each probe's asm. A reading is
/// empty where that cannot be told.
std::vector<AsmReading> readAsm(ArrayRef<Trial> probes);

} // namespace llvmlsp
