// Makes the LLVM IR of one PTX instruction.
#pragma once

#include "Run/Ptx/Statement.h"

namespace llvmlsp::run {

/// A lowering takes the modifiers and the operands that it understands. If any
/// are left, the instruction is refused. After a refusal every method still
/// returns a value of the right type, so a lowering need not check.
class PtxLowering {
public:
  PtxLowering(const PtxInstruction &instruction, PtxStatement &statement);

  bool take(StringRef modifier);
  /// Returns the first of the choices that the opcode has, or an empty string.
  StringRef takeOneOf(std::initializer_list<StringRef> choices);
  /// Like `takeOneOf`, but the instruction is refused if it has none.
  StringRef requireOneOf(std::initializer_list<StringRef> choices);
  /// Returns `.modifier` or an empty string, for the name of an intrinsic.
  std::string takeSuffix(StringRef modifier);
  void dropModifiersStartingWith(StringRef prefix);
  /// Takes the first type that is left.
  PtxType takeType();
  /// Like `takeType`, for a type that is not a float or a predicate.
  PtxType takeIntegerType();
  /// Whether the first type that is left is a float.
  bool isOnFloats() const;

  bool hasOperand() const { return position < instruction.terms.size(); }
  const PtxTerm &takeOperand();
  /// Takes an operand, and reads it.
  llvm::Value *takeValue(llvm::Type *type) { return read(takeOperand(), type); }
  /// Returns the term as `count` terms: it is a list, unless `count` is 1.
  ArrayRef<PtxTerm> elementsOf(const PtxTerm &term, size_t count);

  /// A register has its own type, and an integer is an i32 if it fits.
  llvm::Value *read(const PtxTerm &term);
  llvm::Value *read(const PtxTerm &term, llvm::Type *type);
  /// Returns the number that a literal or an immediate operand stands for.
  std::optional<int64_t> integerOf(const PtxTerm &term);
  /// Returns the pointer for the first part of an address. `space` is as in the
  /// opcode.
  llvm::Value *pointerTo(const PtxTerm &term, StringRef space);
  PtxRegister *registerOf(const PtxTerm &term) const {
    return statement.registerOf(term, instruction.scope);
  }
  /// The register changes at `finish`. A wider one gets the value extended.
  void write(const PtxTerm &term, llvm::Value *value, bool isSigned = false);

  /// Returns `llvm.nvvm.<name>`, or null if LLVM does not have it.
  llvm::Function *findNvvm(const Twine &name, llvm::Type *overload = nullptr);
  /// Calls `llvm.nvvm.<name>` with the arguments converted to the types that it
  /// takes.
  llvm::Value *callNvvm(const Twine &name, ArrayRef<llvm::Value *> arguments,
                        llvm::Type *overload = nullptr);
  /// Calls a function that ends the run, unless some finder implements it.
  llvm::Value *callByOpcode(llvm::Type *result,
                            ArrayRef<llvm::Value *> arguments);

  /// The first reason is the one that is reported.
  void refuse(const Twine &reason);
  /// Changes the registers, or replaces the code by its refusal.
  void finish();

  const PtxInstruction &instruction;
  PtxStatement &statement;
  PtxBuilder &builder;
  StringRef mnemonic;
  /// The modifiers that have not been taken.
  SmallVector<StringRef, 8> modifiers;

private:
  llvm::Value *readName(StringRef name);
  llvm::Value *readFloat(const PtxTerm &term, llvm::Type *type);

  size_t position = 0;
  size_t madeBefore;
  std::string problem;
  SmallVector<std::pair<PtxRegister *, llvm::Value *>> writes;
};

/// The attribute of a declaration that holds the message of its refusal.
constexpr StringRef kPtxRefusal = "ptx-refusal";

/// Emits a call that ends the run with `message`.
void emitPtxRefusal(PtxStatement &statement, const Twine &message);

/// Each returns false, with nothing taken, for an instruction of another kind.
bool lowerPtxAccess(PtxLowering &ptx);
bool lowerPtxBits(PtxLowering &ptx);
bool lowerPtxComparison(PtxLowering &ptx);
bool lowerPtxConversion(PtxLowering &ptx);
bool lowerPtxFloats(PtxLowering &ptx);
bool lowerPtxIntegers(PtxLowering &ptx);
bool lowerPtxSynchronisation(PtxLowering &ptx);
/// Makes a call of `llvm.run.ptx.<opcode>`.
void lowerPtxToCall(PtxLowering &ptx);

/// These apply the modifiers `.ftz` and `.sat` to floats.
llvm::Value *flushedToZero(llvm::Value *value, PtxBuilder &builder);
llvm::Value *clampedToUnit(llvm::Value *value, PtxBuilder &builder);

} // namespace llvmlsp::run
