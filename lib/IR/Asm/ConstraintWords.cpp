#include "Asm/Constraints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace llvmlsp {
namespace {

struct Meaning {
  /// The architecture, as in the names of the target's intrinsics. It is empty
  /// for a code that every target has.
  StringRef arch;
  StringRef code;
  StringRef words;
};

/// LLVM has these only as prose in its manual. The first match counts.
constexpr Meaning kMeanings[] = {
    {"x86", "q", "a register with a low byte"},
    {"x86", "Q", "a register with a high byte"},
    {"x86", "x", "an SSE or AVX register"},
    {"x86", "v", "an SSE, AVX or AVX-512 register"},
    {"x86", "k", "an AVX-512 mask register"},
    {"x86", "y", "an MMX register"},
    {"x86", "f", "an x87 register"},
    {"x86", "A", "the register pair dx:ax"},
    {"x86", "I", "a constant from 0 to 31"},
    {"x86", "J", "a constant from 0 to 63"},
    {"x86", "N", "a constant from 0 to 255"},
    {"aarch64", "w", "a floating-point or vector register"},
    {"aarch64", "x", "one of the vector registers 0 to 15"},
    {"aarch64", "y", "one of the vector registers 0 to 7"},
    {"aarch64", "Upa", "an SVE predicate register"},
    {"aarch64", "Upl", "one of the SVE predicate registers 0 to 7"},
    {"aarch64", "Q", "memory addressed by one register"},
    {"aarch64", "I", "a constant that fits an add"},
    {"riscv", "f", "a floating-point register"},
    {"riscv", "vr", "a vector register"},
    {"riscv", "vm", "the vector mask register"},
    {"riscv", "A", "memory addressed by one register"},
    {"riscv", "I", "a 12-bit signed constant"},
    {"riscv", "J", "the constant 0"},
    {"riscv", "K", "a 5-bit unsigned constant"},
    {"nvvm", "b", "a predicate register"},
    {"nvvm", "c", "a 16-bit register"},
    {"nvvm", "h", "a 16-bit register"},
    {"nvvm", "r", "a 32-bit register"},
    {"nvvm", "l", "a 64-bit register"},
    {"nvvm", "q", "a 128-bit register"},
    {"nvvm", "f", "a 32-bit float register"},
    {"nvvm", "d", "a 64-bit float register"},
    {"amdgcn", "v", "a vector register (VGPR)"},
    {"amdgcn", "s", "a scalar register (SGPR)"},
    {"amdgcn", "a", "an accumulator register (AGPR)"},
    {"", "r", "a general register"},
    {"", "m", "memory"},
    {"", "o", "memory that takes an offset"},
    {"", "p", "an address"},
    {"", "i", "an integer or symbolic constant"},
    {"", "n", "an integer constant"},
    {"", "X", "any operand"},
    {"", "{memory}", "memory"},
    {"", "{cc}", "the condition codes"},
};

std::string describeCode(StringRef code, StringRef arch) {
  for (const Meaning &meaning : kMeanings)
    if (meaning.code == code && (meaning.arch.empty() || meaning.arch == arch))
      return meaning.words.str();
  if (code.starts_with("{@cc"))
    return ("the condition '" + code.drop_front(4).rtrim('}') + "'").str();
  if (code.starts_with("{"))
    return ("register " + code.trim("{}")).str();
  if (llvm::all_of(code, llvm::isDigit))
    return ("the same place as $" + code).str();
  return ("the target's '" + code + "'").str();
}

} // namespace

std::string describeConstraint(const Constraint &constraint, StringRef triple) {
  if (!constraint.fault.empty())
    return "not valid";
  StringRef arch =
      llvm::Triple::getArchTypePrefix(llvm::Triple(triple).getArch());
  SmallVector<std::string> places;
  for (StringRef code : constraint.codes)
    if (std::string place = describeCode(code, arch);
        !code.trim().empty() && !llvm::is_contained(places, place))
      places.push_back(std::move(place));

  constexpr std::array kRoles = {"output: ", "input: ", "clobbers ", "label: "};
  std::string words = kRoles[constraint.kind] + llvm::join(places, " or ");
  if (constraint.isIndirect)
    words += ", through a pointer";
  if (constraint.isEarlyClobber)
    words += ", written before the inputs are read";
  if (constraint.isCommutative)
    words += ", may swap with the next";
  return words;
}

} // namespace llvmlsp
