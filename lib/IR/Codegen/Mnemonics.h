#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// Where an error of a refusal is about a mnemonic, places the error there and
/// finds the nearest mnemonics that fit the operands.
void suggestMnemonics(ArrayRef<ProbeQuery> queries,
                      llvm::MutableArrayRef<ProbeAnswer> answers);

} // namespace llvmlsp
