#pragma once

#include "Findings/Probe.h"

namespace llvmlsp {

/// Where the first error of a refusal is about a mnemonic, places the error
/// there and finds the mnemonics with which that line is accepted.
void suggestMnemonics(ArrayRef<ProbeQuery> queries,
                      llvm::MutableArrayRef<ProbeAnswer> answers);

} // namespace llvmlsp
