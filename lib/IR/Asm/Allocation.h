// The registers that a backend has given to an asm statement.
#pragma once

#include "Base/Basics.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCRegister.h"

namespace llvm {
class MachineInstr;
class MCRegisterInfo;
class TargetRegisterClass;
class TargetSubtargetInfo;
} // namespace llvm

namespace llvmlsp {

using Registers = SmallVector<llvm::MCRegister, 4>;

/// Returns the whole registers that `part` lies in or is made of: `rax` for
/// `ah`, and both members of a pair.
Registers wholeRegistersOf(llvm::MCRegister part,
                           const llvm::MCRegisterInfo &info);

/// The registers of one statement. This may outlive the machine function that
/// it is taken from, but not the target machine.
struct AsmAllocation {
  struct Operand {
    /// The operand's whole registers. For memory, they are those of the
    /// address.
    Registers registers;
    /// The register class that the allocator chose from. It is null for a fixed
    /// register, for a tied input and for an operand that takes no register.
    const llvm::TargetRegisterClass *choices = nullptr;
    /// The backend may choose memory for a constraint such as `rm`, too.
    bool isInMemory = false;
  };

  explicit AsmAllocation(const llvm::MachineInstr &statement);

  bool overlap(ArrayRef<llvm::MCRegister> some,
               ArrayRef<llvm::MCRegister> others) const;
  /// Returns a null register if the target names no stack pointer.
  llvm::MCRegister stackPointer() const;
  /// Returns the name by which a clobber declares the register. It is empty if
  /// the compiler keeps no values there, as for flags and the stack pointer.
  std::string clobberNameOf(llvm::MCRegister whole) const;

  const llvm::TargetSubtargetInfo *subtarget;
  llvm::BitVector reserved;
  /// The operands are numbered as in `$N`.
  std::vector<Operand> operands;
  Registers clobbered;
};

/// Whether the allocator has chosen a register that the template names too.
bool hasOperandInNamedRegister(const llvm::MachineInstr &statement);

/// Moves each operand that the allocator was free to place to another register
/// that it could have had, by preference one that the template does not name.
/// If there are too few, it changes nothing.
void reallocate(llvm::MachineInstr &statement);

} // namespace llvmlsp
