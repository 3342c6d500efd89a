// What attributes and metadata promise about values and calls.
#pragma once

#include "Run/Machine/Builtin.h"

#include "llvm/IR/Attributes.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/ModRef.h"

namespace llvm {
class LoadInst;
} // namespace llvm

namespace llvmlsp::run {

struct Routine;

/// What is promised about an argument, a result or a loaded value.
struct ValuePromise {
  bool isNoundef = false, isNonnull = false;
  llvm::Align alignment = {};
  uint64_t dereferenceable = 0, dereferenceableOrNull = 0;
  /// The value is in one of the ranges of each list.
  SmallVector<SmallVector<llvm::ConstantRange, 1>, 0> ranges = {};
  llvm::FPClassTest excludedClasses = llvm::fcNone;

  void add(llvm::AttributeSet attributes);
  static ValuePromise of(const llvm::LoadInst &load);

  /// Whether a value that has no taint may still break the promise.
  bool isDemanding() const {
    return isNonnull || alignment > 1 || dereferenceable ||
           dereferenceableOrNull || !ranges.empty() || excludedClasses;
  }
  /// Makes the lanes that break the promise poison, or ends the run where that
  /// is undefined. `subject` is a phrase such as "the result".
  void enforce(Datum value, const Twine &subject, Machine &machine) const;
};

struct ArgumentPromise {
  ValuePromise value = {};
  bool isDemanding = false;
  /// What the callee may do through the argument.
  llvm::ModRefInfo allowed = llvm::ModRefInfo::ModRef;
  bool isNocapture = false, isNoalias = false;
  /// Whether the argument's pointers need a `Borrow`.
  bool isBorrowed = false;
  /// For `byval`, the shape of the copy that the callee gets.
  const Shape *copied = nullptr;
  llvm::Align copyAlignment = {};
};

/// All that is known of a call before it runs, from the call and its callee.
struct CallPlan {
  /// `call` is null if the library makes the call. A call that does not match
  /// its callee ends the run.
  CallPlan(const llvm::CallBase *call, const llvm::Function &callee,
           ArrayRef<Datum> arguments, Machine &machine);

  const llvm::Function &callee;
  /// A plan has either a routine or a builtin.
  Routine *routine = nullptr;
  const Builtin *builtin = nullptr;

  SmallVector<ArgumentPromise, 2> arguments;
  /// Indices of parameters. The busy ones need work even if they are defined.
  SmallVector<unsigned, 4> allParameters, busyParameters;
  /// Each of the caller's slots that is passed, with the callee's that gets it.
  SmallVector<std::pair<uint32_t, uint32_t>, 4> passedCells;
  ValuePromise result;
  llvm::MemoryEffects effects = llvm::MemoryEffects::unknown();
  bool hasEffects = false, isResultDemanding = false;
  bool isTail = false, isNoreturn = false, isNounwind = false;
};

} // namespace llvmlsp::run
