// The semantics of the instructions that only compute a value, for every type
// and every taint. The quick steps handle the commonest cases of the same
// instructions.
#pragma once

#include "Run/Values/Datum.h"

#include "llvm/IR/InstrTypes.h"

namespace llvmlsp::run {

class Machine;

/// `result` shares no cell with an operand.
void compute(const llvm::Instruction &instruction, ArrayRef<Datum> operands,
             Datum result, Machine &machine);

/// These take one lane. `flags` is the instruction whose flags count, or null.
void computeInteger(unsigned opcode, const llvm::Instruction *flags, Datum left,
                    Datum right, Datum result, Machine &machine);
void computeFloat(unsigned opcode, Datum left, Datum right, Datum result,
                  Machine &machine);
void computeCast(unsigned opcode, const llvm::Instruction *flags, Datum from,
                 Datum result, Machine &machine);

/// Makes a lane poison if the `nnan` or `ninf` of `instruction` do not hold for
/// it or for its operands.
void applyFastMath(const llvm::Instruction &instruction,
                   ArrayRef<Datum> operands, Datum result, Machine &machine);

/// Gives a number that was computed from addresses the provenance of the one
/// whose object it is still in.
void inheritProvenance(ArrayRef<Datum> operands, Datum result,
                       Machine &machine);

} // namespace llvmlsp::run
