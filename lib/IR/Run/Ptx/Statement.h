// The registers of an asm statement, while it is rewritten.
#pragma once

#include "Syntax/Ptx.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

#include <deque>
#include <map>

namespace llvmlsp::run {

/// The builder does not fold, since that would give `undef` a value.
using PtxBuilder =
    llvm::IRBuilder<llvm::NoFolder, llvm::IRBuilderCallbackInserter>;

/// A type that an opcode or a declaration names.
struct PtxType {
  enum Kind : uint8_t { Bits, Unsigned, Signed, Float, Predicate };

  static std::optional<PtxType> named(StringRef name,
                                      llvm::LLVMContext &context);

  bool isSigned() const { return kind == Signed; }
  bool isFloat() const { return kind == Float; }
  unsigned laneBits() const { return type->getScalarSizeInBits(); }
  unsigned bits() const { return type->getPrimitiveSizeInBits(); }

  StringRef name;
  Kind kind = Bits;
  /// This is a vector for a type such as `f16x2`.
  llvm::Type *type = nullptr;
};

struct PtxRegister {
  llvm::Type *type = nullptr;
  /// The register's value at the builder's insertion point.
  llvm::Value *value = nullptr;
  /// Whether the backend prints the operand as a number.
  bool isImmediate = false;
  /// If other statements use the register too, its value is kept here and not
  /// in `value`.
  llvm::AllocaInst *slot = nullptr;
};

/// What the statements of a function have in common.
struct PtxFunctionState {
  /// Returns a stack slot that lasts as long as the function.
  llvm::AllocaInst *slotNamed(StringRef name, llvm::Type *type);

  llvm::Function &function;
  /// The registers that some statement uses without declaring them.
  llvm::StringMap<llvm::Type *> sharedRegisters;
  llvm::StringMap<llvm::AllocaInst *> slots;
};

/// Finds the declaration that a name refers to.
class PtxScopes {
public:
  PtxScopes(ArrayRef<PtxDeclaration> declarations,
            ArrayRef<unsigned> enclosingScopes);
  const PtxDeclaration *find(StringRef name, unsigned scope) const;

private:
  using Key = std::tuple<unsigned, StringRef, bool>;
  std::map<Key, const PtxDeclaration *> byName;
  ArrayRef<unsigned> enclosingScopes;
};

/// Calls `visit` for each name in the guard and the operands.
void forEachName(const PtxInstruction &instruction,
                 function_ref<void(StringRef)> visit);

class PtxStatement {
public:
  PtxStatement(llvm::CallInst &call, const PtxProgram &program,
               PtxFunctionState &shared);

  /// Returns null if the term is not a register.
  PtxRegister *registerOf(const PtxTerm &term, unsigned scope);
  /// Gives the bits another type. They are cut, or extended as `isSigned` says.
  llvm::Value *convert(llvm::Value *value, llvm::Type *type,
                       bool isSigned = false);
  /// Erases all but the first `count` of the instructions that were made.
  void takeBack(size_t count);

  PtxFunctionState &shared;
  llvm::Module &module;
  std::vector<llvm::Instruction *> made;
  PtxBuilder builder;
  /// The asm's outputs come first.
  std::deque<PtxRegister> registers;
  /// This is false if an operand is in memory, or has a type that no register
  /// has.
  bool hasPlainOperands = true;

private:
  void bindOperands(llvm::CallInst &call);
  void declare(StringRef name, unsigned scope);

  PtxScopes scopes;
  SmallVector<PtxRegister *> operands;
  std::map<std::pair<const PtxDeclaration *, StringRef>, PtxRegister *> named;
};

} // namespace llvmlsp::run
