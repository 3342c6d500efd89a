// Spills and reloads, as they are in the finished machine code. The register
// allocator's own counts are from before later passes merge and remove some.
#pragma once

#include "Messages/Explain.h"
#include "Translate/LineTable.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace llvmlsp {

/// Counts the instructions that store to a spill slot, except those that save
/// the caller's registers.
uint64_t countSpills(const llvm::MachineFunction &function);

/// Returns a remark on each loop that spills or reloads, and one on `header`
/// for the whole function.
std::vector<Remark> remarksOnSpills(llvm::MachineFunction &function,
                                    Range header, const LineTable &lines);

} // namespace llvmlsp
