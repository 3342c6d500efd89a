// What the interpreter does itself: intrinsics, and the library.
#pragma once

#include "Run/Values/Datum.h"

namespace llvm {
class CallBase;
class Function;
class GlobalVariable;
} // namespace llvm

namespace llvmlsp::run {

class Machine;
struct Object;

struct BuiltinCall {
  Machine &machine;
  const llvm::Function &callee;
  /// The instruction is null if the library makes the call, as `qsort` may.
  const llvm::CallBase *instruction;
  /// The arguments may be tainted, and must not be changed. The operands of an
  /// `assume`'s bundles are among them.
  ArrayRef<Datum> arguments;
  Datum result;
};

/// A builtin sets the result, or ends the run.
using Builtin = std::function<void(const BuiltinCall &call)>;

/// This prefix and the name of a libm function name an intrinsic that does that
/// function on any floats or vectors of them.
constexpr StringRef kOwnMathsPrefix = "llvm.run.";

/// Each returns nothing for a function that it does not know. It is asked once
/// for each function, so it may do work that the calls then need not.
Builtin findIntrinsic(const llvm::Function &declaration);
Builtin findInLibrary(const llvm::Function &declaration);
Builtin findGpuOperation(const llvm::Function &declaration);

/// Returns the library's object for a global that the module only declares,
/// such as `stdout`, or null.
Object *defineInLibrary(const llvm::GlobalVariable &declaration,
                        Machine &machine);

/// Executes `resume`, with the value that a `landingpad` gave.
void resumeUnwinding(Datum exception, Machine &machine);

/// Returns the number by which a `landingpad` tells that it has caught this
/// type.
uint32_t selectorOf(Cell typeInfo, Machine &machine);

/// Executes `va_arg`.
void takeVariadicArgument(Cell list, Datum result, Machine &machine);

} // namespace llvmlsp::run
